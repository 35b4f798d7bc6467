"""The engines know seats and no names, so a page puts the names into their sentences."""

import re
from collections.abc import Sequence

from django import template
from django.utils.translation import gettext as _

from scoring.recordings import JudgedHand
from tournament.models import Table
from tournament.standings.recorded import players_of_hand

register = template.Library()


@register.filter
def name_seats(sentence: str, players: Sequence[str]) -> str:
    """“Seat 3 passed” becomes “Ada passed”. Two players who read alike keep their seats."""

    def name(found: re.Match[str]) -> str:
        player = players[int(found["seat"]) - 1]
        if players.count(player) > 1:
            return found[0]
        # Chinese runs straight on after a seat, but leaves a space after a name.
        return f"{player} " if sentence[found.end() :][:1].isalpha() else player

    if not players:
        return sentence
    seat = _("seat %(seat)s") % {"seat": f"(?P<seat>[1-{len(players)}])"}
    return re.sub(seat, name, sentence, flags=re.IGNORECASE)


@register.filter
def differences_for_staff(judged: JudgedHand) -> str:
    table = Table.objects.select_related("stage__event").get(sheet=judged.recording.sheet_id)
    return name_seats(" ".join(judged.differences), players_of_hand(table, judged.number))

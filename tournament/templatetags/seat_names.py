"""The engines know seats and no names, so a page puts the names into their sentences."""

from django import template

from scoring.recordings import JudgedHand
from tournament.models import Table
from tournament.standings.recorded import players_of_hand
from tournament.web.pages.replays import name_seats

register = template.Library()
register.filter(name_seats)


@register.filter
def differences_for_staff(judged: JudgedHand) -> str:
    table = Table.objects.select_related("stage__event").get(sheet=judged.recording.sheet_id)
    return name_seats(" ".join(judged.differences), players_of_hand(table, judged.number))

"""The hands that players have entered and nobody has confirmed."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from tournament.models import Event, PlayerEntry


class Unconfirmed(NamedTuple):
    number: int
    version: int
    player: int
    """Who entered it."""


def unconfirmed_in(event: Event, among: Q | None = None) -> dict[UUID, list[Unconfirmed]]:
    """By sheet, in the order of the hands."""
    by_sheet = defaultdict(list)
    if event.has_let_players_score:
        entries = PlayerEntry.objects.filter(among or Q(player__event=event)).order_by("number")
        for sheet, *rest in entries.unconfirmed(event.game).values_list(
            "sheet", *Unconfirmed._fields
        ):
            by_sheet[sheet].append(Unconfirmed(*rest))
    return dict(by_sheet)

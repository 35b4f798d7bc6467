"""A table as its phones see it."""

from typing import NamedTuple

from scoring.deals import read_hand
from scoring.models import PhoneDeal
from scoring.phone_play import Play, phone_deal_of, read_play
from tournament.models import LiveTable, Player, Table
from tournament.rules import MOST_TABLES
from tournament.standings.memo import LatestValues
from tournament.standings.reading import read_table
from tournament.standings.values import TableStanding


class Scene(NamedTuple):
    """All that no move changes, short of the last."""

    standing: TableStanding
    number: int
    """The hand that is in play, that has just been played on phones, or that is awaited."""
    dealt: PhoneDeal | None

    @property
    def is_in_play(self) -> bool:
        return self.dealt is not None and self.number == self.standing.next_hand

    def seat_of(self, player: Player | None) -> int | None:
        """A substitute takes over the seat, and so its cards."""
        seats = self.standing.seats
        return next((each.number for each in seats if player and each.player == player.pk), None)

    def ready(self, live: LiveTable) -> set[int]:
        """The players who are waiting for the next hand."""
        return set(live.ready if live.ready_for == self.standing.next_hand else ())

    def computer_seats(self, live: LiveTable) -> list[int]:
        seats = self.standing.seats if live.computer_plays else ()
        return [each.number for each in seats if each.entrant is None]


_scenes: LatestValues[Scene] = LatestValues(MOST_TABLES)
_plays: LatestValues[Play] = LatestValues(MOST_TABLES)


def read_scene(table: Table) -> Scene:
    """Of a seated table. With no query, unless the event has changed."""
    event = table.stage.event
    return _scenes.get(table.pk, (event.revision, event.revised_at), lambda: _read_scene(table))


def shown_play(table: Table, dealt: PhoneDeal, step: int) -> Play:
    """At least as new as `step`. All the table's phones share it, so nobody may add to it."""
    version = dealt.pk, dealt.deal.entered_at, step
    return _plays.get(table.pk, version, lambda: read_play(dealt, table.stage.event.game))


def _read_scene(table: Table) -> Scene:
    assert table.sheet, "only a seated table has a scene"
    standing = read_table(table)
    coming = read_hand(table.sheet, standing.next_hand) if standing.next_hand else None
    if coming and coming.deals:
        return Scene(standing, coming.number, phone_deal_of(coming))
    last = len(standing.results)
    if last and (dealt := phone_deal_of(read_hand(table.sheet, last))):
        return Scene(standing, last, dealt)
    return Scene(standing, standing.next_hand or last, None)

"""A table as its phones see it."""

from dataclasses import dataclass, field

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.deals import read_hand
from scoring.models import PhoneDeal
from scoring.phone_play import Play, phone_deal_of, read_play
from tournament.models import LiveTable, Player, Table
from tournament.rules import MOST_TABLES
from tournament.standings.memo import LatestValues
from tournament.standings.public import read_names
from tournament.standings.reading import read_table
from tournament.standings.values import TableStanding


@dataclass(frozen=True)
class Scene:
    """All that no move changes, short of the last. Threads share it, so nobody may alter it."""

    table: Table
    """With its stage and event. Only the event's revision may be out of date."""
    standing: TableStanding
    number: int
    """The hand that is in play, that has just been played on phones, or that is awaited."""
    dealt: PhoneDeal | None
    for_computer: tuple[int, ...]
    """The seats that it plays, if it is asked to."""
    _names: dict[tuple[str, str], dict[int, str]] = field(default_factory=dict)

    @property
    def is_in_play(self) -> bool:
        return self.dealt is not None and self.number == self.standing.next_hand

    @property
    def why_over(self) -> str:
        if self.standing.closed_early:
            return _("This table was closed early.")
        return _("This table has played all its hands.")

    def names(self, display: str) -> dict[int, str]:
        """Of all who have sat here, by their ids."""
        if (key := (get_language(), display)) not in self._names:
            names = read_names(self.table.stage.event, display)
            sitters = (each.player for seat in self.standing.seats for each in seat.occupants)
            self._names[key] = {player: names.get(player, "") for player in sitters}
        return self._names[key]

    @property
    def players(self) -> list[int]:
        """Who has each seat for hand `number`. A substitute may have come since it ended."""
        if self.is_in_play:
            return [seat.player for seat in self.standing.seats]
        return [
            [each.player for each in seat.occupants if each.from_hand <= self.number][-1]
            for seat in self.standing.seats
        ]

    def seat_of(self, player: Player | None) -> int | None:
        """A substitute takes over the seat, and so its cards."""
        seats = self.standing.seats
        return next((each.number for each in seats if player and each.player == player.pk), None)

    def ready(self, live: LiveTable) -> set[int]:
        """The players who are waiting for the next hand."""
        return set(live.ready if live.ready_for == self.standing.next_hand else ())

    def computer_seats(self, live: LiveTable) -> list[int]:
        return list(self.for_computer) if live.computer_plays else []


_scenes: LatestValues[Scene | None] = LatestValues(MOST_TABLES)
_plays: LatestValues[Play] = LatestValues(MOST_TABLES)


def read_scene(live: LiveTable) -> Scene | None:
    """At least as new as `live`, and None if the table is not seated.

    It takes no query until a change concerns this table, however busy the others are.
    """
    if live.pk is None:
        return _read_scene(live.table_id)
    return _scenes.get(live.table_id, live.last_change, lambda: _read_scene(live.table_id))


def shown_play(dealt: PhoneDeal, live: LiveTable, scene: Scene) -> Play:
    """At least as new as `live`. All the table's phones share it, so nobody may add to it."""
    version = _play_version(dealt, live.step)
    return _plays.get(live.table_id, version, lambda: read_play(dealt, scene.standing.game))


def show_play(dealt: PhoneDeal, play: Play, table_id: int, step: int) -> None:
    """Spare the phones a replay of the hand whose move has just been stored, as of `step`."""
    _plays.get(table_id, _play_version(dealt, step), lambda: play)


def _play_version(dealt: PhoneDeal, step: int) -> object:
    return dealt.pk, dealt.deal.entered_at, step


def seats_for_computer(table: TableStanding) -> tuple[int, ...]:
    """The stand-ins' seats. A substitute who has been given a link has come to play."""
    seats = [seat for seat in table.seats if seat.entrant is None]
    substitutes = [seat.player for seat in seats if len(seat.occupants) > 1]
    linked = Player.objects.exclude(link_digest=None).in_bulk(substitutes) if substitutes else {}
    return tuple(seat.number for seat in seats if seat.player not in linked)


def _read_scene(table_id: int) -> Scene | None:
    table = Table.objects.select_related("stage__event", "sheet").get(pk=table_id)
    if table.sheet is None or table.number > table.stage.table_count:
        return None
    standing = read_table(table)
    for_computer = seats_for_computer(standing)
    coming = read_hand(table.sheet, standing.next_hand) if standing.next_hand else None
    if coming and coming.deals:
        return Scene(table, standing, coming.number, phone_deal_of(coming), for_computer)
    last = len(standing.results)
    if last and (dealt := phone_deal_of(read_hand(table.sheet, last))):
        return Scene(table, standing, last, dealt, for_computer)
    return Scene(table, standing, standing.next_hand or last or 1, None, for_computer)

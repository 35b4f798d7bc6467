"""Which tables are playing on their phones, for the pages that lead there or warn of it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models import Event, LiveTable, Table
from tournament.standings.explanations import seat_name
from tournament.standings.live_tables import read_scene, seats_for_computer
from tournament.standings.memo import LatestValues
from tournament.standings.values import TableStanding

_names: LatestValues[frozenset[str]] = LatestValues(most_keys=16)


class PlayState(TextChoices):
    PLAYING = "playing", _("On phones")
    PAUSED = "paused", _("Paused")
    LATE = "late", _("Out of time")
    BETWEEN = "between", _("Last hand on phones")

    @property
    def is_in_play(self) -> bool:
        return self is not PlayState.BETWEEN

    @property
    def needs_staff(self) -> bool:
        return self in (PlayState.PAUSED, PlayState.LATE)


class UnlinkedSeat(NamedTuple):
    name: str
    is_stand_in: bool


def tables_on_phones(event: Event) -> frozenset[str]:
    """The names of those with a hand in play. A deal and a hand's end both raise the revision."""

    def read() -> frozenset[str]:
        # A table keeps its clock for a moment after its hand is thrown in.
        clocks = LiveTable.objects.filter(table__stage__event=event, deadline__isnull=False)
        scenes = map(read_scene, clocks)
        return frozenset(each.table.name for each in scenes if each and each.is_in_play)

    if not event.has_used_phones:
        return frozenset()
    return _names.get(event.pk, (event.revision, event.revised_at), read)


def playing_elsewhere(table: Table, players: Collection[int]) -> dict[int, str]:
    """Those of these players who have a hand in play on another table's phones, and its name."""
    sat = Q(table__sheet__seats__player__in=players)
    sat |= Q(table__sheet__seats__substitutions__player__in=players)
    clocks = LiveTable.objects.filter(sat, deadline__isnull=False).exclude(table=table).distinct()
    scenes = ((live, read_scene(live)) for live in clocks)
    return {
        seat.player: scene.table.name
        for live, scene in scenes
        if scene and scene.is_in_play
        for seat in scene.standing.seats
        if seat.player in players and seat.number not in scene.computer_seats(live)
    }


def played_by_computer(table: TableStanding) -> set[int]:
    """The ids of the stand-ins whose moves it makes."""
    seats = seats_for_computer(table) if computer_plays(table) else ()
    return {table.seats[number - 1].player for number in seats}


def phone_states(event: Event, tables: Iterable[TableStanding]) -> dict[str, PlayState]:
    """By name, those of the unfinished tables whose present or last hand is on phones."""
    if not event.has_used_phones:
        return {}
    sheets = [table.sheet for table in tables if table.next_hand]
    return {
        scene.table.name: _state_of(live) if scene.is_in_play else PlayState.BETWEEN
        for live in LiveTable.objects.filter(table__sheet__in=sheets)
        if (scene := read_scene(live)) and scene.dealt
    }


def phone_state(event: Event, table: TableStanding) -> PlayState | None:
    """None unless a hand is in play on phones."""
    state = phone_states(event, [table]).get(table.name)
    return state if state and state.is_in_play else None


def computer_plays(table: TableStanding) -> bool | None:
    """For its stand-ins. None if it has none."""
    if all(seat.entrant is not None for seat in table.seats):
        return None
    return LiveTable.objects.filter(table__sheet=table.sheet, computer_plays=True).exists()


def unlinked_seats(event: Event, table: TableStanding) -> list[UnlinkedSeat]:
    """Those whose player needs a link to see cards that are dealt to the phones, and has none."""
    needing = {seat.player for seat in table.seats} - played_by_computer(table)
    players = event.players.filter(link_digest=None).in_bulk(needing)
    return [
        UnlinkedSeat(seat_name(seat.number, str(players[seat.player])), seat.entrant is None)
        for seat in table.seats
        if seat.player in players
    ]


def _state_of(live: LiveTable) -> PlayState:
    if live.paused_at:
        return PlayState.PAUSED
    is_late = live.deadline and live.deadline <= timezone.now()
    return PlayState.LATE if is_late else PlayState.PLAYING

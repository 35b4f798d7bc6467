"""The berths that a stage hands on, and whether the next stage's seating keeps to them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple

from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.standings.values import StageStanding, TableStanding, TeamTag

Basis = dict[str, list[list[int]] | Literal["draw waived"] | None]
"""For each table of the stage before: who had gone through, or None if it was not settled."""

DRAW_WAIVED: Final = "draw waived"


class Berth(NamedTuple):
    team: TeamTag
    player: int
    """Who won it."""
    table: str
    seat: int
    place: int
    """Among its table's qualifiers, from 1. Level players share one."""
    is_level: bool

    @property
    def key(self) -> str:
        return f"{self.table}-{self.seat}"


def list_berths(stage: StageStanding) -> list[Berth]:
    """The tables' winners first, then their runners-up, and so on."""
    berths = []
    for table in stage.tables:
        totals = sorted((seat.tally.total for seat in table.qualifiers), key=stage.game.best.first)
        for seat in table.qualifiers:
            place, is_level = totals.index(seat.tally.total) + 1, totals.count(seat.tally.total) > 1
            if seat.team:
                berths.append(
                    Berth(seat.team, seat.player, table.name, seat.number, place, is_level)
                )
    return sorted(berths, key=lambda berth: berth.place)


def berths_won(stage: StageStanding) -> Counter[TeamTag]:
    return Counter(stage.berths_by_team)


def seats_taken(stage: StageStanding) -> Counter[TeamTag]:
    """By who sat down first."""
    return Counter(stage.seats_by_team)


def berths_given_up(
    previous: StageStanding, stage: StageStanding
) -> tuple[tuple[TeamTag, int], ...]:
    """Each team that has fewer seats in a seated stage than it won berths, and by how many."""
    short = berths_won(previous) - seats_taken(stage)
    return tuple(sorted(short.items(), key=lambda each: each[0].position))


def objections(earlier: Sequence[StageStanding], seated: Iterable[TeamTag | None]) -> list[str]:
    """Why seats for these teams need an override after the `earlier` stages."""
    if not earlier:
        return []
    previous = earlier[-1]
    # The previous stage's override has already answered for the tables before it.
    awaited = [previous] if previous.override else earlier
    if unsettled := [name for stage in awaited for name in stage.unsettled]:
        return [_("Not settled yet: %(tables)s.") % {"tables": show_list(unsettled)}]
    won = berths_won(previous)
    return [
        _("%(team)s has more seats (%(seats)s) than it won berths (%(berths)s).")
        % {"team": team.name, "seats": seats, "berths": won[team]}
        for team, seats in Counter(seated).items()
        if team and seats > won[team]
    ]


def who_went_through(table: TableStanding) -> list[list[int]] | None:
    """Each qualifier's seat and team id, or None while the table is not settled."""
    if table.through is None:
        return None
    return [[seat.number, seat.team.id] for seat in table.qualifiers if seat.team]


def seating_basis(previous: StageStanding | None, *, waiving_draws: bool = False) -> Basis:
    """What a seating rests on. It is stored with the stage, to notice what changes afterwards."""
    return {
        table.name: DRAW_WAIVED if waiving_draws and table.needs_draw else who_went_through(table)
        for table in (previous.tables if previous else ())
    }


def changed_tables(basis: Basis, previous: StageStanding) -> list[TableStanding]:
    """Of the tables that were settled at the time, those whose qualifiers are now others."""
    return [
        table
        for table in previous.tables
        if isinstance(then := basis.get(table.name), list) and then != who_went_through(table)
    ]


def basis_has_changed(basis: Basis, previous: StageStanding | None) -> bool:
    if previous is None:
        return bool(basis)
    names = {table.name for table in previous.tables}
    return names != basis.keys() or bool(changed_tables(basis, previous))

"""The berths that a stage hands on, and whether the next stage's seating keeps to them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.standings.values import StageStanding, TableStanding, TeamTag

Basis = dict[str, list[list[int]] | None]


def berths_won(stage: StageStanding) -> Counter[TeamTag]:
    return Counter(seat.team for table in stage.tables for seat in table.qualifiers if seat.team)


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


def seating_basis(previous: StageStanding | None) -> Basis:
    """What a seating rests on. It is stored with the stage, to notice a later correction."""
    return {table.name: who_went_through(table) for table in previous.tables} if previous else {}


def changed_tables(basis: Basis, previous: StageStanding) -> list[TableStanding]:
    """A table that was unsettled at the time is no part of the basis: an override passed it by."""
    return [
        table
        for table in previous.tables
        if basis.get(table.name) not in (None, who_went_through(table))
    ]


def basis_has_changed(basis: Basis, previous: StageStanding | None) -> bool:
    if previous is None:
        return bool(basis)
    names = {table.name for table in previous.tables}
    return names != basis.keys() or bool(changed_tables(basis, previous))

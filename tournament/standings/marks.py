"""What a seating rests on, and whether the stage before it still bears it out."""

from typing import Final, Literal

from tournament.standings.berths import berths_won, seats_taken, who_went_through
from tournament.standings.values import StageStanding, TableStanding

Basis = dict[str, list[list[int]] | Literal["draw waived"] | None]
"""For each table of the stage before: who had gone through, or None if it was not settled."""

DRAW_WAIVED: Final = "draw waived"


def seating_basis(previous: StageStanding | None, *, waiving_draws: bool = False) -> Basis:
    """What a seating rests on. It is stored with the stage, to notice what changes afterwards."""
    return {
        table.name: DRAW_WAIVED if waiving_draws and table.needs_draw else who_went_through(table)
        for table in (previous.tables if previous else ())
    }


def is_marked(basis: Basis, previous: StageStanding | None, stage: StageStanding) -> bool:
    if previous is None:
        return bool(basis)
    names = {table.name for table in previous.tables}
    return names != basis.keys() or bool(tables_at_odds(basis, previous, stage))


def tables_at_odds(
    basis: Basis, previous: StageStanding, stage: StageStanding
) -> list[TableStanding]:
    """Those whose qualifiers have changed, and those that settled later against the seating."""
    won, seats = berths_won(previous), seats_taken(stage)
    short, surplus = won - seats, seats - won
    # A seat to spare may yet be won at a table that is still open.
    for table in previous.tables:
        if table.through is None:
            surplus.subtract(seat.team for seat in table.seats if seat.team)

    def is_at_odds(table: TableStanding) -> bool:
        if isinstance(then := basis.get(table.name), list):
            return then != who_went_through(table)
        return table.through is not None and any(
            short[seat.team] if seat.number in table.through else surplus[seat.team] > 0
            for seat in table.seats
            if seat.team
        )

    return list(filter(is_at_odds, previous.tables))


def awaited_draws(basis: Basis, previous: StageStanding) -> tuple[str, ...]:
    """The tables whose draw could yet unseat somebody, less those that an override passed by."""
    return tuple(
        table.name
        for table in previous.tables
        if table.needs_draw and basis.get(table.name) != DRAW_WAIVED
    )

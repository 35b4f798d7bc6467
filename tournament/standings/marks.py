"""Whether the stage before still bears a seating out."""

from tournament.standings.berths import (
    CUT,
    DRAW_WAIVED,
    Basis,
    basis_has_changed,
    berths_won,
    changed_tables,
    seats_taken,
)
from tournament.standings.values import StageStanding, TableStanding


def is_marked(basis: Basis, previous: StageStanding | None, stage: StageStanding) -> bool:
    if basis_has_changed(basis, previous):
        return True
    if previous and previous.cut:
        settled_later = basis.get(CUT) is None and previous.cut.through is not None
        return settled_later and berths_won(previous) != seats_taken(stage)
    return bool(previous and tables_at_odds(basis, previous, stage))


def tables_at_odds(
    basis: Basis, previous: StageStanding, stage: StageStanding
) -> list[TableStanding]:
    """Those whose qualifiers have changed, and those that settled later against the seating."""
    changed = {table.name for table in changed_tables(basis, previous)}
    won, seats = berths_won(previous), seats_taken(stage)
    short, surplus = won - seats, seats - won
    # A seat to spare may yet be won at a table that is still open.
    for table in previous.tables:
        if table.through is None:
            surplus.subtract(seat.entrant for seat in table.seats if seat.entrant)

    def is_at_odds(table: TableStanding) -> bool:
        if isinstance(basis.get(table.name), list):
            return table.name in changed
        return table.through is not None and any(
            short[seat.entrant] if seat.number in table.through else surplus[seat.entrant] > 0
            for seat in table.seats
            if seat.entrant
        )

    return list(filter(is_at_odds, previous.tables))


def awaited_draws(basis: Basis, previous: StageStanding) -> tuple[str, ...]:
    """The tables whose draw could yet unseat somebody, less those that an override passed by."""
    return tuple(
        table.name
        for table in previous.tables
        if table.needs_draw and basis.get(table.name) != DRAW_WAIVED
    )

"""Who would go through if a table ended now, who has, and who won the final."""

from enum import StrEnum

from games.cards import PACK
from scoring.qualifying import qualify
from tournament.standings.values import StageStanding, TableStanding


class Prospect(StrEnum):
    THROUGH = "through"
    WOULD_GO = "would-go"
    WOULD_DRAW = "would-draw"
    WON = "won"


def prospects(table: TableStanding, stage: StageStanding) -> dict[int, Prospect]:
    """By seat. A seat that is behind the line is left out."""
    if table.through is not None:
        return dict.fromkeys(table.through, Prospect.THROUGH)
    totals = {seat.number: seat.tally.total for seat in table.seats if seat.team}
    if stage.is_final and table.complete:
        best = min(totals.values(), key=stage.game.best.first, default=None)
        return {seat: Prospect.WON for seat in totals if totals[seat] == best}
    if stage.is_final or not (table.results or table.complete):
        return {}
    # Any cards will do: whoever is through and was not in the tie is through whatever is drawn.
    as_it_stands = qualify(totals, stage.advance, PACK[: len(table.seats)], stage.game.best)
    ahead = dict.fromkeys(as_it_stands.through or (), Prospect.WOULD_GO)
    return ahead | dict.fromkeys(as_it_stands.tied, Prospect.WOULD_DRAW)

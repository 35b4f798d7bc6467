"""Who would go through if a table or the rounds ended now, who has, and who won the final."""

from enum import StrEnum

from games.cards import PACK
from scoring.qualifying import qualify
from tournament.standings.values import StageStanding, Standings, TableStanding


class Prospect(StrEnum):
    THROUGH = "through"
    WOULD_GO = "would-go"
    WOULD_DRAW = "would-draw"
    WON = "won"


def prospects(table: TableStanding, stage: StageStanding) -> dict[int, Prospect]:
    """By seat. A seat that is behind the line is left out."""
    if stage.is_round:
        return {}
    if table.through is not None:
        return dict.fromkeys(table.through, Prospect.THROUGH)
    totals = {seat.number: seat.tally.total for seat in table.seats if seat.entrant}
    if stage.is_final and table.complete:
        best = min(totals.values(), key=stage.game.best.first, default=None)
        return {seat: Prospect.WON for seat in totals if totals[seat] == best}
    if stage.is_final or not (table.results or table.complete):
        return {}
    # Any cards will do: whoever is through and was not in the tie is through whatever is drawn.
    as_it_stands = qualify(totals, stage.advance, PACK[: len(table.seats)], stage.game.best)
    ahead = dict.fromkeys(as_it_stands.through or (), Prospect.WOULD_GO)
    return ahead | dict.fromkeys(as_it_stands.tied, Prospect.WOULD_DRAW)


def cut_prospects(standings: Standings) -> dict[int, Prospect]:
    """The same by player, for the cut. Nobody has any until a table counts."""
    cut = standings.cut
    if cut is None or not has_counted(standings):
        return {}
    if cut.through is not None:
        return {each.player: Prospect.THROUGH for each in cut.through}
    ranks = {row.player: row.rank for row in standings.ranking if not row.withdrawn}
    above, below = list(ranks)[: cut.size], list(ranks)[cut.size :]
    level = (each for each in ranks if below and ranks[each] == ranks[above[-1]] == ranks[below[0]])
    return dict.fromkeys(above, Prospect.WOULD_GO) | dict.fromkeys(level, Prospect.WOULD_DRAW)


def has_counted(standings: Standings) -> bool:
    """Whether any table of the rounds counts yet. Until then the ranking is one of byes."""
    return any(table.complete for stage in standings.round_stages for table in stage.tables)

"""The ranking as it is shown: each player's line, the cut's, and an extract for a phone."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournament.standings.prospects import Prospect, cut_prospects
from tournament.standings.values import RankedPlayer, Standings
from tournament.standings.whereabouts import stage_in_play

MOST_ROUNDS_SHOWN = 12
WHOLE_UP_TO = 16
TOP = 10
BESIDE_THE_CUT = 3


class Line(NamedTuple):
    row: RankedPlayer
    prospect: str = ""
    is_split: bool = False
    """It is level with another on the first figure, and the second sets them apart."""
    is_above_the_cut: bool = False
    """The cut's line is drawn just under it."""
    is_tied: bool = False
    skipped: int = 0
    """How many lines an extract leaves out just before it."""

    @property
    def movement(self) -> int:
        """Ranks gained since the round before."""
        return (self.row.previous_rank or self.row.rank) - self.row.rank

    @property
    def needs_draw(self) -> bool:
        return self.is_tied and self.prospect == Prospect.WOULD_DRAW


def list_lines(standings: Standings) -> list[Line]:
    """In the ranking's order, but that of level players those who won the draw come first."""
    if standings.rounds is None:
        return []
    rank_by, cut, found = standings.rounds.rank_by, standings.cut, cut_prospects(standings)
    rows = sorted(standings.ranking, key=lambda row: (row.rank, row.player not in found))
    ranks_on: defaultdict[int, set[int]] = defaultdict(set)
    for row in rows:
        ranks_on[row.score.first(rank_by)[0]].add(row.rank)
    still_in = [row.player for row in rows if not row.withdrawn]
    last_in = still_in[cut.size - 1] if cut and found and len(still_in) > cut.size else None
    return [
        Line(
            row,
            prospect=found.get(row.player, ""),
            is_split=len(ranks_on[row.score.first(rank_by)[0]]) > 1,
            is_above_the_cut=row.player == last_in,
            is_tied=bool(cut and row.player in cut.tied),
        )
        for row in rows
    ]


def extract(lines: Sequence[Line]) -> list[Line]:
    """The top, and those on either side of the cut."""
    if len(lines) <= WHOLE_UP_TO:
        return list(lines)
    kept = set(range(TOP))
    for index, line in enumerate(lines):
        if line.is_above_the_cut:
            kept.update(range(index + 1 - BESIDE_THE_CUT, index + 1 + BESIDE_THE_CUT))
    level = [
        n for n, line in enumerate(lines) if line.is_tied or line.prospect == Prospect.WOULD_DRAW
    ]
    if len(level) <= TOP:
        kept.update(level)
    shown = [index for index in range(len(lines)) if index in kept]
    return [
        lines[index]._replace(skipped=index - before - 1)
        for before, index in zip([-1, *shown], shown, strict=False)
    ]


def rounds_shown(standings: Standings, most: int = MOST_ROUNDS_SHOWN) -> list[int]:
    """The numbers of the seated rounds, or of the last few that have been reached."""
    in_play = stage_in_play(standings)
    seated = {n: stage for n, stage in enumerate(standings.round_stages, 1) if stage.tables}
    reached = sum(stage.position <= in_play.position for stage in seated.values()) if in_play else 0
    return list(seated)[max(reached - most, 0) :][:most]

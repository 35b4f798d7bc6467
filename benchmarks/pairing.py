"""How well rounds are paired, and how fast. It fails on a missed target.

uv run python -m benchmarks.pairing
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

from scoring.pairing.rounds import Round, pair_round

TABLE_POINTS = (5, 3, 2, 1, 0)


class Case(NamedTuple):
    players: int
    rounds: int
    seats: int = 4
    teams: int = 0
    is_swiss: bool = False
    swap_in: int = 0
    """The round in which the organiser swaps two players."""
    most_repeats: int | None = 0
    widest_span: float | None = None
    most_seconds: float = 0.3

    def __str__(self) -> str:
        parts = [
            f"{'Swiss' if self.is_swiss else 'Rotation'} {self.players}x{self.rounds}",
            f"{self.seats} seats" * (self.seats != 4),
            f"{self.teams} teams" * bool(self.teams),
            f"a swap in round {self.swap_in}" * bool(self.swap_in),
        ]
        return ", ".join(filter(None, parts))


class Result(NamedTuple):
    repeats: int
    team_mates: int
    span: float
    seconds: float


CASES = [
    *(Case(*size) for size in [(16, 5), (20, 5), (24, 6), (28, 7), (32, 7), (40, 8), (64, 10)]),
    *(Case(*size) for size in [(24, 7), (28, 9), (36, 11), (40, 13), (48, 9), (37, 8)]),
    Case(25, 5, seats=5),
    *(Case(4 * size, size, teams=4) for size in (4, 5, 7, 8)),
    Case(24, 6, teams=8),
    Case(16, 5, swap_in=1),
    *(Case(*size, swap_in=2, most_repeats=None) for size in [(16, 5), (20, 5), (24, 6), (28, 7)]),
    Case(17, 5, most_repeats=None),
    Case(24, 4, teams=4, most_repeats=None),
    Case(24, 4, is_swiss=True, widest_span=9.4),
    Case(40, 5, is_swiss=True, widest_span=8.3),
    Case(64, 6, is_swiss=True, widest_span=6.6),
    Case(128, 6, is_swiss=True, widest_span=4.8),
    Case(16, 5, is_swiss=True),
    Case(40, 5, seats=5, is_swiss=True, most_repeats=None),
    Case(128, 6, teams=4, is_swiss=True),
    Case(128, 10),
    Case(22, 500, most_repeats=None),
    Case(1024, 6, most_seconds=3),
    Case(1024, 6, is_swiss=True, most_seconds=3),
    Case(1024, 3, teams=4, is_swiss=True, most_seconds=3),
]


def play(case: Case, seed: int) -> Result:
    """Pair a whole event round by round, with random results."""
    rng = Random(seed)
    players = range(case.players)
    teams = {player: player % case.teams for player in players if case.teams}
    points, nets = Counter[int](), Counter[int]()
    met = Counter[tuple[int, int]]()
    rounds: list[Round] = []
    spans: list[int] = []
    seconds = 0.0
    for number in range(1, case.rounds + 1):
        ranking = sorted(points, key=lambda player: (-points[player], -nets[player], player))
        start = process_time()
        proposed = pair_round(
            players,
            rounds,
            seat_count=case.seats,
            teams=teams,
            ranking=ranking if case.is_swiss else None,
            round_count=case.rounds,
            seed=seed,
        )
        seconds = max(seconds, process_time() - start)
        tables = [[each for each in table if each is not None] for table in proposed.tables]
        if number == case.swap_in:
            one, other = rng.sample(tables, 2)
            one[0], other[0] = other[0], one[0]
        rounds.append(Round(tables, proposed.byes))
        position = {player: at for at, player in enumerate(ranking)}
        for table in tables:
            met.update(combinations(sorted(table), 2))
            if case.is_swiss and ranking:
                spans.append(
                    max(map(position.__getitem__, table)) - min(map(position.__getitem__, table))
                )
            totals = {player: rng.randrange(60) for player in table}
            for place, player in enumerate(sorted(table, key=totals.__getitem__)):
                points[player] += TABLE_POINTS[place]
                nets[player] += sum(totals.values()) - case.seats * totals[player]
    return Result(
        repeats=sum(times - 1 for times in met.values()),
        team_mates=sum(times for (a, b), times in met.items() if teams and teams[a] == teams[b]),
        span=mean(spans or [0]),
        seconds=seconds,
    )


def report(case: Case, results: Sequence[Result]) -> bool:
    repeats, team_mates, spans, seconds = zip(*results, strict=True)
    is_met = (
        not any(team_mates)
        and (case.most_repeats is None or max(repeats) <= case.most_repeats)
        and (case.widest_span is None or mean(spans) <= case.widest_span)
        and max(seconds) <= case.most_seconds
    )
    span = f"span {mean(spans):.1f}, at worst {max(spans):.1f}" if case.is_swiss else ""
    print(
        f"{case!s:36} repeats {mean(repeats):4.1f}, at worst {max(repeats):2}  {span:26}"
        f"slowest {max(seconds):.2f} s{'' if is_met else '  MISSED'}"
    )
    return is_met


def main() -> int:
    parser = ArgumentParser(description="Measure the pairing of rounds.")
    parser.add_argument("--seeds", type=int, default=10, help="events of each kind")
    parser.add_argument("--only", default="", help="the cases whose names hold this text")
    options = parser.parse_args()
    verdicts = [
        report(
            case,
            [
                play(case, seed)
                for seed in range(1 if case.players * case.rounds > 2000 else options.seeds)
            ],
        )
        for case in CASES
        if options.only in str(case)
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

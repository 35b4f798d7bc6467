"""One round's tables and byes, from who is present and the rounds so far.

The aims, each before the next: stand-ins one to a table, team-mates apart, nobody meets twice and,
in a Swiss round, a table's players close in the ranking.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, count, permutations
from random import Random
from typing import NamedTuple

from scoring.pairing.designs import Tables
from scoring.pairing.following import designed_rounds
from scoring.pairing.search import Costs, clashes, draw_together, from_the_top, keep_apart, spans

_TEAM_MATES = 10_000
_TWO_STAND_INS = 100 * _TEAM_MATES
_STAND_INS_TEAM = -1


class Round(NamedTuple):
    """Players are their ids, which are not negative. None is a stand-in."""

    tables: Sequence[Sequence[int | None]]
    byes: Sequence[int] = ()


def pair_round(
    players: Sequence[int],
    earlier: Sequence[Round],
    *,
    seat_count: int,
    teams: Mapping[int, int] | None = None,
    ranking: Sequence[int] | None = None,
    stand_ins: bool = False,
    round_count: int = 0,
    seed: int | str = 0,
) -> Round:
    """The next round. The same arguments always give the same one.

    With a `ranking`, best first, it is Swiss, and whoever is not in that comes last. Those who do
    not fill a table have byes, unless `stand_ins` are asked for or there would be no table at all.
    `round_count` lets a Swiss event see from the start that most pairs will have to meet.
    """
    rng = Random(f"{seed} {len(earlier)}")
    teams = teams or {}
    order = rng.sample(sorted(players), len(players))
    if ranking:
        position = {player: at for at, player in enumerate(ranking)}
        order.sort(key=lambda player: position.get(player, len(ranking)))
    byes = []
    if not stand_ins and len(order) > seat_count:
        byes = _byes(order, earlier, {} if ranking else teams, seat_count, bool(ranking))
    order = [player for player in order if player not in byes]
    order += range(-1, -1 - -len(order) % seat_count, -1)
    if not order:
        return Round([], [])
    teams = {**teams, **{each: _STAND_INS_TEAM for each in order if each < 0}}

    costs = _costs(order, earlier, teams)
    number = {player: at for at, player in enumerate(order)}
    is_tight = 3 * round_count * (seat_count - 1) > 2 * len(order)
    designed: list[Tables] = []
    if is_tight or not ranking:
        first_round = _numbered(earlier[0].tables) if earlier else []
        designed = [
            [[number[player] for player in table] for table in tables]
            for tables in designed_rounds(order, teams, first_round, seat_count)
        ]
    tables = (_swiss if ranking else _rotation)(designed, costs, seat_count, rng)
    seated = [[order[at] if order[at] >= 0 else None for at in table] for table in tables]
    return Round(_in_new_seats(seated, earlier, rng), sorted(byes))


def _rotation(designed: list[Tables], costs: Costs, seat_count: int, rng: Random) -> Tables:
    """Even a designed round that no longer fits is the best place to search from."""
    starts = designed or [from_the_top(costs, seat_count)]
    start = min(starts, key=lambda each: clashes(each, costs))
    return keep_apart(start, costs, rng)


def _swiss(designed: list[Tables], costs: Costs, seat_count: int, rng: Random) -> Tables:
    """The leaders are at the first table."""
    choices = [tables for tables in designed if not clashes(tables, costs)]
    if not choices:
        apart = keep_apart(from_the_top(costs, seat_count), costs, rng)
        close = keep_apart(draw_together(apart, costs, rng), costs, rng)
        choices = [close, apart, *designed]
    best = min(choices, key=lambda each: (clashes(each, costs), spans(each)))
    return sorted(best, key=min)


def _byes(
    order: Sequence[int],
    earlier: Sequence[Round],
    teams: Mapping[int, int],
    seat_count: int,
    is_ranked: bool,
) -> list[int]:
    """Those who have had fewest, and among them the lowest in the ranking.

    With no ranking: one of a team that outnumbers the tables, and then whoever has played most.
    """
    table_count, spare = divmod(len(order), seat_count)
    had = Counter(player for each in earlier for player in each.byes)
    played = Counter(player for each in earlier for table in each.tables for player in table)
    sizes = Counter(teams[player] for player in order if player in teams)

    def claim(player: int) -> tuple[int, ...]:
        is_crowded = player in teams and sizes[teams[player]] > table_count
        return (had[player],) if is_ranked else (had[player], -is_crowded, -played[player])

    byes: list[int] = []
    for _ in range(spare):
        byes.append(min((each for each in reversed(order) if each not in byes), key=claim))
        if byes[-1] in teams:
            sizes[teams[byes[-1]]] -= 1
    return byes


def _numbered(tables: Sequence[Sequence[int | None]]) -> Tables:
    """Stand-ins are -1, -2 and so on."""
    numbers = count(-1, -1)
    return [[next(numbers) if each is None else each for each in table] for table in tables]


def _costs(order: Sequence[int], earlier: Sequence[Round], teams: Mapping[int, int]) -> Costs:
    number: dict[int | None, int] = {player: at for at, player in enumerate(order)}
    costs = [[0] * len(order) for _ in order]
    squads = defaultdict(list)
    for at, player in enumerate(order):
        if player in teams:
            squads[teams[player]].append(at)

    def charge(together: list[int], cost: int) -> None:
        for a, b in combinations(together, 2):
            costs[a][b] += cost
            costs[b][a] += cost

    for team, squad in squads.items():
        charge(squad, _TWO_STAND_INS if team == _STAND_INS_TEAM else _TEAM_MATES)
    for each in earlier:
        for table in each.tables:
            charge([number[player] for player in table if player in number], 1)
    return costs


def _in_new_seats(
    tables: Sequence[Sequence[int | None]], earlier: Sequence[Round], rng: Random
) -> list[list[int | None]]:
    """Each table in the order that puts its players in the seats that they have had least."""
    if not earlier:
        # A design is recognised by this order.
        return [sorted(table, key=lambda player: player is None) for table in tables]
    sat = Counter(seat for each in earlier for table in each.tables for seat in enumerate(table))
    last = {seat for table in earlier[-1].tables for seat in enumerate(table)}

    def staleness(table: Sequence[int | None]) -> int:
        return sum(
            2 * sat[seat] + (seat in last) for seat in enumerate(table) if seat[1] is not None
        )

    shuffled = (rng.sample(table, len(table)) for table in tables)
    best = (min(permutations(table), key=staleness) for table in shuffled)
    return [list(table) for table in best]

"""Improving a round by swapping players. The work is bounded by counts, never by the clock.

Players are numbered from 0, in the order of the ranking if there is one.
"""

from itertools import combinations
from math import log
from operator import add, sub
from random import Random

from scoring.pairing.designs import Tables

Costs = list[list[int]]
"""For each two players, how bad it is that they share a table. One earlier meeting costs 1."""

_SWAPS = 1500
_PATIENCE = 600
_TRIES_A_PLAYER = 300
_FEWEST_TRIES = 50_000
_REACH = 12
_SPAN_A_REPEAT = 12
_HOT, _COLD = 3.5, 0.5


def clashes(tables: Tables, costs: Costs) -> int:
    return sum(costs[a][b] for table in tables for a, b in combinations(table, 2))


def spans(tables: Tables) -> int:
    return sum(max(table) - min(table) for table in tables)


def from_the_top(costs: Costs, seat_count: int) -> Tables:
    """A first try: each seat in turn goes to the highest player left who clashes least there."""
    waiting = list(range(len(costs)))
    tables = []
    while waiting:
        table, cost_here = [], [0] * len(costs)
        for _ in range(seat_count):
            player = min(waiting, key=cost_here.__getitem__)
            waiting.remove(player)
            table.append(player)
            cost_here = list(map(add, cost_here, costs[player]))
        tables.append(table)
    return tables


def keep_apart(start: Tables, costs: Costs, rng: Random) -> Tables:
    """The fewest clashes that a tabu search finds.

    Somebody who clashes makes their best swap, even one for the worse, and the two then stay put
    for a few steps, so that the search does not walk straight back.
    """
    tables = [list(table) for table in start]
    table_of = _table_numbers(tables)
    players = range(len(costs))
    # What each player would cost at each table, and what each costs where they are.
    at = [list(map(sum, zip(*(costs[each] for each in table), strict=True))) for table in tables]
    own = [at[table_of[each]][each] for each in players]
    rests_until = [0] * len(costs)
    best, least, found_at = start, sum(own), 0
    for step in range(_SWAPS):
        if not least or step > found_at + _PATIENCE:
            break
        clashing = [each for each in players if own[each]]
        a = rng.choice([each for each in clashing if rests_until[each] <= step] or clashing)
        one = table_of[a]
        here, with_a = at[one], costs[a]
        swaps = [
            (at[other][a] + here[b] - own[b] - 2 * with_a[b], abs(a - b), b)
            for b, other in enumerate(table_of)
            if other != one and rests_until[b] <= step
        ]
        if not swaps:
            continue
        b = min(swaps)[-1]
        other = table_of[b]
        tables[one][tables[one].index(a)], tables[other][tables[other].index(b)] = b, a
        table_of[a], table_of[b] = other, one
        change = list(map(sub, costs[b], with_a))
        at[one], at[other] = list(map(add, here, change)), list(map(sub, at[other], change))
        for each in tables[one] + tables[other]:
            own[each] = at[table_of[each]][each]
        rests_until[a], rests_until[b] = step + rng.randint(2, 5), step + rng.randint(1, 3)
        if (total := sum(own)) < least:
            best, least, found_at = [list(table) for table in tables], total, step
    return best


def draw_together(start: Tables, costs: Costs, rng: Random) -> Tables:
    """Tables that are close in the ranking, with few clashes, by simulated annealing.

    Near neighbours swap if that is for the better and, ever less often, if it is for the worse.
    """
    tables = [sorted(table) for table in start]
    table_of = _table_numbers(tables)
    count, narrowest = len(costs), len(tables[0]) - 1
    tries = max(_TRIES_A_PLAYER * count, _FEWEST_TRIES)
    heat, cooling = _HOT, (_COLD / _HOT) ** (1 / tries)
    for step in range(tries):
        heat *= cooling
        a = step % count
        b = a + 1 + int(_REACH * rng.random() ** 2)
        if b >= count or table_of[a] == table_of[b]:
            continue
        one, other = tables[table_of[a]], tables[table_of[b]]
        with_a, with_b = costs[a], costs[b]
        more_clashes = -2 * with_a[b]
        for each in one:
            more_clashes += with_b[each] - with_a[each]
        for each in other:
            more_clashes += with_a[each] - with_b[each]
        allowed = one[-1] - one[0] + other[-1] - other[0]
        allowed -= int(heat * log(1 - rng.random())) + _SPAN_A_REPEAT * more_clashes
        if allowed < 2 * narrowest:
            continue
        one, other = one.copy(), other.copy()
        one[one.index(a)], other[other.index(b)] = b, a
        one.sort()
        other.sort()
        if one[-1] - one[0] + other[-1] - other[0] <= allowed:
            tables[table_of[a]], tables[table_of[b]] = one, other
            table_of[a], table_of[b] = table_of[b], table_of[a]
    return tables


def _table_numbers(tables: Tables) -> list[int]:
    numbers = {player: number for number, table in enumerate(tables) for player in table}
    return [numbers[player] for player in range(len(numbers))]

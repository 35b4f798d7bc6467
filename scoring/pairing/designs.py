"""Whole schedules in which nobody meets twice, for the numbers of players that have one.

A search that sees one round at a time paints itself into a corner when most pairs have to meet:
16 players in 5 rounds, say. A design has every round worked out from the start.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from scoring.pairing.fields import Field, field_of

Tables = list[list[int]]

# One round at tables of four, by the size of its field, q. Points are numbered in three rows of q,
# with one or three more that stay put. Adding each number of the field, along the rows, gives the
# other rounds. These were found by an exact-cover search over the differences between points.
# fmt: off
_STARTERS = {
    24: (7, [0, 8, 17, 23, 1, 10, 14, 22, 2, 4, 5, 20, 3, 7, 15, 21, 6, 9, 11, 12, 13, 16, 18, 19]),
    28: (9, [0, 9, 18, 27, 1, 2, 6, 21, 3, 10, 11, 15, 4, 7, 17, 23, 5, 13, 16, 26, 8, 14, 22, 25,
             12, 19, 20, 24]),
    36: (11, [0, 12, 25, 35, 1, 14, 22, 34, 2, 28, 29, 31, 3, 11, 23, 33, 4, 8, 27, 32, 5, 10, 15,
              19, 6, 7, 9, 13, 16, 21, 26, 30, 17, 18, 20, 24]),
    40: (13, [0, 13, 26, 39, 1, 2, 6, 38, 3, 14, 21, 30, 4, 11, 32, 33, 5, 8, 20, 25, 7, 9, 23, 27,
              10, 16, 18, 19, 12, 22, 29, 37, 15, 24, 34, 36, 17, 28, 31, 35]),
    52: (17, [0, 17, 34, 51, 1, 2, 4, 26, 3, 39, 44, 48, 5, 10, 14, 20, 6, 16, 32, 46, 7, 13, 25,
              45, 8, 28, 41, 47, 9, 35, 36, 38, 11, 24, 30, 42, 12, 23, 33, 49, 15, 29, 40, 50, 18,
              19, 21, 43, 22, 27, 31, 37]),
}
# fmt: on


class Design(NamedTuple):
    """Its players are points, numbered from 0."""

    rounds: list[Tables]
    groups: Tables
    """Points that meet in no round, or only in the last: the places for team-mates."""


@lru_cache(maxsize=2)
def designs_for(table_count: int, seat_count: int) -> list[Design]:
    """Those that are known, the one with most rounds first."""
    designs = []
    if seat_count == 4 and 4 * table_count in _STARTERS:
        size, starter = _STARTERS[4 * table_count]
        if field := field_of(size):
            designs.append(_developed(field, starter))
    if table_count >= seat_count and (field := field_of(table_count)):
        designs.append(_transversal(field, seat_count))
    return designs


def in_tables(points: Sequence[int], seat_count: int) -> Tables:
    return [list(points[first : first + seat_count]) for first in range(0, len(points), seat_count)]


def _developed(field: Field, starter: list[int]) -> Design:
    size = field.size
    fixed = list(range(3 * size, len(starter)))

    def moved(point: int, step: int) -> int:
        row, column = divmod(point, size)
        return point if point in fixed else row * size + field.add(column, step)

    rounds = [in_tables([moved(point, step) for point in starter], 4) for step in range(size)]
    columns = [list(range(column, 3 * size, size)) for column in range(size)]
    return Design(rounds, groups=[*columns, fixed] if len(fixed) == 3 else rounds[-1])


def _transversal(field: Field, seat_count: int) -> Design:
    """A group for each seat. Every round, each group moves round the tables by its own step."""
    size, powers = field.size, field.powers()
    groups = in_tables(range(size * seat_count), size)
    sums = [[field.add(a, b) for b in range(size)] for a in range(size)]
    steps = [[0] * seat_count]
    steps += [[0, *(2 * powers)[first : first + seat_count - 1]] for first in range(size - 1)]
    rounds = [
        [[group[moved[by]] for group, by in zip(groups, step, strict=True)] for moved in sums]
        for step in steps
    ]
    if size % seat_count == 0:
        rounds.append(in_tables(range(size * seat_count), seat_count))
    return Design(rounds, groups)

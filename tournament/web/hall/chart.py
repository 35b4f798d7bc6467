"""A table's totals after each hand, laid out as a line chart. The template only draws it."""

import math
from typing import NamedTuple

from scoring.totals import Counting, tally_sheet
from tournament.rules import AnyRules
from tournament.standings.values import SeatStanding, TableStanding

# The plot, within a picture of 360 by 250.
LEFT, RIGHT, TOP, BOTTOM = 34, 324, 14, 222
# The height of the badge at the end of a line.
BADGE = 19


class Point(NamedTuple):
    x: int
    y: int
    total: int


class Line(NamedTuple):
    seat: SeatStanding
    points: list[Point]
    """From before hand 1."""
    badge: Point


class Chart(NamedTuple):
    lines: list[Line]
    hands: list[tuple[int, int]]
    """The numbers along the foot, each with its x."""
    levels: list[tuple[int, int]]
    """The totals up the side, each with its y."""


def running_totals(table: TableStanding, counting: Counting, rules: AnyRules) -> list[list[int]]:
    """For each seat, from 0 hands on. A total falls when a good hand pushes out a bad one."""
    after = [
        [tally.total for tally in tally_sheet(table.results[:played], rules, counting, table.game)]
        for played in range(len(table.results) + 1)
    ]
    return [list(totals) for totals in zip(*after, strict=True)]


def chart_of(table: TableStanding, counting: Counting, rules: AnyRules) -> Chart | None:
    if not table.results:
        return None
    totals = running_totals(table, counting, rules)
    least, most = min(map(min, totals)), max(map(max, totals))
    step = _round_step((most - least) / 5)
    foot = step * math.floor(least / step)
    head = max(step * math.ceil(most / step), foot + step)

    def x(hand: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * hand / counting.played)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - foot) / (head - foot))

    points = [[Point(x(hand), y(total), total) for hand, total in enumerate(own)] for own in totals]
    badges = _spread([own[-1] for own in points])
    every = _round_step(counting.played / 10)
    return Chart(
        list(map(Line, table.seats, points, badges)),
        [(hand, x(hand)) for hand in range(every, counting.played + 1, every)],
        [(total, y(total)) for total in range(foot, head + 1, step)],
    )


def _round_step(least: float) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000) if step >= least)


def _spread(ends: list[Point]) -> list[Point]:
    """Level players' badges would cover each other, so each keeps clear of its neighbours."""
    order = sorted(range(len(ends)), key=lambda index: ends[index].y)
    placed, above = {}, TOP - BADGE
    for below, index in zip(reversed(range(len(order))), order, strict=True):
        above = min(max(ends[index].y, above + BADGE), BOTTOM - below * BADGE)
        placed[index] = ends[index]._replace(x=ends[index].x + BADGE, y=above)
    return [placed[index] for index in range(len(ends))]

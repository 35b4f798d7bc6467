"""The leading totals as bars, with a piece for each contest. The template only draws them."""

from typing import NamedTuple

from tournament.standings.series.table import Row

MOST_BARS = 10


class Piece(NamedTuple):
    """In hundredths of the longest bar."""

    start: float
    width: float


class Bar(NamedTuple):
    row: Row
    pieces: list[Piece]


def bars_of(rows: list[Row]) -> list[Bar]:
    """A bar is as long as its total, so a result below zero shortens the other pieces."""
    bars = []
    for row in _leading(rows):
        gains = [points for points in row.counted if points > 0] if row.total > 0 else []
        pieces, start = [], 0.0
        for points in gains:
            width = 100 * points / sum(gains) * row.total / rows[0].total
            pieces.append(Piece(round(start, 2), round(width, 2)))
            start += width
        bars.append(Bar(row, pieces))
    return bars


def _leading(rows: list[Row]) -> list[Row]:
    """Those who share a place are all drawn, or none is. Only too many leaders are cut short."""
    if len(rows) <= MOST_BARS:
        return rows
    return [row for row in rows if row.place < rows[MOST_BARS].place] or rows[:MOST_BARS]

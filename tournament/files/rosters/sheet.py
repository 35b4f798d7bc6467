"""Rows of text, whichever kind of file they came from."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.rules import MOST_PLAYERS

MOST_BYTES = 5 * 1024 * 1024
MOST_COLUMNS = 100
# Titles and headings come on top of the players. Blank rows are not counted.
MOST_ROWS = MOST_PLAYERS + 1000
MOST_SHEETS = 100
HEADINGS_WITHIN_ROWS = 200
_LONGEST_CELL = 1000

Merge = tuple[int, int, int, int]
"""A merged cell's first row and column, and its last."""


def too_many_rows() -> InvalidError:
    return InvalidError(_("A roster has at most 10,000 rows."))


def too_large() -> InvalidError:
    return InvalidError(
        _("This workbook unpacks to far more than a roster. Copy the list to a new one.")
    )


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return str(value)[:_LONGEST_CELL]


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Without the blank ones."""
    title: str = ""
    """Empty for CSV, TSV and a paste."""
    merged_to: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged cell, by its first row and its column."""
    merged_across: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last column of each, likewise."""
    hidden: Collection[int] = frozenset()
    """The numbers of the rows that are hidden, by hand or by a filter."""

    @classmethod
    def of_workbook(
        cls, rows: list[Row], title: str, merges: Iterable[Merge], hidden: Collection[int]
    ) -> Self:
        down, across = {}, {}
        for row, column, last_row, last_column in merges:
            down[row, column] = last_row
            across[row, column] = min(last_column, MOST_COLUMNS - 1)
        return cls(rows, title, down, across, hidden)

    def filled_down(self, rows: Sequence[Row], column: int) -> Iterator[str]:
        """A column's cells, with a merged one repeated for each row that it covers."""
        text, last = "", 0
        for row in rows:
            if row.number > last:
                text, last = row.cell(column), self.merged_to.get((row.number, column), 0)
            yield text

    def about(self, row: Row, remark: str) -> str:
        where = (
            _("Sheet “%(sheet)s”, row %(row)s: %(remark)s")
            if self.title
            else _("Row %(row)s: %(remark)s")
        )
        return where % {"sheet": self.title, "row": row.number, "remark": remark}

"""Rows of text, whichever kind of file they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.rules import MOST_PLAYERS

MOST_BYTES = 5 * 1024 * 1024
MOST_COLUMNS = 100
# Titles and headings come on top of the players. Blank rows are not counted.
MOST_ROWS = MOST_PLAYERS + 1000


def too_many_rows() -> InvalidError:
    return InvalidError(_("A roster has at most 10,000 rows."))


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

"""CSV that Excel opens as it was meant."""

import csv
import io
import re
from collections.abc import Sequence

from tournament.files.spreadsheets.grids import Cell, Grid

# A spreadsheet would run such a cell. One set to Chinese or Japanese runs the wide signs too.
FORMULA = re.compile(r"[\t\r]|\s*[-=+@－＝＋＠]")


def encode_csv(grids: Sequence[Grid]) -> bytes:
    """One grid under another, with a blank row between."""
    text = io.StringIO()
    # All text is quoted, because some countries' Excel also splits a row at a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for index, grid in enumerate(grids):
        if index:
            writer.writerow([])
        writer.writerow(map(_as_text, grid.headings))
        writer.writerows(map(_as_text, row) for row in grid.rows)
    # Without the byte-order mark, Excel reads Chinese in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell

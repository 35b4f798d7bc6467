"""CSV, TSV and pastes."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.headings import headings_in
from tournament.files.rosters.sheet import MOST_COLUMNS, MOST_ROWS, Row, Sheet, too_many_rows

ENCODINGS = ["utf_8", "utf_16", "cp950", "big5hkscs", "gb18030", "cp1252"]
SEPARATORS = "\t,;，；|"
_HEADINGS_WITHIN_ROWS = 200


def decode(data: bytes) -> str:
    # Imported here, so that a server holds it in memory only once a roster has come.
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise InvalidError(_("This is not a CSV, TSV or xlsx file. Save it as xlsx or CSV UTF-8."))
    return str(match)


def read_delimited(text: str) -> Sheet:
    lines = io.StringIO(text, newline=None).readlines()
    rows: list[Row] = []
    for row in _rows(lines, _separator(lines)):
        rows.append(row)
        if len(rows) > MOST_ROWS:
            raise too_many_rows()
    return Sheet(rows)


def _separator(lines: list[str]) -> str:
    """The one that gives a row of headings. Counting separators would be misled by a title."""
    for separator in SEPARATORS:
        with suppress(InvalidError):
            top = _rows(lines[:MOST_ROWS], separator)
            if any(
                headings_in(row.cells).are_complete for row in islice(top, _HEADINGS_WITHIN_ROWS)
            ):
                return separator
    return max(SEPARATORS, key="".join(lines[:_HEADINGS_WITHIN_ROWS]).count)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = lines_read = 0
    try:
        for cells in reader:
            if reader.line_num > lines_read + 1:
                # A stray quotation mark would swallow the players below it without a word.
                spanned = lines[lines_read : reader.line_num]
                next(csv.reader(spanned, reader.dialect, strict=True))
            number, lines_read = number + 1, reader.line_num
            if "".join(cells).strip():
                yield Row(number, cells[:MOST_COLUMNS])
    except csv.Error:
        problem = _("A quotation mark is never closed, or a cell is far too long.")
        raise InvalidError(Sheet([]).about(Row(number + 1, []), problem)) from None

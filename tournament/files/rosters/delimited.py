"""CSV, TSV and pastes."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.choices import Remark
from tournament.files.rosters.headings import headings_in
from tournament.files.rosters.sheet import (
    HEADINGS_WITHIN_ROWS,
    MOST_COLUMNS,
    MOST_ROWS,
    Row,
    Sheet,
    too_many_rows,
)

ENCODINGS = ["utf_8", "utf_16", "cp950", "big5hkscs", "gb18030", "cp1252"]
SEPARATORS = "\t,;，；|"


def guess_encoding(data: bytes) -> str:
    # Imported here, so that a server holds it in memory only once a roster has come.
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS)
    if not matches:
        problem = _(
            "This is not a spreadsheet, or is text in an encoding that cannot be told. "
            "Save it as xlsx or CSV UTF-8."
        )
        raise Remark(problem, "encoding").refusal()
    # Text is hardly ever valid UTF-8 by chance, however odd its names look.
    return "utf_8" if any(each.encoding == "utf_8" for each in matches) else matches[0].encoding


def possible_encodings(data: bytes) -> Iterator[str]:
    """Those to offer a person. UTF-16 is known by its mark, and without one would fit anything."""
    for encoding in ENCODINGS:
        with suppress(UnicodeError):
            if encoding != "utf_16" and data.decode(encoding):
                yield encoding


def encoding_label(encoding: str) -> str:
    labels = {
        "cp950": "Big5",
        "big5hkscs": _("Big5 with Hong Kong's characters"),
        "gb18030": "GB",
        "cp1252": _("Western European"),
    }
    return f"{labels[encoding]} ({encoding})" if encoding in labels else encoding


def decode(data: bytes, encoding: str | None = None) -> str:
    encoding = encoding or guess_encoding(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        problem = _("There is no encoding “%(encoding)s”. Try big5, big5hkscs, gb18030 or cp1252.")
    except ValueError:
        problem = _("This file is not in the encoding “%(encoding)s”.")
    raise Remark(problem % {"encoding": encoding}, "encoding").refusal()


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
    partly = []
    for separator in SEPARATORS:
        with suppress(InvalidError):
            for row in islice(_rows(lines[:MOST_ROWS], separator), HEADINGS_WITHIN_ROWS):
                if (found := headings_in(row.cells)).are_complete:
                    return separator
                if found.names and len(row.cells) > 1:
                    partly.append(separator)
    return max(partly or SEPARATORS, key="".join(lines[:HEADINGS_WITHIN_ROWS]).count)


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

"""The sheets of an xlsx file, read so that no file can take much time or memory."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from scoring.refusals import InvalidError
from tournament.files.rosters.sheet import MOST_COLUMNS, MOST_ROWS, Row, Sheet, too_many_rows

# Room for 10,000 rows of 30 columns.
MOST_UNPACKED_BYTES = 25 * 1024 * 1024
MOST_TAGS = 2_000_000
MOST_SHEETS = 100
EXCELS_LAST_ROW = 1_048_576
_LONGEST_CELL = 1000

_SHEET = re.compile(rb"<(?:\w{1,20}:)?sheet\s")
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)""")

# It warns of styles and extensions that it would lose on saving, and nothing is saved.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_workbook(data: bytes) -> list[Sheet]:
    """Hidden sheets are left out. A formula gives the value that was saved with it."""
    try:
        return list(_sheets(_unpacked(data)))
    except InvalidError:
        raise
    except Exception:
        # A damaged file can make zipfile, the XML parser or openpyxl raise almost anything.
        message = _("This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV UTF-8.")
        raise InvalidError(message) from None


def _too_large() -> InvalidError:
    return InvalidError(
        _("This workbook unpacks to far more than a roster. Copy the names and teams to a new one.")
    )


def _unpacked(data: bytes) -> io.BytesIO:
    """An uncompressed copy of the XML. An archive can lie about its sizes; the copy cannot."""
    copy, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise _too_large()
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods unpack without a bound")
            with packed.open(part) as file:
                xml = file.read(part.file_size)
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):
                raise BadZipFile("entities can multiply the text, and no spreadsheet writes them")
            tags += xml.count(b"<")
            if tags > MOST_TAGS or len(_SHEET.findall(xml)) > MOST_SHEETS:
                raise _too_large()
            unpacked.writestr(part.filename, xml)
    return copy


def _sheets(file: io.BytesIO) -> Iterator[Sheet]:
    workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    worksheets: list[Any] = workbook.worksheets
    filled = passed = 0
    for worksheet in worksheets:
        if worksheet.sheet_state != "visible":
            continue
        # The size that a sheet declares may be too small, or the whole grid.
        worksheet.reset_dimensions()
        rows = []
        for number, values in enumerate(
            worksheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1
        ):
            if any(values):
                rows.append(Row(number, [_text(value) for value in values]))
            passed += 1
            if filled + len(rows) > MOST_ROWS or passed > 2 * EXCELS_LAST_ROW:
                raise too_many_rows()
        filled += len(rows)
        yield Sheet(rows, worksheet.title, _merges(worksheet))


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(str(value)[:_LONGEST_CELL])


def _merges(worksheet: Any) -> dict[tuple[int, int], int]:
    """openpyxl tells of these only in the mode that builds every cell of every merged range."""
    with worksheet._get_source() as source:
        ranges = _MERGE.findall(source.read())
    return {
        (int(first), column_index_from_string(column.decode()) - 1): int(last)
        for column, first, last in ranges
    }

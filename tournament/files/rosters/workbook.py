"""The sheets of an xlsx or ods file, read so that no file can take much time or memory."""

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
from tournament.files.rosters.ods import read_ods
from tournament.files.rosters.sheet import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Merge,
    Row,
    Sheet,
    cell_text,
    too_large,
    too_many_rows,
)

# Room for 10,000 rows of 30 columns.
MOST_UNPACKED_BYTES = 25 * 1024 * 1024
MOST_TAGS = 2_000_000
EXCELS_LAST_ROW = 1_048_576

_SHEET = re.compile(rb"<(?:\w{1,20}:)?sheet\s")
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w{1,20}:)?row\s[^<>]*hidden=["'](?:1|true)[^<>]*""")
_ROW_NUMBER = re.compile(rb"""\sr=["'](\d+)""")
# A Strict workbook differs, for our purposes, only in its namespaces, which openpyxl does not know.
_TRANSITIONAL = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}

# It warns of styles and extensions that it would lose on saving, and nothing is saved.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_workbook(data: bytes) -> list[Sheet]:
    """Hidden sheets are left out. A formula gives the value that was saved with it."""
    try:
        unpacked = _unpacked(data)
        with ZipFile(unpacked) as parts:
            if "content.xml" in parts.namelist():
                return list(read_ods(parts.read("content.xml")))
        return list(_sheets(unpacked))
    except InvalidError:
        raise
    except Exception:
        # A damaged file can make zipfile, the XML parser or openpyxl raise almost anything.
        message = _("This is not an xlsx workbook, or it is damaged. Save it as xlsx or CSV UTF-8.")
        raise InvalidError(message) from None


def _unpacked(data: bytes) -> io.BytesIO:
    """An uncompressed copy of the XML. An archive can lie about its sizes; the copy cannot."""
    copy, tags = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as packed, ZipFile(copy, "w") as unpacked:
        parts = [part for part in packed.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            raise too_large()
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile("other methods unpack without a bound")
            with packed.open(part) as file:
                xml = file.read(part.file_size)
            if b"<!DOCTYPE" in xml.replace(b"\0", b""):
                raise BadZipFile("entities can multiply the text, and no spreadsheet writes them")
            tags += xml.count(b"<")
            if tags > MOST_TAGS or len(_SHEET.findall(xml)) > MOST_SHEETS:
                raise too_large()
            for strict, transitional in _TRANSITIONAL.items():
                xml = xml.replace(strict, transitional)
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
                rows.append(
                    Row(
                        number,
                        [unescape(cell_text(each)) if each is not None else "" for each in values],
                    )
                )
            passed += 1
            if filled + len(rows) > MOST_ROWS or passed > 2 * EXCELS_LAST_ROW:
                raise too_many_rows()
        filled += len(rows)
        # openpyxl tells of these only in the mode that builds every cell of every merged range.
        with worksheet._get_source() as source:
            xml = source.read()
        yield Sheet.of_workbook(rows, worksheet.title, _merges(xml), _hidden_rows(xml))


def _merges(xml: bytes) -> Iterator[Merge]:
    for left, top, right, bottom in _MERGE.findall(xml):
        first, last = (column_index_from_string(each.decode()) - 1 for each in (left, right))
        yield int(top), first, int(bottom), last


def _hidden_rows(xml: bytes) -> set[int]:
    return {int(number) for row in _HIDDEN_ROW.findall(xml) for number in _ROW_NUMBER.findall(row)}

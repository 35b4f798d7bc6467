"""A workbook with a sheet for each grid. Importing this loads openpyxl."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from tournament.files.spreadsheets.csv_file import FORMULA
from tournament.files.spreadsheets.grids import Cell, Grid

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST_COLUMN = 100
_ROWS_AT_A_TIME = 1000


def encode_xlsx(grids: Sequence[Grid]) -> bytes:
    file = io.BytesIO()
    for _pause in write_xlsx(grids, file):
        pass
    return file.getvalue()


def write_xlsx(grids: Sequence[Grid], file: IO[bytes]) -> Iterator[None]:
    """Pauses now and then, so that a job can say that it is still alive."""
    workbook = Workbook(write_only=True)
    for grid in grids:
        sheet = workbook.create_sheet(grid.title)
        _lay_out(sheet, grid)
        sheet.append([_heading(sheet, text) for text in grid.headings])
        for number, row in enumerate(grid.rows, 1):
            sheet.append([_cell(sheet, value) for value in row])
            if number % _ROWS_AT_A_TIME == 0:
                yield
    workbook.save(file)


def _lay_out(sheet: Any, grid: Grid) -> None:
    sheet.freeze_panes = "A2"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    columns = zip(grid.headings, *grid.rows[:_ROWS_AT_A_TIME], strict=True)
    for number, column in enumerate(columns, 1):
        width = max(map(_width, set(column))) + 3
        sheet.column_dimensions[get_column_letter(number)].width = min(width, _WIDEST_COLUMN)


def _width(value: Cell) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in str(value or ""))


def _heading(sheet: Any, text: str) -> object:
    cell = _text_cell(sheet, text)
    cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
    cell.fill = PatternFill("solid", fgColor="0F3D2E")
    cell.alignment = Alignment(horizontal="center")
    return cell


def _cell(sheet: Any, value: Cell) -> object:
    if not isinstance(value, str):
        return value
    return _text_cell(sheet, value) if _is_misread(value) else _NOT_XML.sub("\ufffd", value)


def _is_misread(text: str) -> bool:
    """openpyxl takes "=1+1" for a formula and "#N/A" for an error."""
    return bool(FORMULA.match(text)) or text.startswith("#")


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _NOT_XML.sub("\ufffd", text))
    cell.data_type = "s"
    # So that it stays text when somebody edits the cell, too.
    cell.quotePrefix = _is_misread(text)
    return cell

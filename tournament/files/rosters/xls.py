"""The sheets of an Excel 97–2003 file."""

import io
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import xlrd
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.sheet import (
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    Row,
    Sheet,
    cell_text,
    too_large,
    too_many_rows,
)


def read_xls(data: bytes) -> list[Sheet]:
    try:
        return list(_sheets(data))
    except InvalidError:
        raise
    except Exception:
        # A damaged file can make xlrd raise almost anything. A locked xlsx looks like an xls too.
        message = _("This workbook has a password, or is damaged. Save it as xlsx or CSV UTF-8.")
        raise InvalidError(message) from None


class _SparseSheet(xlrd.sheet.Sheet):  # type: ignore[misc]
    """xlrd's own fills the gaps between cells, which makes a hundred megabytes out of one."""

    def __init__(self, book: Any, index: int) -> None:
        book._position = book._sh_abs_posn[index]
        book.getbof(xlrd.biffh.XL_WORKSHEET)
        super().__init__(book, book._position, book.sheet_names()[index], index)
        self.texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
        self.read(book)

    def put_cell_ragged(self, row: int, column: int, kind: int | None, value: Any, xf: int) -> None:
        kind = self._xf_index_to_xl_type_map[xf] if kind is None else kind
        if kind == xlrd.XL_CELL_DATE and 1 <= value < 100_000:
            value = xlrd.xldate_as_datetime(value, self.book.datemode)
        elif kind == xlrd.XL_CELL_ERROR:
            value = xlrd.error_text_from_code[value]
        if column < MOST_COLUMNS and value != "":
            self.texts[row][column] = cell_text(value)
        if len(self.texts) > MOST_ROWS:
            raise too_many_rows()


def _sheets(data: bytes) -> Iterator[Sheet]:
    book = xlrd.open_workbook(
        file_contents=data,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    if book.nsheets > MOST_SHEETS:
        raise too_large()
    filled = 0
    for index in range(book.nsheets):
        sheet = _SparseSheet(book, index)
        if sheet.visibility:
            continue
        if (filled := filled + len(sheet.texts)) > MOST_ROWS:
            raise too_many_rows()
        rows = [
            Row(row + 1, [texts.get(column, "") for column in range(MOST_COLUMNS)])
            for row, texts in sorted(sheet.texts.items())
        ]
        merges = [(top + 1, left, end, right - 1) for top, end, left, right in sheet.merged_cells]
        hidden = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
        yield Sheet.of_workbook(rows, sheet.name, merges, hidden)

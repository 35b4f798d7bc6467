"""The sheets of an OpenDocument spreadsheet.

It writes a run of like rows or cells once, with a count, and ends a sheet with a million empty
rows. Only those that hold something are built here.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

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

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_ods(content: bytes) -> Iterator[Sheet]:
    """From its `content.xml`. A cell gives the text that it shows."""
    root = fromstring(content)
    hidden_styles = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    [spreadsheet] = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet")
    tables = spreadsheet.findall(f"{_TABLE}table")
    if len(tables) > MOST_SHEETS:
        raise too_large()
    room = MOST_ROWS
    for table in tables:
        if table.get(f"{_TABLE}style-name", "") not in hidden_styles:
            sheet = _sheet(table, room)
            room -= len(sheet.rows)
            yield sheet


def _sheet(table: Element, room: int) -> Sheet:
    rows: list[Row] = []
    merges: list[Merge] = []
    hidden: set[int] = set()
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            down, across = (_count(cell, f"{each}-spanned") for each in ("rows", "columns"))
            if down > 1 or across > 1:
                merges.append((number, len(cells), number + down - 1, len(cells) + across - 1))
            text = cell_text("\n".join(map(_text, cell.findall(f"{_TEXT}p"))))
            cells += [text] * min(_count(cell, "columns-repeated"), MOST_COLUMNS - len(cells))
        numbers = range(number, number + _count(row, "rows-repeated"))
        if any(cells):
            if len(rows) + len(numbers) > room:
                raise too_many_rows()
            cells += [""] * (MOST_COLUMNS - len(cells))
            rows += [Row(each, cells) for each in numbers]
            if row.get(f"{_TABLE}visibility", "visible") != "visible":
                hidden.update(numbers)
        number = numbers.stop
    return Sheet.of_workbook(rows, table.get(f"{_TABLE}name", ""), merges, hidden)


def _count(element: Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))


def _text(element: Element) -> str:
    inner = (_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag) or (element.text or "") + "".join(inner)

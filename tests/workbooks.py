"""Rosters as spreadsheets."""

import io
import zipfile

from openpyxl import Workbook

PLAYERS = [
    ("陳大文", "Y08+"),
    ("李嘉欣", "Y09"),
    ("張志強", "Y10"),
    ("黃詠詩", "P&T"),
    ("Jason Ho", "Y09"),
    ("何俊傑", "Y10"),
]

ROWS = [("姓名", "隊伍"), *PLAYERS]


def xlsx(rows=ROWS, *, merged=(), hidden=(), **others):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, each in {"Roster": rows, **others}.items():
        sheet = workbook.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in each:
            sheet.append(row)
    for cells in merged:
        workbook["Roster"].merge_cells(cells)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def zip_of(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()

"""A series' table as rows and columns."""

from django.utils.translation import gettext as _

from tournament.files.spreadsheets.grids import Cell, Grid
from tournament.standings.series.table import SeriesTable


def series_grid(table: SeriesTable) -> Grid:
    who = _("Player") if table.series.individuals else _("Team")
    contests = [column.name for column in table.columns]
    rows: list[list[Cell]] = [
        [row.place, row.label, row.total, row.reason, *(cell.points for cell in row.cells)]
        for row in table.rows
    ]
    headings = [_("Place"), who, _("Total"), _("How it adds up"), *contests]
    return Grid("series", _("Series"), headings, rows)

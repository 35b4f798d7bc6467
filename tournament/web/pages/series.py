"""What a series' pages and its routes share: finding it, downloading it and deleting it."""

from functools import partial

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from tournament.access import Actor, organised_series
from tournament.caching.series import series_response
from tournament.changes.erasing.database import delete_series
from tournament.files.spreadsheets.csv_file import encode_csv
from tournament.files.spreadsheets.series_grid import series_grid
from tournament.jobs.dispatch import dispatch
from tournament.models import Job, Series
from tournament.standings.series.table import read_table
from tournament.web.pages.downloads import CSV, XLSX
from tournament.web.pages.signing_in.identity import actor_of


def visible_series(slug: str, to: Actor | HttpRequest) -> Series:
    series = get_object_or_404(Series, slug=slug)
    if series.public:
        return series
    if organised_series(to if isinstance(to, Actor) else actor_of(to)).contains(series):
        return series
    raise Http404


def series_download(request: HttpRequest, series: Series, suffix: str) -> HttpResponse:
    def build() -> bytes:
        grids = [series_grid(read_table(series))]
        if suffix == "csv":
            return encode_csv(grids)
        # Imported here, so that a server holds openpyxl in memory only once it is asked for this.
        from tournament.files.spreadsheets.xlsx_file import encode_xlsx

        return encode_xlsx(grids)

    content_type = f"{CSV}; charset=utf-8" if suffix == "csv" else XLSX
    response = series_response(request, series, suffix, build, content_type)
    name = f"{series.slug}-points.{suffix}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def start_deleting_series(series: Series, typed_name: str, by: Actor) -> Job:
    job = delete_series(series=series, name=typed_name, by=by)
    transaction.on_commit(partial(dispatch, job.pk))
    return job

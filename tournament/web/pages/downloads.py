"""Files as replies: the results, a results pack, and the verdicts of a job."""

from collections.abc import Callable, Sequence
from pathlib import Path

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from tournament.caching.revisions import cached_response
from tournament.files.spreadsheets.csv_file import encode_csv
from tournament.files.spreadsheets.grids import Grid, results_grids, status_of
from tournament.jobs.pack_requests import latest_pack
from tournament.jobs.reports import has_report
from tournament.models import Event, Job
from tournament.standings.public import PublicView
from tournament.standings.reading import is_published

CSV = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_response(request: HttpRequest, event: Event) -> HttpResponse:
    return _download(request, event, "csv", encode_csv, f"{CSV}; charset=utf-8")


def xlsx_response(request: HttpRequest, event: Event) -> HttpResponse:
    # Imported here, so that a server holds openpyxl in memory only once it is asked for this.
    from tournament.files.spreadsheets.xlsx_file import encode_xlsx

    return _download(request, event, "xlsx", encode_xlsx, XLSX)


def _download(
    request: HttpRequest,
    event: Event,
    suffix: str,
    encode: Callable[[Sequence[Grid]], bytes],
    content_type: str,
) -> HttpResponse:
    def build() -> bytes:
        public = PublicView(event)
        status = status_of(public.standings, is_published=is_published(public.whole, public.latest))
        return encode(results_grids(public.standings, public.names, event.name, status))

    response = cached_response(
        request, event, f"results-{suffix}", build, content_type=content_type
    )
    name = f"{event.slug}-results.{suffix}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def report_response(job: Job | None, *, filename: str, content_type: str) -> FileResponse:
    if job is None or not has_report(job):
        raise Http404
    # Opened by its path, a file is sent by granian itself, and never held in memory.
    return FileResponse(
        Path(job.report.path).open("rb"),
        as_attachment=True,
        filename=filename,
        content_type=content_type,
        headers={"Cache-Control": "no-store"},
    )


def verdicts_response(job: Job) -> FileResponse:
    return report_response(job, filename="verdicts.jsonl", content_type="application/x-ndjson")


def pack_response(event: Event) -> FileResponse:
    name = f"{event.slug}-results.zip"
    return report_response(latest_pack(event), filename=name, content_type="application/zip")

"""What anybody who may see a series gets. It is the same for all of them."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.caching.series import series_response
from tournament.standings.series.table import read_table
from tournament.web.pages.codes import code_response
from tournament.web.pages.network import printable_origins
from tournament.web.pages.series import series_download, visible_series
from tournament.web.series.chart import bars_of


@require_safe
def table(request: HttpRequest, series: str, page: str = "table") -> HttpResponse:
    """Rendered without the request, so that nothing personal can get into the cache."""
    found = visible_series(series, request)

    def build() -> bytes:
        table = read_table(found)
        context = {"series": found, "page": page, "table": table, "bars": bars_of(table.rows)}
        return render_to_string(f"series/{page}.html", context).encode()

    return series_response(request, found, page, build, "text/html; charset=utf-8")


@require_safe
def download(request: HttpRequest, series: str, suffix: str) -> HttpResponse:
    return series_download(request, visible_series(series, request), suffix)


@never_cache
@require_safe
def code(request: HttpRequest, series: str) -> HttpResponse:
    path = visible_series(series, request).get_absolute_url()
    return code_response(request, printable_origins(request)[0], path)

"""A series' pages and replies, built once for each state of it and of its events.

They stay in the process that built them, so an erasure has nothing to take out of Redis.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.translation import get_language

from tournament import __version__
from tournament.config.fingerprint import FINGERPRINT
from tournament.models import Series
from tournament.standings.memo import LatestValues

_built: LatestValues[bytes] = LatestValues(most_keys=64)


def series_response(
    request: HttpRequest, series: Series, name: str, build: Callable[[], bytes], content_type: str
) -> HttpResponse:
    """`build` must use nothing of the request: whoever may see the series gets the same bytes."""
    etag = f'"{series.version}-{get_language()}-{__version__}-{FINGERPRINT}"'
    response = HttpResponse(_built.get((series.pk, name, get_language()), etag, build))
    response["Content-Type"], response["ETag"] = content_type, etag
    response["Cache-Control"] = "no-cache" if series.public else "no-cache, private"
    patch_vary_headers(response, ["Cookie"])
    return get_conditional_response(request, etag, response=response) or response

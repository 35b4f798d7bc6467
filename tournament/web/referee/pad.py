"""The referee's pad: the page for entering hands with one thumb, with or without a network."""

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.catalogue import TABLE_GAMES
from tournament.models.stages import TABLE_NAME

KEPT_SECONDS = 2 * 24 * 3600


@require_safe
@cache_control(max_age=KEPT_SECONDS)
def pad(request: HttpRequest, slug: str, table: str) -> HttpResponse:
    """An empty frame, the same whoever asks, which gets all that it shows from the API.

    So the browser's cache can open it with no network, and also after the sign-in has expired.
    """
    if not TABLE_NAME.fullmatch(table):
        raise Http404
    context = {"slug": slug, "table": table, "games": TABLE_GAMES.values()}
    return HttpResponse(render_to_string("referee/pad.html", context))

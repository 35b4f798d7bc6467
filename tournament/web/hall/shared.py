"""How a page that is the same for everybody is built and cached."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import timezone

from tournament.caching.revisions import cached_response
from tournament.models import Event, Publication
from tournament.standings.public import PublicView
from tournament.standings.reading import is_published
from tournament.web.pages.lookups import visible_event

Context = dict[str, object]


def shared_page(
    request: HttpRequest,
    event: Event,
    page: str,
    context: Callable[[PublicView], Context],
    *,
    which: object = "",
    publication: Publication | None = None,
) -> HttpResponse:
    """Rendered without the request, so that nothing personal can get into the cache.

    `page` names the template, and `which` tells apart the pages that share it.
    """

    def build() -> bytes:
        view = PublicView(event, publication)
        values = {"event": event, "page": page, "standings": view.standings, "names": view.names}
        values["schedule"] = view.schedule
        values["edition"] = publication and publication.number
        with timezone.override(event.time_zone):
            return render_to_string(f"hall/{page}.html", values | context(view)).encode()

    name = f"{page}-{which}"
    return cached_response(request, event, name, build, content_type="text/html; charset=utf-8")


def standings_page(
    request: HttpRequest,
    slug: str,
    number: int | None,
    page: str,
    context: Callable[[PublicView], Context],
    *,
    which: object = "",
) -> HttpResponse:
    """A page of the live standings, or the same page of publication `number`."""
    event, shown = visible_event(slug, request), None
    if number is not None:
        shown = get_object_or_404(event.publications.defer("snapshot"), number=number)
    return shared_page(request, event, page, context, which=f"{which}-{number}", publication=shown)


def publication_state(view: PublicView) -> Context:
    """The latest publication, and whether the standings are still as it has them."""
    latest = view.latest
    return {
        "latest": latest,
        "note": latest and view.note_of(latest),
        "is_published": is_published(view.whole, latest),
    }

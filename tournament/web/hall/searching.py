"""Searching the board for a name."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.caching.revisions import once_per_revision
from tournament.models import NameDisplay
from tournament.standings.public import PublicView
from tournament.standings.searching import Findable, list_findable, search
from tournament.web.pages.lookups import visible_event

MOST_TYPED = 200
MOST_FOUND = 50


@require_safe
@never_cache
def search_names(request: HttpRequest, slug: str) -> HttpResponse:
    """Only the list of names is cached. What is typed may be a name that the event hides."""
    event, typed = visible_event(slug, request), request.GET.get("q", "").strip()[:MOST_TYPED]

    def list_everybody() -> list[Findable]:
        view = PublicView(event)
        return list_findable(view.standings, view.names)

    everybody = once_per_revision(event, "findable", list_everybody)
    found = search(everybody, typed, are_shortened=event.name_display == NameDisplay.SHORT)
    context = {"typed": typed, "found": found[:MOST_FOUND], "are_more": len(found) > MOST_FOUND}
    return render(request, "hall/search.html", {"event": event, "page": "search", **context})

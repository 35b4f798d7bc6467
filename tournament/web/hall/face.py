"""The announcement, and the files that dress an event's pages. All are as private as the event."""

from base64 import b64decode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournament.caching.revisions import cached_response
from tournament.files.calendars import calendar_of
from tournament.models import Crest
from tournament.standings.colours import ink_on
from tournament.standings.public import PublicView
from tournament.standings.schedule import current_sitting, days_of
from tournament.web.hall.shared import Context, shared_page
from tournament.web.pages.lookups import own_or_visible_event, visible_event

# Their addresses change with their content. No proxy may keep them: an event can be made private.
kept_by_the_browser = cache_control(private=True, max_age=24 * 3600)


def schedule_context(view: PublicView) -> Context:
    return {
        "sitting": current_sitting(view.schedule, view.standings),
        "days": days_of(view.event, [stage.starts_at for stage in view.schedule]),
    }


@require_safe
def about(request: HttpRequest, slug: str) -> HttpResponse:
    return shared_page(request, visible_event(slug, request), "about", schedule_context)


@require_safe
def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    event = visible_event(slug, request)
    kind = "text/calendar; charset=utf-8"
    return cached_response(request, event, "ics", lambda: calendar_of(event), content_type=kind)


@require_safe
@kept_by_the_browser
def crest(request: HttpRequest, slug: str) -> HttpResponse:
    stored = get_object_or_404(Crest, event=own_or_visible_event(slug, request))
    return HttpResponse(b64decode(stored.png), content_type="image/png")


@require_safe
@kept_by_the_browser
def colours(request: HttpRequest, slug: str) -> HttpResponse:
    """A style sheet, since the content security policy allows no style within a page."""
    chosen = own_or_visible_event(slug, request).colours
    context = {"colours": [(team, colour, ink_on(colour)) for team, colour in chosen.items()]}
    return HttpResponse(render_to_string("hall/colours.css", context), content_type="text/css")

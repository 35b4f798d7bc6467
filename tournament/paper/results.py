"""What is printed at the end. Both follow the latest publication, if there is one."""

from copy import copy

from django.http import HttpResponse

from tournament.access import Power
from tournament.pages.staff import Visit, staff_page
from tournament.paper.awards import awards
from tournament.standings.public import PublicView
from tournament.standings.reading import is_published, read_names, read_publication, read_standings


@staff_page(Power.ORGANISE)
def notice(visit: Visit) -> HttpResponse:
    """A held-back final stays off it, unless the copy for after the ceremony is asked for."""
    event = copy(visit.event)
    if "after-ceremony" in visit.request.GET:
        event.final_held_back = False
    publication = event.publications.last()
    public = PublicView(event, publication)
    return visit.render(
        "paper/notice.html",
        standings=public.standings,
        names=public.names,
        publication=publication,
        is_held_back=event.final_held_back,
        is_official=publication and not event.final_held_back,
        note=public.note_of(publication) if publication else "",
        is_outdated=publication and public.is_outdated(),
    )


@staff_page(Power.ORGANISE)
def certificates(visit: Visit) -> HttpResponse:
    """They are printed before the ceremony and handed over, so they hide nothing."""
    publication = visit.event.publications.last()
    current = read_standings(visit.event)
    standings = read_publication(publication) if publication else current
    return visit.render(
        "paper/certificates.html",
        awards=awards(standings, read_names(visit.event)),
        publication=publication,
        is_outdated=publication and not is_published(current, publication),
    )

"""What is printed at the end. Both follow the latest publication, if there is one."""

from copy import copy

from django.http import HttpResponse

from tournament.access import Power
from tournament.standings.public import PublicView
from tournament.standings.reading import is_published, read_names, read_publication, read_standings
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.paper.awards import awards


@staff_page(Power.ORGANISE)
def notice(staff: StaffRequest) -> HttpResponse:
    """A held-back final stays off it, unless the copy for after the ceremony is asked for."""
    event = copy(staff.event)
    if "after-ceremony" in staff.request.GET:
        event.final_held_back = False
    publication = event.publications.last()
    public = PublicView(event, publication)
    return staff.render(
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
def certificates(staff: StaffRequest) -> HttpResponse:
    """They are printed before the ceremony and handed over, so they hide nothing."""
    publication = staff.event.publications.last()
    current = read_standings(staff.event)
    standings = read_publication(publication) if publication else current
    return staff.render(
        "paper/certificates.html",
        awards=awards(standings, read_names(staff.event)),
        publication=publication,
        is_outdated=publication and not is_published(current, publication),
    )

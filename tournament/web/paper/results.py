"""What is printed at the end. Both follow the latest publication, if there is one."""

from copy import copy

from django.http import HttpResponse

from tournament.access import Power
from tournament.standings.individuals import last_seats
from tournament.standings.place_lists import CARDS, Explained, explain_entrants
from tournament.standings.public import PublicView
from tournament.standings.reading import is_published, read_names, read_publication, read_standings
from tournament.standings.teams import by_place, running_places
from tournament.standings.values import PlayerTag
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
    is_held_back = event.final_held_back and public.standings.final is not None
    return staff.render(
        "paper/notice.html",
        standings=public.standings,
        names=public.names,
        placings=_placings(public),
        places=_places(public),
        publication=publication,
        is_held_back=is_held_back,
        is_official=publication and not is_held_back,
        note=public.note_of(publication) if publication else "",
        is_outdated=publication and public.is_outdated(),
    )


def _places(public: PublicView) -> dict[int, str]:
    """Individuals' places, for the ranking's last column."""
    standings = public.standings
    if not (standings.individuals and standings.finished and standings.final):
        return {}
    places = {each.player: each.place for each in standings.players}
    return {row.player: str(places.get(row.player) or "–") for row in standings.ranking}


def _placings(public: PublicView) -> list[Explained]:
    """Every team. Of individuals, those of whom the ranking does not say enough."""
    standings = public.standings
    found = {each.standing.entrant: each for each in explain_entrants(standings, public.names)}
    if not standings.individuals:
        so_far = (team for _place, team in running_places(standings))
        teams = by_place(standings.teams) if standings.finished else so_far
        return [found[each.team] for each in teams]
    went_on = last_seats(standings)
    return [
        found[PlayerTag(each.player)]
        for each in standings.players
        if each.penalties
        or (each.place and (each.place <= CARDS or each.final_total is not None))
        or (each.place and each.player in went_on)
    ]


@staff_page(Power.ORGANISE)
def certificates(staff: StaffRequest) -> HttpResponse:
    """They are printed before the ceremony and handed over, so they hide nothing."""
    publication = staff.event.publications.last()
    current = read_standings(staff.event)
    standings = read_publication(publication) if publication else current
    return staff.render(
        "paper/certificates.html",
        standings=standings,
        awards=awards(standings, read_names(staff.event)),
        publication=publication,
        is_outdated=publication and not is_published(current, publication),
    )

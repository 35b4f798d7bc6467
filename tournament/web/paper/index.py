"""The list of what can be printed, and of the tables whose sheets can be typed in."""

from django.http import HttpResponse

from tournament.access import Power
from tournament.standings.reading import read_standings
from tournament.standings.values import StageStanding, Standings
from tournament.standings.whereabouts import stage_in_play
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def index(staff: StaffRequest) -> HttpResponse:
    standings = read_standings(staff.event)
    has_places = standings.finished or staff.event.publications.exists()
    shown = _round_shown(standings, staff.request.GET.get("round"))
    return staff.render(
        "paper/index.html",
        standings=standings,
        stages=[*shown, *standings.knock_out],
        seated_rounds=[stage for stage in standings.round_stages if stage.tables],
        has_places=has_places,
    )


def _round_shown(standings: Standings, asked: str | None) -> list[StageStanding]:
    """Of any number of rounds, just one: that asked for, or else the one in play."""
    rounds, in_play = standings.round_stages, stage_in_play(standings)
    chosen = [stage for stage in rounds if stage.key == asked]
    reached = [stage for stage in rounds if in_play and stage.position <= in_play.position]
    return chosen or reached[-1:] or list(rounds[:1])

"""The list of what can be printed, and of the tables whose sheets can be typed in."""

from django.http import HttpResponse

from tournament.access import Power
from tournament.standings.reading import read_standings
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def index(staff: StaffRequest) -> HttpResponse:
    standings = read_standings(staff.event)
    has_places = standings.finished or staff.event.publications.exists()
    return staff.render("paper/index.html", standings=standings, has_places=has_places)

"""The list that tells players which number stands for them on the public pages."""

from django.db.models import F
from django.db.models.functions import Lower
from django.http import HttpResponse

from tournament.access import Power
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def player_numbers(staff: StaffRequest) -> HttpResponse:
    """A page for each team, so that no team is handed the names of another.

    Individuals are in one list, to be looked up by name.
    """
    first = Lower("name") if staff.event.individuals else F("team__position")
    players = staff.event.players.select_related("team").order_by(first, "number")
    return staff.render("paper/player_numbers.html", players=players)

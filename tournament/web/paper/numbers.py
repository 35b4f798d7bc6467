"""The list that tells players which number stands for them on the public pages."""

from django.http import HttpResponse

from tournament.access import Power
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def player_numbers(staff: StaffRequest) -> HttpResponse:
    """A page for each team, so that no team is handed the names of another."""
    players = staff.event.players.select_related("team").order_by("team__position", "number")
    return staff.render("paper/player_numbers.html", players=players)

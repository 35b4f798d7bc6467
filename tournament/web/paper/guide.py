"""What a referee takes to their first table: a page of guidance, and the crib."""

from django.http import HttpResponse

from tournament.access import Power
from tournament.web.pages.games import pages_of
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def referees_guide(staff: StaffRequest) -> HttpResponse:
    game, rules = staff.event.game, staff.event.rules
    pictures = pages_of(game).pictured_rules(rules)
    return staff.render("paper/referees_guide.html", game=game, rules=rules, **pictures)

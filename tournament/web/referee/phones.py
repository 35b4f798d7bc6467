"""The card table as its referee or dealer has it: no cards, and the means to deal and to rule."""

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.urls import reverse

from tournament.access import Power, may
from tournament.models import Table
from tournament.standings.on_phones import unlinked_seats
from tournament.standings.reading import read_table
from tournament.web.pages.card_table import card_table_context
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.OVERSEE)
def card_table(staff: StaffRequest, table: Table) -> HttpResponse:
    is_referee = may(staff.actor, Power.REFEREE, staff.event, table)
    desk = reverse("admin:tournament_table_change", args=[table.pk])
    standing = read_table(table)
    # Its script reads the CSRF token from the cookie.
    get_token(staff.request)
    return staff.render(
        "referee/card_table.html",
        is_referee=is_referee,
        back=staff.table_url(table.name) if is_referee else desk,
        unlinked=unlinked_seats(staff.event, standing) if standing.next_hand else [],
        **card_table_context(table),
    )

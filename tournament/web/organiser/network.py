"""The test of whether phones can reach this server."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tournament.access import Power
from tournament.web.pages.network import (
    is_reach_token,
    new_reach_token,
    phone_origins,
    stale_addresses,
    was_reached,
)
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def network(staff: StaffRequest) -> HttpResponse:
    token = staff.request.GET.get("test", "")
    if not is_reach_token(token):
        return redirect(f"{staff.request.path}?test={new_reach_token()}")
    path = reverse("accounts:reach", args=[token])
    return staff.render(
        "organiser/network.html",
        links=[(origin, origin + path) for origin in phone_origins(staff.request)],
        was_reached=was_reached(token),
        stale_addresses=stale_addresses(staff.event, staff.request),
    )

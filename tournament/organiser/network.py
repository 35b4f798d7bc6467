"""The test of whether phones can reach this server."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tournament.access import Power
from tournament.network import (
    is_reach_token,
    new_reach_token,
    phone_origins,
    stale_addresses,
    was_reached,
)
from tournament.pages.staff import Visit, staff_page


@staff_page(Power.ORGANISE)
def network(visit: Visit) -> HttpResponse:
    token = visit.request.GET.get("test", "")
    if not is_reach_token(token):
        return redirect(f"{visit.request.path}?test={new_reach_token()}")
    path = reverse("accounts:reach", args=[token])
    return visit.render(
        "organiser/network.html",
        links=[(origin, origin + path) for origin in phone_origins(visit.request)],
        was_reached=was_reached(token),
        stale_addresses=stale_addresses(visit.event, visit.request),
    )

"""The page of downloads, and the results pack."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_safe

from tournament.access import Power
from tournament.jobs.pack_requests import is_current, latest_pack, request_pack
from tournament.jobs.reports import has_report
from tournament.web.pages.downloads import pack_response
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def page(staff: StaffRequest) -> HttpResponse:
    if staff.request.method == "POST":
        request_pack(event=staff.event, by=staff.actor)
        return redirect(staff.url("downloads:page"))
    pack = latest_pack(staff.event)
    return staff.render(
        "organiser/downloads.html",
        pack=pack,
        is_building=pack and not pack.is_over,
        is_built=pack and has_report(pack),
        is_current=pack and is_current(pack, staff.event),
    )


@require_safe
@staff_page(Power.ORGANISE)
def pack(staff: StaffRequest) -> HttpResponseBase:
    return pack_response(staff.event)


app_name = "downloads"
urlpatterns = [
    path("control/downloads/", page, name="page"),
    path("control/downloads/pack/", pack, name="pack"),
]

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from tournament.access import Power
from tournament.downloads.pack_jobs import (
    is_current,
    latest_pack,
    pack_response,
    request_pack,
)
from tournament.downloads.spreadsheets import csv_response, xlsx_response
from tournament.jobs.reports import has_report
from tournament.lookups import visible_event
from tournament.pages.staff import Visit, staff_page


@require_safe
def csv(request: HttpRequest, slug: str) -> HttpResponse:
    return csv_response(request, visible_event(slug, request))


@require_safe
def xlsx(request: HttpRequest, slug: str) -> HttpResponse:
    return xlsx_response(request, visible_event(slug, request))


@staff_page(Power.ORGANISE)
def page(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        request_pack(event=visit.event, by=visit.actor)
        return redirect(visit.url("downloads:page"))
    pack = latest_pack(visit.event)
    return visit.render(
        "downloads/page.html",
        pack=pack,
        is_building=pack and not pack.is_over,
        is_built=pack and has_report(pack),
        is_current=pack and is_current(pack, visit.event),
    )


@require_safe
@staff_page(Power.ORGANISE)
def pack(visit: Visit) -> HttpResponseBase:
    return pack_response(visit.event)

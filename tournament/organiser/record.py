"""The event's record: its history, and its event file."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournament.access import Power
from tournament.event_file.exporting import encode_event_file, export_event
from tournament.history import describe
from tournament.pages.staff import Visit, staff_page

ENTRIES_ON_A_PAGE = 100


@staff_page(Power.ORGANISE)
def history(visit: Visit) -> HttpResponse:
    entries = visit.event.audit_entries.order_by("-revision")
    page = Paginator(entries, ENTRIES_ON_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.render(
        "organiser/history.html", page=page, entries=[(entry, describe(entry)) for entry in page]
    )


@staff_page(Power.ORGANISE)
def download(visit: Visit) -> HttpResponse:
    return HttpResponse(
        encode_event_file(export_event(visit.event)),
        content_type="application/json",
        headers={
            "Content-Disposition": content_disposition_header(True, f"{visit.event.slug}.json")
        },
    )

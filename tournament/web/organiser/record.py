"""The event's record: its history, and its event file."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from tournament.access import Power
from tournament.files.event_file.exporting import encode_event_file, export_event
from tournament.standings.history import describer
from tournament.web.pages.staff import StaffRequest, staff_page

ENTRIES_ON_A_PAGE = 100


@staff_page(Power.ORGANISE)
def history(staff: StaffRequest) -> HttpResponse:
    entries = staff.event.audit_entries.order_by("-revision")
    page = Paginator(entries, ENTRIES_ON_A_PAGE).get_page(staff.request.GET.get("page"))
    describe = describer()
    return staff.render(
        "organiser/history.html", page=page, entries=[(entry, describe(entry)) for entry in page]
    )


@staff_page(Power.ORGANISE)
def download(staff: StaffRequest) -> HttpResponse:
    return HttpResponse(
        encode_event_file(export_event(staff.event)),
        content_type="application/json",
        headers={
            "Content-Disposition": content_disposition_header(True, f"{staff.event.slug}.json")
        },
    )

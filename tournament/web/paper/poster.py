"""The poster that announces an event."""

from django.http import HttpResponse
from django.urls import reverse

from tournament.access import Power
from tournament.standings.schedule import days_of, read_schedule
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.paper.tables import code_context


@staff_page(Power.ORGANISE)
def poster(staff: StaffRequest) -> HttpResponse:
    days = days_of(staff.event, [stage.starts_at for stage in read_schedule(staff.event)])
    # A private event shows strangers its form, and nothing else.
    to_form = staff.event.sign_up_open and not staff.event.public
    code = code_context(
        staff, reverse("player:sign_up", args=[staff.event.slug]) if to_form else ""
    )
    return staff.render("paper/poster.html", days=days, to_form=to_form, **code)

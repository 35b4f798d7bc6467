"""The poster that announces an event."""

from django.http import HttpResponse

from tournament.access import Power
from tournament.standings.schedule import days_of, read_schedule
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.paper.tables import code_context


@staff_page(Power.ORGANISE)
def poster(staff: StaffRequest) -> HttpResponse:
    days = days_of(staff.event, [stage.starts_at for stage in read_schedule(staff.event)])
    return staff.render("paper/poster.html", days=days, **code_context(staff))

"""The slips that sign referees' phones in."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.slips import (
    DEFAULT_DAYS,
    MOST_DAYS,
    assign_slip,
    issue_missing_slips,
    issue_slip,
    note_slips_printed,
    revoke_slip,
)
from tournament.models import Action
from tournament.standings.staffing import slips_expiring_early, without_a_slip
from tournament.web.organiser.officials import TablesForm
from tournament.web.pages import rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.network import phone_origins, printable_origins, stale_addresses
from tournament.web.pages.staff import StaffRequest, staff_page


class DaysForm(forms.Form):
    days = forms.IntegerField(
        label=_("Days until it expires"), min_value=1, max_value=MOST_DAYS, initial=DEFAULT_DAYS
    )


class SlipForm(DaysForm, TablesForm):
    field_order = ["label", "days"]

    label = forms.CharField(
        label=_("Label"), help_text=_("Such as the referee's name."), max_length=40
    )


@staff_page(Power.ORGANISE)
def slips(staff: StaffRequest) -> HttpResponse:
    here = staff.url("organiser:slips")
    is_for_all = "missing" in staff.request.POST
    for_all = DaysForm(staff.posted if is_for_all else None, auto_id="all_%s")
    if for_all.is_valid():
        issue_missing_slips(event=staff.event, by=staff.actor, **for_all.cleaned_data)
        return staff.done(gettext("Every table has a slip. Print them, and hand them out."), here)
    form = SlipForm(None if is_for_all else staff.posted, staff.event)
    if form.is_valid():
        with refusals_on(form):
            issue_slip(event=staff.event, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The slip is issued."), here)
    usable = staff.event.slips.usable()
    return staff.render(
        "organiser/slips.html",
        form=form,
        for_all=for_all,
        slips=staff.event.slips.filter(revoked_at=None).prefetch_related("tables__stage", "phones"),
        without=any(without_a_slip(staff.event)),
        expiring=slips_expiring_early(staff.event),
        origins=printable_origins(staff.request) if usable.exists() else [],
        is_reachable=bool(phone_origins(staff.request)),
        stale_addresses=stale_addresses(staff.event, staff.request),
    )


@staff_page(Power.ORGANISE)
def edit_slip(staff: StaffRequest, pk: int) -> HttpResponse:
    slip = get_object_or_404(staff.event.slips, pk=pk)
    form = TablesForm.of(slip, staff)
    back = staff.url("organiser:slips")
    changes = rests_on.changes(Action.SLIP_CHANGED, Action.SLIP_REVOKED, slip=slip.label)
    if not staff.is_stale(form, changes) and "remove" in staff.request.POST:
        revoke_slip(slip=slip, by=staff.actor)
        return staff.done(gettext("The slip is revoked, and its phones are signed out."), back)
    if form.is_valid():
        with refusals_on(form):
            assign_slip(slip=slip, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The tables are assigned."), back)
    return staff.render(
        "pages/staff/edit.html", form=form, title=slip.label, back=back, remove=_("Revoke")
    )


@staff_page(Power.ORGANISE)
def print_slips(staff: StaffRequest) -> HttpResponse:
    if (address := staff.request.POST.get("address")) in printable_origins(staff.request):
        note_slips_printed(event=staff.event, address=str(address), by=staff.actor)
        return redirect(staff.request.path)
    printed = staff.event.slips.usable().exclude(printed_for="").prefetch_related("tables__stage")
    join = reverse("accounts:join")
    # After the #, a code is never sent in an address, and so is in no log.
    links = [
        (slip, slip.printed_for + join, f"{slip.printed_for}{join}#{slip.code}") for slip in printed
    ]
    return staff.render("organiser/print_slips.html", slips=links)

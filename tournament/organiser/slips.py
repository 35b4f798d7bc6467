"""The slips that sign referees' phones in."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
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
from tournament.models import Action, Table
from tournament.network import (
    phone_origins,
    printable_origins,
    stale_addresses,
)
from tournament.organiser.officials import TablesForm
from tournament.pages import rests_on
from tournament.pages.forms import refusals_on
from tournament.pages.staff import Visit, staff_page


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
def slips(visit: Visit) -> HttpResponse:
    here = visit.url("organiser:slips")
    is_for_all = "missing" in visit.request.POST
    for_all = DaysForm(visit.posted if is_for_all else None, auto_id="all_%s")
    if for_all.is_valid():
        issue_missing_slips(event=visit.event, by=visit.actor, **for_all.cleaned_data)
        return visit.done(gettext("Every table has a slip. Print them, and hand them out."), here)
    form = SlipForm(None if is_for_all else visit.posted, visit.event)
    if form.is_valid():
        with refusals_on(form):
            issue_slip(event=visit.event, by=visit.actor, **form.cleaned_data)
            return visit.done(gettext("The slip is issued."), here)
    usable = visit.event.slips.usable()
    return visit.render(
        "organiser/slips.html",
        form=form,
        for_all=for_all,
        slips=visit.event.slips.filter(revoked_at=None).prefetch_related("tables__stage", "phones"),
        without=Table.objects.in_use(visit.event).exclude(slips__in=usable),
        origins=printable_origins(visit.request) if usable.exists() else [],
        is_reachable=bool(phone_origins(visit.request)),
        stale_addresses=stale_addresses(visit.event, visit.request),
    )


@staff_page(Power.ORGANISE)
def edit_slip(visit: Visit, pk: int) -> HttpResponse:
    slip = visit.event.slips.get(pk=pk)
    form = TablesForm(visit.posted, visit.event, initial={"tables": slip.tables.all()})
    back = visit.url("organiser:slips")
    changes = rests_on.changes(Action.SLIP_CHANGED, Action.SLIP_REVOKED, slip=slip.label)
    if not visit.is_stale(form, changes) and "remove" in visit.request.POST:
        revoke_slip(slip=slip, by=visit.actor)
        return visit.done(gettext("The slip is revoked, and its phones are signed out."), back)
    if form.is_valid():
        assign_slip(slip=slip, by=visit.actor, **form.cleaned_data)
        return visit.done(gettext("The tables are assigned."), back)
    return visit.render(
        "staff/edit.html", form=form, title=slip.label, back=back, remove=_("Revoke")
    )


@staff_page(Power.ORGANISE)
def print_slips(visit: Visit) -> HttpResponse:
    if (address := visit.request.POST.get("address")) in printable_origins(visit.request):
        note_slips_printed(event=visit.event, address=str(address), by=visit.actor)
        return redirect(visit.request.path)
    printed = visit.event.slips.usable().exclude(printed_for="").prefetch_related("tables__stage")
    join = reverse("accounts:join")
    # After the #, a code is never sent in an address, and so is in no log.
    links = [
        (slip, slip.printed_for + join, f"{slip.printed_for}{join}#{slip.code}") for slip in printed
    ]
    return visit.render("organiser/print_slips.html", slips=links)

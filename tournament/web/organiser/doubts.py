"""Control's buttons for hands that are unconfirmed or queried."""

from contextlib import suppress

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from scoring.refusals import ConflictError
from tournament.access import Power
from tournament.changes.confirming import confirm_hand
from tournament.changes.queries import close_query
from tournament.models import HandQuery
from tournament.web.pages.lookups import table_in_format
from tournament.web.pages.staff import StaffRequest, staff_page


class SettleForm(forms.Form):
    """The one button that was pressed. `confirm` has a table, a sheet, a hand and a version."""

    close = forms.UUIDField(required=False)
    confirm = forms.RegexField(r"^\S+ \S+ [0-9]{1,2} [0-9]{1,9}\Z", required=False)


@require_POST
@staff_page(Power.ORGANISE)
def settle(staff: StaffRequest) -> HttpResponse:
    form = SettleForm(staff.posted)
    pressed = form.cleaned_data if form.is_valid() else {}
    if key := pressed.get("close"):
        query = get_object_or_404(HandQuery, key=key, player__event=staff.event)
        close_query(query=query, by=staff.actor)
    elif pressed.get("confirm"):
        name, sheet, number, version = pressed["confirm"].split()
        table = table_in_format(staff.event, name)
        # If the hand has changed meanwhile, it stays in the list with its new result.
        with suppress(ConflictError):
            confirm_hand(
                table=table, sheet=sheet, number=int(number), version=int(version), by=staff.actor
            )
    return redirect(staff.url("organiser:control"))

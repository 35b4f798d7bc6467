"""Entering, correcting and voiding a hand."""

from functools import partial

from django import forms
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from scoring.hands import RivalHandError
from tournament.access import Power
from tournament.changes.hands import record_hand, void_hand
from tournament.models import Table
from tournament.standings.reading import read_names, read_table
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm, confirm_and_make
from tournament.web.pages.forms import SheetReasonForm, refusals_on
from tournament.web.pages.games import pages_of
from tournament.web.pages.staff import StaffRequest, staff_page


class VoidForm(SheetReasonForm):
    replaces = forms.IntegerField(widget=forms.HiddenInput)


@staff_page(Power.REFEREE)
def enter(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    standing, names = read_table(table), read_names(staff.event)
    stored = table.latest_version(number)
    hand_form = pages_of(standing.game).hand_form
    form = hand_form(staff.posted, standing, names, number=number, stored=stored)
    rival = None
    if form.is_valid():
        replaces = form.cleaned_data["replaces"]
        change = partial(
            record_hand,
            table=table,
            number=number,
            result=form.result,
            sheet=form.cleaned_data["sheet"],
            replaces=replaces,
            reason=form.cleaned_data["reason"],
            by=staff.actor,
        )
        message = _("Hand %(number)s is saved.") % {"number": number}
        then = staff.table_url(table.name)
        with refusals_on(form):
            try:
                if replaces and stored and not stored.void:
                    return confirm_and_make(staff, change, message=message, then=then)
                change()
                return staff.done(message, then)
            except RivalHandError as error:
                # Show both. Sending the form again, with a reason, is then a correction.
                rival = error.stored
                form.data = again = staff.request.POST.copy()
                again["replaces"] = str(rival.version)
                raise
    return staff.render(
        "referee/hand.html",
        table=standing,
        number=number,
        form=form,
        rival=rival,
        versions=table.versions(number),
    )


@staff_page(Power.REFEREE)
def void(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    stored = table.latest_version(number)
    if stored is None:
        raise Http404
    return ask_and_confirm(
        staff,
        VoidForm(staff.posted, read_table(table), replaces=stored.version),
        partial(void_hand, table=table, number=number),
        title=_("Void hand %(number)s at %(table)s") % {"number": number, "table": table.name},
        intro=_(
            "For a misdeal, an exposed card or an illegal play noticed late. "
            "The hand is dealt again, under the same number, as if it had not been played."
        ),
        submit=_("Void the hand"),
        back=staff.table_url(table.name),
        message=_("Hand %(number)s is void. Deal it again.") % {"number": number},
        rests_on=rests_on.hand(table, number),
    )

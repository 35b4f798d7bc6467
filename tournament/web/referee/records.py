"""A hand's record: attaching one, or recording the moves."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.cards import PACK
from games.records.schema import MAX_RECORD_BYTES
from scoring.move_logs import can_log_moves
from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.changes.recordings import attach_record
from tournament.files.strict_json import parse_json
from tournament.models import Action, Table
from tournament.standings.recorded import judged_hands_at, players_of_hand
from tournament.web.pages import rests_on
from tournament.web.pages.forms import RecordForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.referee.disputes import settle


class AttachForm(RecordForm):
    sheet = forms.UUIDField(widget=forms.HiddenInput)
    fill_in = forms.BooleanField(
        label=_("Fill in the hand's result from it, if none is entered"),
        required=False,
        initial=True,
    )


@staff_page(Power.REFEREE)
def record(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    # A form is answered as the one that it was, whatever has become of the record since.
    is_settling = "recording" in staff.posted if staff.posted else number in judged_hands_at(table)
    return settle(staff, table, number) if is_settling else _attach(staff, table, number)


def _attach(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    form = AttachForm(staff.posted, staff.request.FILES or None, initial={"sheet": table.sheet_id})
    voided = rests_on.changes(Action.HAND_VOIDED, table=table.name, hand=number)
    if staff.accepts(form, rests_on.sheet(table) | voided):
        with refusals_on(form):
            if form.source.size > MAX_RECORD_BYTES:
                raise InvalidError(gettext("A record is at most 1 MB."))
            attach_record(
                table=table,
                number=number,
                record=parse_json(form.source.read()) or {},
                sheet=form.cleaned_data["sheet"],
                fill_in=form.cleaned_data["fill_in"],
                by=staff.actor,
            )
            return staff.done(gettext("The record is attached."), staff.request.path)
    return staff.render(
        "referee/attach_record.html",
        form=form,
        table=table,
        number=number,
        has_recorder=can_log_moves(staff.event.game),
    )


@staff_page(Power.REFEREE)
def recorder(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    if number in judged_hands_at(table) or not can_log_moves(staff.event.game):
        return redirect(staff.url("referee:record", table.name, number))
    page = {
        "sheet": table.sheet_id,
        "names": players_of_hand(table, number),
        "pack": PACK,
        "table_url": staff.url("api:table", table.name),
        "moves_url": staff.url("api:moves", table.name, number),
        "finish_url": staff.url("api:finish_moves", table.name, number),
        "verdict_url": staff.url("referee:record", table.name, number),
    }
    return staff.render("referee/recorder.html", table=table, number=number, page=page)

"""A hand's record: attaching it, and settling the hand when the two disagree."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.cards import PACK
from games.records.schema import MAX_RECORD_BYTES
from scoring.recordings import JudgedHand
from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.changes.recordings import attach_record, take_recorded_result, uphold_result
from tournament.files.strict_json import parse_json
from tournament.models import Table
from tournament.standings.reading import read_names, read_table
from tournament.standings.recorded import judged_hands_at
from tournament.web.pages.corrections import confirm_and_make
from tournament.web.pages.forms import ReasonField, RecordForm, SheetForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class AttachForm(RecordForm):
    sheet = forms.CharField(widget=forms.HiddenInput)
    fill_in = forms.BooleanField(
        label=_("Fill in the hand's result from it, if none is entered"),
        required=False,
        initial=True,
    )


class SettleForm(SheetForm):
    recording = forms.IntegerField(widget=forms.HiddenInput)
    hand = forms.IntegerField(widget=forms.HiddenInput, required=False)
    reason = ReasonField()


@staff_page(Power.REFEREE)
def record(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    judged = judged_hands_at(table).get(number)
    # A form that was opened before somebody else attached a record must meet that as a rival.
    if judged and "record" not in staff.request.POST:
        return _settle(staff, table, judged)
    return _attach(staff, table, number)


def _attach(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    form = AttachForm(staff.posted, staff.request.FILES or None, initial={"sheet": table.sheet_id})
    if form.is_valid():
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
    return staff.render("referee/attach_record.html", form=form, table=table, number=number)


def _settle(staff: StaffRequest, table: Table, judged: JudgedHand) -> HttpResponse:
    stored = table.latest_version(judged.number)
    versions = {"recording": judged.recording.version, "hand": stored and stored.version}
    standing = read_table(table)
    form = SettleForm(staff.posted, standing, **versions)
    if form.is_valid():
        typed: dict[str, Any] = form.cleaned_data
        about = {"table": table, "number": judged.number, "sheet": typed["sheet"]}
        about |= {"reason": typed["reason"], "by": staff.actor}
        changes: dict[str, Callable[[], object]] = {
            "take": partial(take_recorded_result, replaces=typed["hand"], **about),
            "uphold": partial(uphold_result, version=typed["hand"], **about),
            "withdraw": partial(attach_record, record=None, replaces=typed["recording"], **about),
        }
        if change := changes.get(staff.request.POST.get("decision", "")):
            with refusals_on(form):
                message = gettext("Your decision is saved.")
                return confirm_and_make(staff, change, message=message, then=staff.request.path)
    names = read_names(staff.event)
    players = [names[seat.player_at(judged.number)] for seat in standing.seats]
    liable = judged.verdict.liable and players[judged.verdict.liable - 1]
    return staff.render(
        "referee/record.html", form=form, table=table, judged=judged, players=players, liable=liable
    )


@staff_page(Power.REFEREE)
def recorder(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    if number in judged_hands_at(table):
        return redirect(staff.url("referee:record", table.name, number))
    names = read_names(staff.event)
    page = {
        "sheet": table.sheet_id,
        "names": [names[seat.player_at(number)] for seat in read_table(table).seats],
        "pack": PACK,
        "table_url": staff.url("api:table", table.name),
        "moves_url": staff.url("api:moves", table.name, number),
        "finish_url": staff.url("api:finish_moves", table.name, number),
        "verdict_url": staff.url("referee:record", table.name, number),
    }
    return staff.render("referee/recorder.html", table=table, number=number, page=page)

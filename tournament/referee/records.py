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
from tournament.models import Table
from tournament.pages.corrections import confirm_and_make
from tournament.pages.forms import ReasonField, RecordForm, refusals_on
from tournament.pages.staff import Visit, staff_page
from tournament.referee.forms import SheetForm
from tournament.standings.reading import read_names, read_table
from tournament.standings.recorded import judged_hands_at
from tournament.strict_json import parse_json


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
def record(visit: Visit, table: Table, number: int) -> HttpResponse:
    judged = judged_hands_at(table).get(number)
    # A form that was opened before somebody else attached a record must meet that as a rival.
    if judged and "record" not in visit.request.POST:
        return _settle(visit, table, judged)
    return _attach(visit, table, number)


def _attach(visit: Visit, table: Table, number: int) -> HttpResponse:
    form = AttachForm(visit.posted, visit.request.FILES or None, initial={"sheet": table.sheet_id})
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
                by=visit.actor,
            )
            return visit.done(gettext("The record is attached."), visit.request.path)
    return visit.render("referee/attach_record.html", form=form, table=table, number=number)


def _settle(visit: Visit, table: Table, judged: JudgedHand) -> HttpResponse:
    stored = table.latest_version(judged.number)
    versions = {"recording": judged.recording.version, "hand": stored and stored.version}
    standing = read_table(table)
    form = SettleForm(visit.posted, standing, **versions)
    if form.is_valid():
        typed: dict[str, Any] = form.cleaned_data
        about = {"table": table, "number": judged.number, "sheet": typed["sheet"]}
        about |= {"reason": typed["reason"], "by": visit.actor}
        changes: dict[str, Callable[[], object]] = {
            "take": partial(take_recorded_result, replaces=typed["hand"], **about),
            "uphold": partial(uphold_result, version=typed["hand"], **about),
            "withdraw": partial(attach_record, record=None, replaces=typed["recording"], **about),
        }
        if change := changes.get(visit.request.POST.get("decision", "")):
            with refusals_on(form):
                message = gettext("Your decision is saved.")
                return confirm_and_make(visit, change, message=message, then=visit.request.path)
    names = read_names(visit.event)
    players = [names[seat.player_at(judged.number)] for seat in standing.seats]
    liable = judged.verdict.liable and players[judged.verdict.liable - 1]
    return visit.render(
        "referee/record.html", form=form, table=table, judged=judged, players=players, liable=liable
    )


@staff_page(Power.REFEREE)
def recorder(visit: Visit, table: Table, number: int) -> HttpResponse:
    if number in judged_hands_at(table):
        return redirect(visit.url("referee:record", table.name, number))
    names = read_names(visit.event)
    page = {
        "sheet": table.sheet_id,
        "names": [names[seat.player_at(number)] for seat in read_table(table).seats],
        "pack": PACK,
        "table_url": visit.url("api:table", table.name),
        "moves_url": visit.url("api:moves", table.name, number),
        "finish_url": visit.url("api:finish_moves", table.name, number),
        "verdict_url": visit.url("referee:record", table.name, number),
    }
    return visit.render("referee/recorder.html", table=table, number=number, page=page)

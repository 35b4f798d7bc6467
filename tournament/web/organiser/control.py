"""Where the event stands, and who is asking for the organiser."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tournament.access import Power
from tournament.caching.heartbeats import Heartbeat, heartbeats_at
from tournament.changes.calls import answer_call
from tournament.changes.slips import decide_on_phone
from tournament.models import Call, Phone, Table
from tournament.rules import MOST_TABLES
from tournament.standings.attendance import find_mismatches
from tournament.standings.berths import berths_won, list_berths, seats_taken
from tournament.standings.next_step import awaited_stage, next_step
from tournament.standings.on_phones import PlayState, phone_states
from tournament.standings.reading import read_names, read_standings
from tournament.standings.recorded import open_disputes
from tournament.standings.staffing import referees_by_table
from tournament.standings.values import StageStanding, Standings, TableStanding
from tournament.web.organiser.rounds import format_summary, pick_round
from tournament.web.organiser.schedule import sitting_context
from tournament.web.pages.network import stale_addresses
from tournament.web.pages.staff import StaffRequest, staff_page

MOST_TABLES_IN_FULL = 12
"""A larger stage is shown as a tile for each table, unless the organiser asks for more."""


class Row(NamedTuple):
    table: TableStanding
    referees: list[str]
    beats: list[Heartbeat]
    seatless: list[int]
    unsent: int
    on_phones: PlayState | None = None


@staff_page(Power.ORGANISE)
def control(staff: StaffRequest) -> HttpResponse:
    standings = read_standings(staff.event)
    rounds = pick_round(staff.request, standings, _usual_round(standings))
    to_come = [stage for stage in standings.knock_out if not stage.tables]
    seated = [stage for stage in reversed(standings.knock_out) if stage.tables]
    stages = [*seated, *filter(None, [rounds.chosen]), *to_come]
    referees = referees_by_table(staff.event)
    seatless = _qualifiers_without_a_seat(standings)
    heard = heartbeats_at(Table.objects.in_use(staff.event))
    phones = phone_states(staff.event, standings.tables.values())

    def row(table: TableStanding) -> Row:
        beats = heard.get(table.name, [])
        unsent = sum(beat.unsent for beat in beats)
        if state := phones.get(table.name):
            # Its referee is at the card table, so a pad that has gone quiet means nothing.
            beats = [beat for beat in beats if beat.unsent]
        return Row(table, sorted(referees[table.name]), beats, seatless[table.name], unsent, state)

    return staff.render(
        "organiser/control.html",
        conflicts=[(table, beat) for table in heard for beat in heard[table] if beat.refused],
        calls=Call.objects.open_in(staff.event),
        waiting=Phone.objects.waiting_in(staff.event),
        stale_addresses=stale_addresses(staff.event, staff.request),
        standings=standings,
        names=read_names(staff.event),
        step=next_step(staff.event, standings),
        format=format_summary(staff.event, standings),
        mismatches=find_mismatches(staff.event, standings),
        rounds=rounds,
        stages=[(stage, list(map(row, stage.tables))) for stage in stages],
        most_in_full=MOST_TABLES if "full" in staff.request.GET else MOST_TABLES_IN_FULL,
        disputes=open_disputes(staff.event, standings),
        publications=staff.event.publications.defer("snapshot").reverse(),
        **sitting_context(staff, standings),
    )


def _usual_round(standings: Standings) -> StageStanding | None:
    """None once the rounds have given way to a knock-out stage."""
    stage = awaited_stage(standings)
    return stage if stage and stage.is_round else None


def _qualifiers_without_a_seat(standings: Standings) -> defaultdict[str, list[int]]:
    """By table, the seats whose player is not in the next stage, for want of seats."""
    seatless = defaultdict(list)
    for previous, stage in pairwise(stage for stage in standings.knock_out if stage.tables):
        short = berths_won(previous) - seats_taken(stage)
        seated = {each.player for seat in stage.seats() for each in seat.occupants}
        for berth in list_berths(previous):
            if berth.entrant in short and berth.player not in seated:
                seatless[berth.table].append(berth.seat)
    return seatless


class RequestForm(forms.Form):
    """The one button that was pressed."""

    answer = forms.UUIDField(required=False)
    approve = forms.IntegerField(required=False)
    refuse = forms.IntegerField(required=False)


@require_POST
@staff_page(Power.ORGANISE)
def answer_request(staff: StaffRequest) -> HttpResponse:
    form = RequestForm(staff.posted)
    pressed = form.cleaned_data if form.is_valid() else {}
    if key := pressed.get("answer"):
        call = get_object_or_404(Call, key=key, table__stage__event=staff.event)
        answer_call(call=call, by=staff.actor)
    elif pk := pressed.get("approve") or pressed.get("refuse"):
        phone = get_object_or_404(Phone, pk=pk, slip__event=staff.event)
        decide_on_phone(phone=phone, approve=bool(pressed["approve"]), by=staff.actor)
    return redirect(
        staff.url("organiser:slips" if "from_slips" in staff.posted else "organiser:control")
    )

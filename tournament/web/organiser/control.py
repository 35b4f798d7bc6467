"""Where the event stands, and who is asking for the organiser."""

from collections import defaultdict
from itertools import pairwise

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tournament.access import Power
from tournament.caching.heartbeats import heartbeats_at
from tournament.changes.calls import answer_call
from tournament.changes.slips import decide_on_phone
from tournament.models import Call, Phone, PhoneState, Role, Table
from tournament.standings.berths import berths_won, list_berths, seats_taken
from tournament.standings.capacity import capacity_warnings
from tournament.standings.next_step import next_step
from tournament.standings.reading import read_names, read_standings
from tournament.standings.recorded import open_disputes
from tournament.standings.values import Standings
from tournament.web.pages.network import stale_addresses
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.ORGANISE)
def control(staff: StaffRequest) -> HttpResponse:
    standings = read_standings(staff.event)
    referees = defaultdict(set)
    officials = staff.event.officials.filter(role=Role.REFEREE).select_related("user")
    for official in officials.prefetch_related("tables__stage"):
        for table in official.tables.all():
            referees[table.name].add(official.user.username)
    for slip in staff.event.slips.usable().prefetch_related("tables__stage", "phones"):
        holders = [phone.name for phone in slip.phones.all() if phone.state == PhoneState.APPROVED]
        for table in slip.tables.all():
            referees[table.name].update(holders or [slip.label])
    to_come = [stage for stage in standings.stages if not stage.tables]
    seatless = _qualifiers_without_a_seat(standings)
    heard = heartbeats_at(Table.objects.in_use(staff.event))
    return staff.render(
        "organiser/control.html",
        conflicts=[(table, beat) for table in heard for beat in heard[table] if beat.refused],
        calls=Call.objects.open_in(staff.event),
        waiting=Phone.objects.waiting_in(staff.event),
        stale_addresses=stale_addresses(staff.event, staff.request),
        standings=standings,
        names=read_names(staff.event),
        step=next_step(staff.event, standings),
        warnings=capacity_warnings(standings),
        stages=[
            (
                stage,
                [
                    (
                        table,
                        sorted(referees[table.name]),
                        heard.get(table.name),
                        seatless[table.name],
                    )
                    for table in stage.tables
                ],
            )
            for stage in [*reversed(standings.seated_stages), *to_come]
        ],
        disputes=open_disputes(staff.event, standings),
        publications=staff.event.publications.defer("snapshot").reverse(),
    )


def _qualifiers_without_a_seat(standings: Standings) -> defaultdict[str, list[int]]:
    """By table, the seats whose player is not in the next stage, where their team is short."""
    seatless = defaultdict(list)
    for previous, stage in pairwise(standings.seated_stages):
        short = berths_won(previous) - seats_taken(stage)
        seated = {each.player for seat in stage.seats() for each in seat.occupants}
        for berth in list_berths(previous):
            if berth.team in short and berth.player not in seated:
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

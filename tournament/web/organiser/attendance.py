"""Who plays in a round: sitting one out, withdrawing, and coming back."""

from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.check_in import check_in
from tournament.models import Player, Stage
from tournament.models.names import name_key
from tournament.standings.attendance import coming_round, find_mismatches, places_in
from tournament.standings.presence import those_present
from tournament.standings.reading import read_standings
from tournament.web.organiser.rounds import pick_round
from tournament.web.pages.corrections import confirm_and_make
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

BUTTONS = ("sit_out", "sit_in", "withdraw", "bring_back", "arrived")


class AttendanceForm(forms.Form):
    """The round that was on the screen, and the one button that was pressed, with its player."""

    stage = forms.SlugField(widget=forms.HiddenInput)

    def __init__(self, data: Any, stage: str) -> None:
        super().__init__(data, initial={"stage": stage})
        self.fields |= {name: forms.IntegerField(required=False) for name in BUTTONS}


class Row(NamedTuple):
    player: Player
    is_present: bool
    sits_out: bool
    table: str | None
    """Empty for a bye, and None for somebody who is not in the round's seating."""


@staff_page(Power.ORGANISE)
def attendance(staff: StaffRequest) -> HttpResponse:
    event = staff.event
    if not event.round_count:
        return redirect(staff.url("organiser:check_in"))
    standings = read_standings(event)
    usual = coming_round(standings) or standings.round_stages[-1]
    rounds = pick_round(staff.request, standings, usual)
    stage = rounds.chosen or usual
    form = AttendanceForm(staff.posted, stage.key)
    if form.is_valid() and (button := next(filter(form.cleaned_data.get, BUTTONS), None)):
        player = get_object_or_404(event.players, pk=form.cleaned_data[button])
        seen = get_object_or_404(event.stages, key=form.cleaned_data["stage"])
        with refusals_on(form):
            return confirm_and_make(
                staff,
                partial(_press, staff, button, player, seen),
                message=_message(button, player, seen),
                then=staff.request.get_full_path(),
            )

    roster = list(event.players.select_related("team"))
    present, places = set(those_present(roster)), places_in(stage)
    away = set(event.players.filter(absences__stage__key=stage.key))
    rows = [
        Row(player, player in present, player in away, places.get(player.pk))
        for player in those_sought(staff.request, roster)
        if not player.is_stand_in
    ]
    return staff.render(
        "organiser/attendance.html",
        form=form,
        stage=stage,
        rounds=rounds,
        has_ended=bool(stage.tables) and all(table.complete for table in stage.tables),
        following=next((each for each in standings.knock_out if each.tables), None),
        rows=sorted(rows, key=lambda row: row.is_present and not row.sits_out),
        mismatches=find_mismatches(event, standings),
    )


def _press(staff: StaffRequest, button: str, player: Player, stage: Stage) -> None:
    if button in ("sit_out", "sit_in"):
        sit_out(player=player, stage=stage, absent=button == "sit_out", by=staff.actor)
    elif button == "arrived":
        check_in(event=staff.event, players=[player.pk], by=staff.actor)
    else:
        withdraw_player(player=player, withdrawn=button == "withdraw", by=staff.actor)


def _message(button: str, player: Player, stage: Stage) -> str:
    return {
        "sit_out": _("%(stage)s: %(name)s sits it out."),
        "sit_in": _("%(stage)s: %(name)s plays after all."),
        "withdraw": _("%(name)s has withdrawn, and keeps the results so far."),
        "bring_back": _("%(name)s is back."),
        "arrived": _("%(name)s is checked in."),
    }[button] % {"name": player, "stage": stage}


def those_sought(request: HttpRequest, roster: list[Player]) -> list[Player]:
    """Whoever has the search box's text in their name or tag, or as their number."""
    text = name_key(request.GET.get("q", "")).removeprefix("#")
    return [each for each in roster if text in name_key(str(each)) or text == str(each.number)]

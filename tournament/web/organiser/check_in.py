"""The door: who has come, and what that means for the first stage's seats."""

from collections import defaultdict
from dataclasses import dataclass

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from tournament.access import Power
from tournament.changes.check_in import check_in, playing_unchecked
from tournament.models import Event, Player, Stage, Team
from tournament.standings.capacity import share_of_seats, teams_left_out
from tournament.web.organiser.attendance import those_sought
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


@dataclass(frozen=True)
class Squad:
    team: Team | None
    players: list[Player]
    seats: int
    is_of_individuals: bool = False

    @property
    def present(self) -> int:
        return sum(player.checked_in for player in self.players)

    @property
    def reserves(self) -> int:
        return max(self.present - self.seats, 0)

    @property
    def short_by(self) -> int:
        return max(self.seats - self.present, 0)


class DoorForm(forms.Form):
    """The one button that was pressed."""

    arrived = forms.IntegerField(required=False)
    absent = forms.IntegerField(required=False)
    team = forms.IntegerField(required=False)
    everybody = forms.BooleanField(required=False)
    nobody = forms.BooleanField(required=False)

    def those_meant(self, roster: list[Player]) -> list[int]:
        pressed = self.cleaned_data
        if one := pressed["arrived"] or pressed["absent"]:
            return [one]
        return [
            each.pk
            for each in roster
            if pressed["nobody"]
            or (pressed["everybody"] and each.individual)
            or (each.team_id and each.team_id == pressed["team"])
        ]


@staff_page(Power.ORGANISE)
def door(staff: StaffRequest) -> HttpResponse:
    roster = list(staff.event.players.all())
    form = DoorForm(staff.posted)
    if form.is_valid():
        present = not (form.cleaned_data["absent"] or form.cleaned_data["nobody"])
        with refusals_on(form):
            meant = form.those_meant(roster) + (playing_unchecked(staff.event) if present else [])
            check_in(event=staff.event, players=meant, present=present, by=staff.actor)
        return redirect(staff.request.get_full_path())

    stages = [stage for stage in staff.event.stages.all() if stage.is_in_format]
    first = stages[0]
    squads = _squads(staff.event, roster, first)
    stand_ins = [player for player in roster if player.is_stand_in]
    return staff.render(
        "organiser/check_in.html",
        squads=[*squads, Squad(None, stand_ins, 0)] if stand_ins else squads,
        has_begun=any(squad.present for squad in squads),
        first=first,
        coming=next((each for each in stages if each.is_round and not each.is_seated), first),
        sought=set(those_sought(staff.request, roster)),
    )


def _squads(event: Event, roster: list[Player], first: Stage) -> list[Squad]:
    if event.individuals:
        return [Squad(None, [each for each in roster if each.individual], 0, True)]
    teams = list(event.teams.all())
    seats = share_of_seats(len(teams), first.table_count, event.game)
    left_out = teams_left_out(teams, first.table_count, event.game)
    by_team = defaultdict(list)
    for player in roster:
        by_team[player.team_id].append(player)
    return [Squad(team, by_team[team.pk], 0 if team in left_out else seats) for team in teams]

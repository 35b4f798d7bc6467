"""The door: who has come, and what that means for each team's seats."""

from collections import defaultdict
from dataclasses import dataclass

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from tournament.access import Power
from tournament.changes.check_in import check_in
from tournament.models import Player, Team
from tournament.standings.capacity import share_of_seats, teams_left_out
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


@dataclass(frozen=True)
class Squad:
    team: Team | None
    players: list[Player]
    seats: int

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


@staff_page(Power.ORGANISE)
def door(staff: StaffRequest) -> HttpResponse:
    roster = list(staff.event.players.all())
    form = DoorForm(staff.posted)
    if form.is_valid():
        pressed = form.cleaned_data
        one = pressed["arrived"] or pressed["absent"]
        team = [each.pk for each in roster if each.team_id and each.team_id == pressed["team"]]
        with refusals_on(form):
            check_in(
                event=staff.event,
                players=[one] if one else team,
                present=not pressed["absent"],
                by=staff.actor,
            )
        return redirect(staff.request.path)

    teams = list(staff.event.teams.all())
    first = staff.event.stages.exclude(table_count=0)[0]
    seats = share_of_seats(len(teams), first.table_count, staff.event.game)
    left_out = teams_left_out(teams, first.table_count, staff.event.game)
    by_team = defaultdict(list)
    for player in roster:
        by_team[player.team_id].append(player)
    squads = [Squad(team, by_team[team.pk], 0 if team in left_out else seats) for team in teams]
    return staff.render(
        "organiser/check_in.html",
        squads=[*squads, Squad(None, by_team[None], 0)] if by_team[None] else squads,
        has_begun=any(squad.present for squad in squads),
        first=first,
    )

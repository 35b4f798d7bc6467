"""How a stage's seats go round: each team's share of the first, and berths beyond a later one's."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from django.utils.translation import gettext as _

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from games.translation import show_list
from tournament.standings.values import StageStanding, Standings, TeamTag

T = TypeVar("T")


def share_of_seats(team_count: int, table_count: int, game: AnyGame = DEFAULT_GAME) -> int:
    """How many seats each team is offered in the first stage, while seats last."""
    return max(1, table_count * len(game.seats) // team_count)


def teams_left_out(teams: Sequence[T], table_count: int, game: AnyGame) -> Sequence[T]:
    """Of `teams` in the event's order, those that come after the first stage's last seat."""
    return teams[table_count * len(game.seats) :]


def capacity_warnings(standings: Standings) -> list[str]:
    """Where the format has too few seats, or the first stage shares them out unevenly."""
    first = standings.stages[0]
    teams = sorted((each.team for each in standings.teams), key=lambda team: team.position)
    warnings = [] if first.is_round else list(_of_the_first(first, teams))
    players = len(standings.players)
    if not (first.is_round or first.tables) and players > first.seat_count:
        warning = _(
            "%(stage)s: %(players)s players, but only %(seats)s seats. Give it more tables."
        )
        figures = {"players": players, "seats": first.seat_count}
        warnings.append(warning % {"stage": first.label, **figures})
    for previous, stage in pairwise(standings.stages):
        berths, seats = _berths_on_offer(previous), stage.seat_count
        if berths > seats and not stage.tables and not stage.is_round:
            warning = _(
                "%(stage)s: %(berths)s berths, but only %(seats)s seats. Change the format, "
                "or choose which berths are given up when you seat this stage."
            )
            warnings.append(warning % {"stage": stage.label, "berths": berths, "seats": seats})
    return warnings


def _of_the_first(stage: StageStanding, teams: Sequence[TeamTag]) -> Iterator[str]:
    if not stage.tables and (left_out := teams_left_out(teams, stage.table_count, stage.game)):
        warning = _("%(stage)s: more teams than seats, so none is offered to %(teams)s.")
        names = show_list(team.name for team in left_out)
        yield warning % {"stage": stage.label, "teams": names}
    for team in teams:
        share = share_of_seats(len(teams), stage.table_count, stage.game)
        if (seats := stage.seats_by_team.get(team, 0)) > share:
            warning = _("%(stage)s: %(team)s has %(seats)s seats, and its share is %(share)s.")
            figures = {"team": team.name, "seats": seats, "share": share}
            yield warning % {"stage": stage.label, **figures}


def _berths_on_offer(stage: StageStanding) -> int:
    if stage.is_round:
        return stage.cut.size if stage.cut else 0
    if not stage.tables:
        return stage.table_count * stage.advance
    entered = (sum(bool(seat.entrant) for seat in table.seats) for table in stage.tables)
    return sum(min(players, stage.advance) for players in entered)

"""The way of a team or a player through the event, stage by stage, and the reasons for its end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournament.standings.explanations import explain_team
from tournament.standings.ladder import list_lines
from tournament.standings.player_reasons import explain_players
from tournament.standings.public import PublicView
from tournament.standings.ranking_reasons import explain_bye, explain_rank, explain_round
from tournament.standings.values import (
    Entrant,
    PlayerTag,
    RankedPlayer,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
    TeamTag,
)
from tournament.web.hall.shared import Context, standings_page

MOST_ROUNDS_DRAWN = 12
"""Earlier rounds keep their reasons, and leave their sheets a tap away."""


class Leg(NamedTuple):
    stage: StageStanding
    tables: list[TableStanding]
    berths: int
    reasons: Sequence[str] = ()
    is_drawn: bool = True


@require_safe
def team(request: HttpRequest, slug: str, pk: int, number: int | None = None) -> HttpResponse:
    """Its rounds are its players' lines in the ranking."""

    def context(view: PublicView) -> Context:
        standings = view.standings
        shown = next((each for each in standings.teams if each.team.id == pk), None)
        if shown is None:
            raise Http404
        own = [line for line in list_lines(standings) if line.row.team == shown.team]
        return {
            "title": shown.team.name,
            "team": shown.team,
            "standing": shown,
            "reasons": explain_team(shown, standings),
            "lines": [line._replace(is_above_the_cut=False) for line in own],
            "legs": path_of(shown.team, standings),
        }

    return standings_page(request, slug, number, "path", context, which=f"team-{pk}")


@require_safe
def player(request: HttpRequest, slug: str, pk: int, number: int | None = None) -> HttpResponse:
    def context(view: PublicView) -> Context:
        standings = view.standings
        row = next((each for each in standings.ranking if each.player == pk), None)
        standing = next((each for each in standings.players if each.player == pk), None)
        legs = _legs_of(pk, row, standings)
        if pk not in view.names or not (row or standing or legs):
            raise Http404
        return {
            "title": view.names[pk],
            "player": pk,
            "side": row.team if row else _latest_team(pk, legs),
            "row": row,
            "rank_reasons": row and explain_rank(row, standings, view.names),
            "standing": standing,
            "reasons": explain_players(standings).get(pk),
            "legs": legs,
        }

    return standings_page(request, slug, number, "path", context, which=f"player-{pk}")


def path_of(team: TeamTag, standings: Standings) -> list[Leg]:
    """The seated stages after any rounds, the latest first."""
    return [
        _leg(stage, team, lambda seat: seat.occupants[0].team == team)
        for stage in reversed(standings.knock_out)
        if stage.tables
    ]


def _latest_team(player: int, legs: list[Leg]) -> TeamTag | None:
    seats = (seat for leg in legs for table in leg.tables for seat in table.seats)
    return next(
        (who.team for seat in seats for who in seat.occupants if who.player == player), None
    )


def _leg(stage: StageStanding, entrant: Entrant, is_own: Callable[[SeatStanding], bool]) -> Leg:
    tables = [table for table in stage.tables if any(map(is_own, table.seats))]
    return Leg(stage, tables, stage.berths_by_team.get(entrant, 0))


def _legs_of(player: int, row: RankedPlayer | None, standings: Standings) -> list[Leg]:
    """The latest stage first, as on the board. One who is ranked has every seated round."""

    def is_own(seat: SeatStanding) -> bool:
        return any(each.player == player for each in seat.occupants)

    legs = [_leg(stage, PlayerTag(player), is_own) for stage in standings.stages]
    if row and standings.rounds:
        results = {each.round: each for each in row.results}
        for index, leg in enumerate(legs[: standings.rounds.count]):
            result = results.get(index + 1)
            if result and result.table:
                reasons = explain_round(result, leg.tables[0], standings.rounds)
            elif result:
                reasons = [explain_bye(standings.rounds, leg.stage.game)]
            elif leg.tables:
                reasons = [_("A substitute or a stand-in gets nothing from a table.")]
            else:
                reasons = [_("A missed round gives nothing.")] if leg.stage.tables else []
            legs[index] = leg._replace(reasons=reasons)
    shown = [leg for leg in reversed(legs) if leg.tables or leg.reasons]
    return [leg._replace(is_drawn=n < MOST_ROUNDS_DRAWN) for n, leg in enumerate(shown)]

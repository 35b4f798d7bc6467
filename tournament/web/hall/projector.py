"""The projector: the event as slides that turn by themselves."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from itertools import groupby
from typing import NamedTuple, TypeVar

import segno
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.standings.berths import berths_won
from tournament.standings.public import PublicView
from tournament.standings.teams import by_place, finalists_of
from tournament.standings.values import Entrant, StageStanding, TeamStanding
from tournament.web.hall.shared import Context, publication_state, shared_page
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.network import likeliest_origin, phone_origins

# The most on a slide. The browser splits one further if long names or many hands need it.
TABLES_ON_A_SLIDE = 4
TEAMS_ON_A_SLIDE = 10
TEAMS_ON_A_STEP = 4
STEPS = 4

Item = TypeVar("Item")


class Column(NamedTuple):
    """A stage in the bracket. One with too many tables to draw has slides of its berths."""

    stage: StageStanding
    is_drawn: bool
    to_be_seated: list[str]
    berths: list[tuple[Entrant, int]]


class Step(NamedTuple):
    """A place on the podium: how many teams hold it, and each with its finalists if they fit."""

    place: int
    team_count: int
    winners: list[tuple[TeamStanding, list[str]]]


@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    def context(view: PublicView) -> Context:
        standings = view.standings
        bracket = list(map(_column, standings.stages))
        podium = _podium(view)
        all_on_podium = sum(len(step.winners) for step in podium) == len(standings.teams)
        listed = by_place(standings.teams) if standings.finished and not all_on_podium else []
        return {
            "table_slides": [
                (stage, tables)
                for stage in reversed(standings.seated_stages)
                for tables in _in_groups(stage.tables, TABLES_ON_A_SLIDE)
            ],
            "bracket": bracket,
            "berth_slides": [
                (column.stage, berths)
                for column in bracket
                if not column.is_drawn
                for berths in _in_groups(column.berths, TEAMS_ON_A_SLIDE)
            ],
            "team_slides": _in_groups(listed, TEAMS_ON_A_SLIDE),
            "podium": podium,
            **publication_state(view),
        }

    return shared_page(request, visible_event(slug, request), "projector", context)


@never_cache
@require_safe
def board_code(request: HttpRequest, slug: str) -> HttpResponse:
    """Apart from the cached page, since the laptop's address can change with no new revision."""
    event = visible_event(slug, request)
    if not phone_origins(request):
        # A phone that scanned this machine's own name for itself would find nothing there.
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    origin = likeliest_origin(event, request)
    code = segno.make(origin + event.get_absolute_url(), error="l", micro=False)
    context = {"code": code.svg_inline(omitsize=True, border=3), "host": origin.partition("//")[2]}
    return HttpResponse(render_to_string("hall/code.svg", context), content_type="image/svg+xml")


def _in_groups(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _column(stage: StageStanding) -> Column:
    numbers = range(len(stage.tables) + 1, stage.table_count + 1)
    return Column(
        stage,
        is_drawn=stage.table_count <= TABLES_ON_A_SLIDE,
        to_be_seated=list(map(stage.table_name, numbers)),
        berths=berths_won(stage).most_common(),
    )


def _podium(view: PublicView) -> list[Step]:
    def step(place: int, teams: list[TeamStanding]) -> Step:
        winners = [
            (each, [view.names[player] for player in finalists_of(each.team, view.standings)])
            for each in teams
        ]
        return Step(place, len(teams), winners if len(teams) <= TEAMS_ON_A_STEP else [])

    places = groupby(by_place(view.standings.teams), lambda team: team.place)
    return [step(place, list(teams)) for place, teams in places if place and place <= STEPS]

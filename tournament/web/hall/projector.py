"""The projector: the event as slides that turn by themselves."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

import segno
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.standings.berths import berths_won
from tournament.standings.public import PublicView
from tournament.standings.values import StageStanding, Standings, TeamStanding, TeamTag
from tournament.web.hall.shared import Context, publication_state, shared_page
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.network import likeliest_origin

# What fits a slide at 1024 by 768, and can be read from the back of a hall.
TABLES_ON_A_SLIDE = 4
TEAMS_ON_A_SLIDE = 8
TEAMS_ON_A_STEP = 4
STEPS = 4

Item = TypeVar("Item")


class Column(NamedTuple):
    """A stage in the bracket. One with too many tables to draw shows only its berths."""

    stage: StageStanding
    is_drawn: bool
    to_be_seated: list[str]
    berths: list[tuple[TeamTag, int]]


@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    def context(view: PublicView) -> Context:
        standings = view.standings
        is_crowded = len(standings.teams) > STEPS
        return {
            "table_slides": [
                (stage, tables)
                for stage in reversed(standings.seated_stages)
                for tables in _in_groups(stage.tables, TABLES_ON_A_SLIDE)
            ],
            "bracket": list(map(_column, standings.stages)),
            "team_slides": _in_groups(standings.teams, TEAMS_ON_A_SLIDE)
            if standings.finished and is_crowded
            else [],
            "podium": _podium(standings),
            **publication_state(view),
        }

    return shared_page(request, visible_event(slug, request), "projector", context)


@never_cache
@require_safe
def board_code(request: HttpRequest, slug: str) -> HttpResponse:
    """Apart from the cached page, since the laptop's address can change with no new revision."""
    event = visible_event(slug, request)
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
        to_be_seated=list(map(stage.kind.table_name, numbers)),
        berths=berths_won(stage).most_common(TEAMS_ON_A_SLIDE),
    )


def _podium(standings: Standings) -> list[tuple[int, list[TeamStanding], int]]:
    """Each step's place, its teams, and how many more share it than there is room for."""
    placed = sorted((team for team in standings.teams if team.place), key=lambda t: t.place or 0)
    steps = [(place or 0, list(teams)) for place, teams in groupby(placed, lambda t: t.place)]
    return [
        (place, teams[:TEAMS_ON_A_STEP], len(teams[TEAMS_ON_A_STEP:]))
        for place, teams in steps
        if place <= STEPS
    ]

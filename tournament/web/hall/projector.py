"""The projector: the event as slides that turn by themselves."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.standings.berths import berths_won
from tournament.standings.ladder import extract, list_lines
from tournament.standings.place_lists import Placed
from tournament.standings.prospects import has_counted
from tournament.standings.public import PublicView
from tournament.standings.schedule import current_sitting
from tournament.standings.teams import by_place, finalists_of, running_places
from tournament.standings.values import (
    Entrant,
    PlayerStanding,
    StageStanding,
    Standings,
    TeamStanding,
)
from tournament.standings.whereabouts import list_whereabouts, stage_in_play
from tournament.web.hall.shared import Context, publication_state, shared_page
from tournament.web.pages.codes import code_response
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.network import likeliest_origin

# The most on a slide. The browser splits one further if long names or many hands need it.
TABLES_ON_A_SLIDE = 4
TEAMS_ON_A_SLIDE = 10
TEAMS_ON_A_STEP = 4
PLAYERS_ON_A_STEP = 8
STEPS = 4
LINES_ON_A_SLIDE = 16
NAMES_ON_A_SLIDE = 40
TILES_ON_A_SLIDE = 64
SITTINGS_ON_A_SLIDE = 8
PLACES_LISTED = 10
MOST_TABLES_OF_A_ROUND = 12

Item = TypeVar("Item")


class Column(NamedTuple):
    """A stage in the bracket. One with too many tables to draw has slides of its berths."""

    stage: StageStanding
    is_drawn: bool
    to_be_seated: list[str]
    berths: list[tuple[Entrant, int]]


class Step(NamedTuple):
    """A place on the podium: how many hold it, and if they fit each with a team's players."""

    place: int
    holders: int
    winners: list[tuple[TeamStanding | PlayerStanding, list[str]]]


@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    def context(view: PublicView) -> Context:
        slides = _round_slides(view) | _stage_slides(view) | _schedule_slide(view)
        return slides | publication_state(view)

    return shared_page(request, visible_event(slug, request), "projector", context)


def _schedule_slide(view: PublicView) -> Context:
    standings = view.standings
    in_play = stage_in_play(standings)
    left = [each for each in view.schedule if not in_play or each.position >= in_play.position]
    return {
        "sitting": current_sitting(view.schedule, standings),
        "upcoming": [] if standings.finished else left[:SITTINGS_ON_A_SLIDE],
    }


def _round_slides(view: PublicView) -> Context:
    """Where to sit while a table has yet to begin, how the round is going, and the ranking."""
    standings, stage = view.standings, stage_in_play(view.standings)
    if stage is None or not (standings.rounds or standings.individuals):
        return {}
    needs_a_list = stage.is_round or len(stage.tables) > TABLES_ON_A_SLIDE
    is_gathering = any(not (table.results or table.complete) for table in stage.tables)
    people = list_whereabouts(stage, view.names) if needs_a_list and is_gathering else []
    lines = list_lines(standings) if has_counted(standings) else []
    is_summed_up = _is_summed_up(stage) and not standings.finished
    teams = (
        running_places(standings) if lines and not (standings.final or standings.finished) else []
    )
    return {
        "in_play": stage,
        "name_slides": _in_groups(people, NAMES_ON_A_SLIDE),
        "progress_slides": _in_groups(stage.tables if is_summed_up else [], TILES_ON_A_SLIDE),
        # Once a later stage has begun, the screen is for that stage.
        "ranking_slides": _in_groups(lines if stage.is_round else extract(lines), LINES_ON_A_SLIDE),
        "running_slides": _in_groups([Placed(*each) for each in teams], TEAMS_ON_A_SLIDE),
    }


def _is_summed_up(stage: StageStanding) -> bool:
    """A large round would take minutes to show hand by hand, so one slide says how it is going."""
    return stage.is_round and len(stage.tables) > MOST_TABLES_OF_A_ROUND


def _stage_slides(view: PublicView) -> Context:
    standings = view.standings
    in_play = stage_in_play(standings)
    stages = [in_play] if in_play and in_play.is_round else reversed(standings.knock_out)
    awaits_the_cut = in_play and in_play.is_round and not standings.rounds_are_over
    bracket = [] if awaits_the_cut else list(map(_column, standings.knock_out))
    placed = _placed(standings)
    podium = _podium(placed, view)
    all_on_podium = sum(len(step.winners) for step in podium) == len(placed)
    return {
        "table_slides": [
            (stage, tables)
            for stage in stages
            if not _is_summed_up(stage)
            for tables in _in_groups(stage.tables, TABLES_ON_A_SLIDE)
        ],
        "bracket": bracket,
        "berth_slides": [
            (column.stage, berths)
            for column in bracket
            if not column.is_drawn
            for berths in _in_groups(column.berths, TEAMS_ON_A_SLIDE)
        ],
        "team_slides": _in_groups([] if all_on_podium else placed, TEAMS_ON_A_SLIDE),
        "podium": podium,
    }


@never_cache
@require_safe
def board_code(request: HttpRequest, slug: str) -> HttpResponse:
    """Apart from the cached page, since the laptop's address can change with no new revision."""
    event = visible_event(slug, request)
    return code_response(request, likeliest_origin(event, request), event.get_absolute_url())


def _in_groups(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    """As few as hold `size` at most, and about equal, so that the last is not one name alone."""
    even = ceil(len(items) / ceil(len(items) / size)) if items else size
    return (items[start : start + even] for start in range(0, len(items), even))


def _column(stage: StageStanding) -> Column:
    numbers = range(len(stage.tables) + 1, stage.table_count + 1)
    return Column(
        stage,
        is_drawn=stage.table_count <= TABLES_ON_A_SLIDE,
        to_be_seated=list(map(stage.table_name, numbers)),
        berths=berths_won(stage).most_common(),
    )


def _placed(standings: Standings) -> Sequence[TeamStanding | PlayerStanding]:
    """Every team, but only the leading individuals."""
    if not standings.finished:
        return []
    leading = [each for each in standings.players if each.place and each.place <= PLACES_LISTED]
    return leading or by_place(standings.teams)


def _podium(placed: Sequence[TeamStanding | PlayerStanding], view: PublicView) -> list[Step]:
    def players_of(each: TeamStanding | PlayerStanding) -> list[str]:
        if isinstance(each, PlayerStanding):
            return []
        players = each.scorers[:PLAYERS_ON_A_STEP] or finalists_of(each.team, view.standings)
        return [view.names[player] for player in players]

    def step(place: int, level: list[TeamStanding | PlayerStanding]) -> Step:
        fitting = level if len(level) <= TEAMS_ON_A_STEP else []
        return Step(place, len(level), [(each, players_of(each)) for each in fitting])

    places = groupby(placed, lambda each: each.place)
    return [step(place, list(level)) for place, level in places if place and place <= STEPS]

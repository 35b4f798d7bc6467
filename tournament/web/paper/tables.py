"""What is printed before a stage: who sits where, table cards and score sheets.

In an address, `rounds` in place of a stage's key means all the rounds that are seated.
"""

from collections.abc import Sequence
from typing import TypeVar

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.standings.public import PublicView
from tournament.standings.reading import read_names, read_standings
from tournament.standings.values import SeatStanding, StageStanding, Standings
from tournament.standings.whereabouts import list_itineraries
from tournament.web.pages.games import pages_of
from tournament.web.pages.network import likeliest_origin, phone_origins, printable_origins
from tournament.web.pages.staff import StaffRequest, staff_page

ALL_ROUNDS = "rounds"
TABLES_ON_A_PAGE = 4
ROUNDS_ON_A_PAGE = 6

Item = TypeVar("Item")


@staff_page(Power.ORGANISE)
def seating_plan(staff: StaffRequest, kind: str) -> HttpResponse:
    public = PublicView(staff.event)
    stages = _stages(public.standings, kind)
    plans = [(stage, _in_runs(stage.tables, TABLES_ON_A_PAGE)) for stage in stages]
    return _render(staff, "seating_plan", stages, plans=plans, names=public.names)


@staff_page(Power.ORGANISE)
def find_table(staff: StaffRequest, kind: str) -> HttpResponse:
    public = PublicView(staff.event)
    stages = _stages(public.standings, kind)
    runs = _in_runs([stage for stage in stages if stage.tables], ROUNDS_ON_A_PAGE)
    lists = [(run, list_itineraries(run, public.names)) for run in runs]
    return _render(staff, "find_table", stages, lists=lists)


@staff_page(Power.ORGANISE)
def table_cards(staff: StaffRequest, kind: str) -> HttpResponse:
    public = PublicView(staff.event)
    stages = _stages(public.standings, kind)
    return _render(
        staff,
        "table_cards",
        stages,
        cards=_cards(stages),
        names=public.names,
        **code_context(staff),
    )


def code_context(staff: StaffRequest, path: str = "") -> dict[str, object]:
    """The board's address for a QR code, or `path`'s, and what `code_advice.html` says of it."""
    origins = printable_origins(staff.request)
    asked = staff.request.GET.get("address", "")
    origin = asked if asked in origins else likeliest_origin(staff.event, staff.request)
    return {
        "board": origin + (path or staff.event.get_absolute_url()),
        "other_origins": [each for each in origins if each != origin],
        "is_reachable": bool(phone_origins(staff.request)),
    }


def _cards(stages: Sequence[StageStanding]) -> list[tuple[str, Sequence[SeatStanding]]]:
    """A card has no names if it is printed ahead, or is to stand through several rounds."""
    numbers = range(1, max(stage.table_count for stage in stages) + 1)
    if len(stages) > 1:
        return [(str(number), ()) for number in numbers]
    seats = {table.name: table.seats for table in stages[0].tables}
    return [(table, seats.get(table, ())) for table in map(stages[0].table_name, numbers)]


@staff_page(Power.ORGANISE)
def score_sheets(staff: StaffRequest, kind: str) -> HttpResponse:
    return _sheets(staff, _stages(read_standings(staff.event), kind), is_blank=False)


@staff_page(Power.ORGANISE)
def blank_sheet(staff: StaffRequest, kind: str) -> HttpResponse:
    return _sheets(staff, _stages(read_standings(staff.event), kind)[:1], is_blank=True)


def _sheets(
    staff: StaffRequest, stages: Sequence[StageStanding], *, is_blank: bool
) -> HttpResponse:
    game, sheets = stages[0].game, []
    for stage in stages:
        hands = [(n, game.order_of_play(n)) for n in range(1, stage.counting.played + 1)]
        tables: Sequence[object] = [None] if is_blank else stage.tables
        sheets += [(stage, table, hands) for table in tables]
    return _render(
        staff,
        "score_sheets",
        stages,
        sheets=sheets,
        is_blank=is_blank,
        names=read_names(staff.event),
        seat_numbers=game.seats,
        **pages_of(game).score_sheet(staff.event.rules),
    )


def _render(
    staff: StaffRequest, name: str, stages: Sequence[StageStanding], **context: object
) -> HttpResponse:
    label = stages[0].label if len(stages) == 1 else _("Rounds")
    return staff.render(f"paper/{name}.html", stage=stages[0], label=label, **context)


def _stages(standings: Standings, kind: str) -> Sequence[StageStanding]:
    if kind == ALL_ROUNDS and standings.rounds:
        rounds = standings.round_stages
        return [stage for stage in rounds if stage.tables] or rounds[:1]
    for stage in standings.stages:
        if stage.key == kind:
            return [stage]
    raise Http404


def _in_runs(items: Sequence[Item], length: int) -> list[Sequence[Item]]:
    return [items[start : start + length] for start in range(0, len(items), length)]

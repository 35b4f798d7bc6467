"""What is printed before a stage: its seating plan, table cards and score sheets."""

from django.http import Http404, HttpResponse

from games.big_two.points import HAND_SIZE, points_for
from games.big_two.seats import SEATS, order_of_play
from tournament.access import Power
from tournament.network import likeliest_origin, phone_origins, printable_origins
from tournament.pages.staff import Visit, staff_page
from tournament.standings.public import PublicView
from tournament.standings.reading import read_names, read_standings
from tournament.standings.values import StageStanding, Standings

TABLES_ON_A_PAGE = 4


@staff_page(Power.ORGANISE)
def seating_plan(visit: Visit, kind: str) -> HttpResponse:
    public = PublicView(visit.event)
    stage = _stage(public.standings, kind)
    starts = range(0, len(stage.tables), TABLES_ON_A_PAGE)
    pages = [stage.tables[start : start + TABLES_ON_A_PAGE] for start in starts]
    return visit.render("paper/seating_plan.html", stage=stage, pages=pages, names=public.names)


@staff_page(Power.ORGANISE)
def table_cards(visit: Visit, kind: str) -> HttpResponse:
    """They can be printed ahead: until the stage is seated, they carry no names."""
    public = PublicView(visit.event)
    stage = _stage(public.standings, kind)
    seats = {table.name: table.seats for table in stage.tables}
    tables = map(stage.kind.table_name, range(1, stage.table_count + 1))
    origins = printable_origins(visit.request)
    asked = visit.request.GET.get("address", "")
    origin = asked if asked in origins else likeliest_origin(visit.event, visit.request)
    return visit.render(
        "paper/table_cards.html",
        stage=stage,
        cards=[(table, seats.get(table, ())) for table in tables],
        names=public.names,
        board=origin + visit.event.get_absolute_url(),
        other_origins=[each for each in origins if each != origin],
        is_reachable=bool(phone_origins(visit.request)),
    )


@staff_page(Power.ORGANISE)
def score_sheets(visit: Visit, kind: str) -> HttpResponse:
    stage = _stage(read_standings(visit.event), kind)
    return _sheets(visit, stage, tables=stage.tables, names=read_names(visit.event))


@staff_page(Power.ORGANISE)
def blank_sheet(visit: Visit, kind: str) -> HttpResponse:
    return _sheets(visit, _stage(read_standings(visit.event), kind), tables=[None], is_blank=True)


def _sheets(visit: Visit, stage: StageStanding, **context: object) -> HttpResponse:
    hands, rules = range(1, stage.counting.played + 1), visit.event.rules
    return visit.render(
        "paper/score_sheets.html",
        stage=stage,
        seat_numbers=SEATS,
        hands=[(number, order_of_play(number)) for number in hands],
        prices=[(cards, points_for(cards, rules)) for cards in range(HAND_SIZE + 1)],
        **context,
    )


def _stage(standings: Standings, kind: str) -> StageStanding:
    for stage in standings.stages:
        if stage.kind == kind:
            return stage
    raise Http404

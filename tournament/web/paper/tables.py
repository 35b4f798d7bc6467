"""What is printed before a stage: its seating plan, table cards and score sheets."""

from django.http import Http404, HttpResponse

from tournament.access import Power
from tournament.standings.public import PublicView
from tournament.standings.reading import read_names, read_standings
from tournament.standings.values import StageStanding, Standings
from tournament.web.pages.games import pages_of
from tournament.web.pages.network import likeliest_origin, phone_origins, printable_origins
from tournament.web.pages.staff import StaffRequest, staff_page

TABLES_ON_A_PAGE = 4


@staff_page(Power.ORGANISE)
def seating_plan(staff: StaffRequest, kind: str) -> HttpResponse:
    public = PublicView(staff.event)
    stage = _stage(public.standings, kind)
    starts = range(0, len(stage.tables), TABLES_ON_A_PAGE)
    pages = [stage.tables[start : start + TABLES_ON_A_PAGE] for start in starts]
    return staff.render("paper/seating_plan.html", stage=stage, pages=pages, names=public.names)


@staff_page(Power.ORGANISE)
def table_cards(staff: StaffRequest, kind: str) -> HttpResponse:
    """They can be printed ahead: until the stage is seated, they carry no names."""
    public = PublicView(staff.event)
    stage = _stage(public.standings, kind)
    seats = {table.name: table.seats for table in stage.tables}
    tables = map(stage.table_name, range(1, stage.table_count + 1))
    origins = printable_origins(staff.request)
    asked = staff.request.GET.get("address", "")
    origin = asked if asked in origins else likeliest_origin(staff.event, staff.request)
    return staff.render(
        "paper/table_cards.html",
        stage=stage,
        cards=[(table, seats.get(table, ())) for table in tables],
        names=public.names,
        board=origin + staff.event.get_absolute_url(),
        other_origins=[each for each in origins if each != origin],
        is_reachable=bool(phone_origins(staff.request)),
    )


@staff_page(Power.ORGANISE)
def score_sheets(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = _stage(read_standings(staff.event), kind)
    return _sheets(staff, stage, tables=stage.tables, names=read_names(staff.event))


@staff_page(Power.ORGANISE)
def blank_sheet(staff: StaffRequest, kind: str) -> HttpResponse:
    return _sheets(staff, _stage(read_standings(staff.event), kind), tables=[None], is_blank=True)


def _sheets(staff: StaffRequest, stage: StageStanding, **context: object) -> HttpResponse:
    hands, rules = range(1, stage.counting.played + 1), staff.event.rules
    return staff.render(
        "paper/score_sheets.html",
        stage=stage,
        seat_numbers=stage.game.seats,
        hands=[(number, stage.game.order_of_play(number)) for number in hands],
        **pages_of(stage.game).score_sheet(rules),
        **context,
    )


def _stage(standings: Standings, kind: str) -> StageStanding:
    for stage in standings.stages:
        if stage.key == kind:
            return stage
    raise Http404

"""A referee's list of tables, and the sheet of one."""

from django.http import HttpResponse

from tournament.access import Power, refereed_tables
from tournament.models import Table
from tournament.standings.reading import read_names, read_stage_of, read_standings
from tournament.standings.recorded import disputes, judged_hands_at
from tournament.web.pages.games import pages_of
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.REFEREE)
def my_tables(staff: StaffRequest) -> HttpResponse:
    mine = [table.name for table in refereed_tables(staff.actor, staff.event)]
    standings = read_standings(staff.event)
    seated = [
        (stage, table) for stage in standings.stages for table in stage.tables if table.name in mine
    ]
    return staff.render(
        "referee/tables.html",
        tables=sorted(seated, key=lambda each: each[1].complete and not each[1].needs_draw),
        waiting=[name for name in mine if name not in standings.tables],
        names=read_names(staff.event),
    )


@staff_page(Power.REFEREE)
def table_sheet(staff: StaffRequest, table: Table) -> HttpResponse:
    stage = read_stage_of(table)
    [standing] = stage.tables
    names = read_names(staff.event)
    recorded = {table.name: judged_hands_at(table)}
    form = None
    if number := standing.next_hand:
        hand_form = pages_of(standing.game).hand_form
        form = hand_form(None, standing, names, number=number, stored=table.latest_version(number))
    return staff.render(
        "referee/table.html",
        stage=stage,
        table=standing,
        names=names,
        form=form,
        leader=standing.next_leader and standing.seats[standing.next_leader - 1],
        recorded=recorded,
        disputes=disputes(recorded),
        substitutions=table.substitutions(),
    )

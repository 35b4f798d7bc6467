"""A referee's list of tables, and the sheet of one."""

from django.http import HttpResponse

from tournament.access import Power, refereed_round_tables, refereed_tables
from tournament.models import Table
from tournament.models.assignments import show_round_tables
from tournament.standings.in_play import explain_gains, round_tables_last_played, tables_in_play
from tournament.standings.on_phones import phone_state
from tournament.standings.reading import read_names, read_stage_of, read_standings
from tournament.standings.recorded import disputes, judged_hands_at
from tournament.web.pages.games import pages_of
from tournament.web.pages.staff import StaffRequest, staff_page


@staff_page(Power.REFEREE)
def my_tables(staff: StaffRequest) -> HttpResponse:
    """Of the rounds, only the table in play and the one before it, unless `?all` is asked for."""
    mine = dict.fromkeys(table.name for table in refereed_tables(staff.actor, staff.event))
    standings = read_standings(staff.event)
    seated = {
        table.name: (stage, table)
        for stage in standings.stages
        for table in stage.tables
        if table.name in mine
    }
    playing = tables_in_play(standings)
    near = playing | round_tables_last_played(standings)
    listed = [
        (stage, table)
        for stage, table in seated.values()
        if not stage.is_round or table.name in near or "all" in staff.request.GET
    ]
    waiting = [name for name in mine if name not in seated]
    numbers = refereed_round_tables(staff.actor, staff.event)
    if numbers and not all(stage.tables for stage in standings.round_stages):
        waiting.insert(0, show_round_tables(numbers))
    return staff.render(
        "referee/tables.html",
        tables=sorted(listed, key=lambda each: each[1].name not in playing),
        has_more=len(listed) < len(seated),
        waiting=waiting,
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
        on_phones=phone_state(staff.event, standing),
        gains=explain_gains(stage, staff.event.rounds, names),
        leader=standing.next_leader and standing.seats[standing.next_leader - 1],
        recorded=recorded,
        disputes=disputes(recorded),
        substitutions=table.substitutions(),
    )

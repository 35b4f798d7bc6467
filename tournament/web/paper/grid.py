"""Typing a paper score sheet in: a row for each hand, with the paper's own columns."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.translation import show_list
from scoring.hands import latest_versions
from scoring.models import MOST_HANDS, hands_of
from tournament.access import Power
from tournament.changes.paper_sheets import record_hands
from tournament.models import Table
from tournament.standings.reading import read_names, read_standings, read_table
from tournament.web.pages.forms import SheetForm, refusals_on
from tournament.web.pages.games import pages_of
from tournament.web.pages.games.entry import BaseRowForm
from tournament.web.pages.staff import StaffRequest, staff_page


def _rows(data: Any, table: Table) -> list[BaseRowForm]:
    """If the stage was given fewer hands meanwhile, what was typed past them is still answered."""
    played, game = table.stage.counting.played, table.stage.event.game
    stored = latest_versions(hands_of(game).filter(sheet=table.sheet_id))
    typed = {name.partition("-")[0] for name in data or ()}
    return [
        pages_of(game).row_form(data, number, stored=stored.get(number), hands_played=played)
        for number in range(1, MOST_HANDS + 1)
        if number <= played or str(number) in typed
    ]


@staff_page(Power.REFEREE)
def grid(staff: StaffRequest, table: Table) -> HttpResponse:
    standing = read_table(table)
    form, rows = SheetForm(staff.posted, standing), _rows(staff.posted, table)
    faulty = [row for row in rows if row.errors]
    has_next = staff.is_organiser and table.stage.is_round
    if form.is_valid() and not faulty:
        hands = [row.hand for row in rows if row.hand and not row.gives_way]
        with refusals_on(form):
            stored = record_hands(table=table, hands=hands, by=staff.actor, **form.cleaned_data)
            message = _saved(sum(each.is_new for each in stored))
            if "next" in staff.request.POST and has_next:
                return _go_to_next_sheet(staff, table, message)
            return staff.done(message, staff.url("referee:table", table.name))
    return staff.render(
        "paper/grid.html",
        table=standing,
        names=read_names(staff.event),
        form=form,
        rows=rows,
        faulty=faulty,
        has_next=has_next,
    )


def _go_to_next_sheet(staff: StaffRequest, table: Table, saved: str) -> HttpResponse:
    """A pile of sheets is typed in one after another, so the totals to check come along."""
    [stage] = (each for each in read_standings(staff.event).stages if each.key == table.stage.key)
    names = [each.name for each in stage.tables]
    at = names.index(table.name)
    totals = show_list(seat.tally.total for seat in stage.tables[at].seats)
    summary = _("Totals at %(table)s: %(totals)s.") % {"table": table.name, "totals": totals}
    waiting = [each for each in (*stage.tables[at + 1 :], *stage.tables[:at]) if not each.complete]
    then = staff.url("paper:grid", waiting[0].name) if waiting else staff.url("paper:index")
    return staff.done(f"{saved} {summary}", then)


def _saved(count: int) -> str:
    if not count:
        return _("There was no new hand to save.")
    return ngettext(
        "%(count)s hand is saved. Check the totals against the paper.",
        "%(count)s hands are saved. Check the totals against the paper.",
        count,
    ) % {"count": count}

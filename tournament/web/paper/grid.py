"""Typing a paper score sheet in: a row for each hand, with the paper's own columns."""

from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.hands import latest_versions
from scoring.models import MOST_HANDS, hands_of
from tournament.access import Power
from tournament.changes.paper_sheets import record_hands
from tournament.models import Table
from tournament.standings.reading import read_names, read_table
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
    if form.is_valid() and not faulty:
        hands = [row.hand for row in rows if row.hand and not row.gives_way]
        with refusals_on(form):
            stored = record_hands(table=table, hands=hands, by=staff.actor, **form.cleaned_data)
            message = _saved(sum(each.is_new for each in stored))
            return staff.done(message, staff.url("referee:table", table.name))
    return staff.render(
        "paper/grid.html",
        table=standing,
        names=read_names(staff.event),
        form=form,
        rows=rows,
        faulty=faulty,
    )


def _saved(count: int) -> str:
    if not count:
        return _("There was no new hand to save.")
    return ngettext(
        "%(count)s hand is saved. Check the totals against the paper.",
        "%(count)s hands are saved. Check the totals against the paper.",
        count,
    ) % {"count": count}

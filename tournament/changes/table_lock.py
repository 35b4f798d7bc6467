"""How every change at a table begins, and the guard on those that can undo a result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.deals import read_hand
from scoring.models import Sheet
from scoring.phone_play import require_real_cards
from scoring.refusals import ConflictError, ForbiddenError
from tournament.access import Actor, Power, may, require
from tournament.changes.consequences import Facts, following_up
from tournament.changes.journal import lock_event
from tournament.models import Event, StageKind, Table
from tournament.models.live_tables import live_table_of
from tournament.standings.berths import who_made_the_cut, who_went_through
from tournament.standings.reading import read_standings, read_table

SheetId = UUID | str
"""Names the sheet that a sender was looking at."""


class LockedTable(NamedTuple):
    event: Event
    table: Table
    sheet: Sheet

    def require_sheet(self, meant: SheetId | None) -> None:
        """`meant` is the id of the sheet that the sender was looking at, if they say."""
        if meant is not None and str(meant) != str(self.sheet.pk):
            raise ConflictError(
                _("%(table)s has been reseated since this was entered, so it was not stored.")
                % {"table": self.table.name},
                field="sheet",
            )

    def require_real_cards(self, number: int) -> None:
        if self.event.has_used_phones and live_table_of(self.table.pk):
            require_real_cards(read_hand(self.sheet, number))


def lock_table(table: Table, by: Actor, power: Power = Power.REFEREE) -> LockedTable:
    event = lock_event(table.stage.event_id)
    table = Table.objects.select_related("stage", "sheet").get(pk=table.pk)
    table.stage.event = event
    require(by, power, event, table)
    if table.sheet is None:
        raise not_seated(table)
    return LockedTable(event, table, table.sheet)


def not_seated(table: Table) -> ConflictError:
    return ConflictError(_("%(table)s is not seated.") % {"table": table.name})


@contextmanager
def guarding_results(locked: LockedTable, by: Actor) -> Iterator[Facts]:
    """Follow up a change that can alter a table's outcome, and give the facts to log with it.

    Only an organiser may change berths that are already seated, or places that are published.
    """
    event, table, _sheet = locked
    is_guarded = not may(by, Power.ORGANISE, event)
    guards = [
        (outcome, before, problem)
        for outcome, problem in (_outcomes_in_use(event, table) if is_guarded else ())
        if (before := outcome()) is not None
    ]
    with following_up(table, by) as facts:
        yield facts
    for outcome, before, problem in guards:
        if before != outcome():
            raise ForbiddenError(" ".join([problem, _("Ask an organiser to make the change.")]))


def _outcomes_in_use(event: Event, table: Table) -> Iterator[tuple[Callable[[], object], str]]:
    """What rests on the table: a way to read it, and why it may not change."""

    def places() -> object:
        return {each.entrant: each.place for each in read_standings(event).entrants}

    def through() -> object:
        if not table.stage.is_round:
            return who_went_through(read_table(table))
        cut = read_standings(event).cut
        return cut and who_made_the_cut(cut)

    stage = table.stage
    later = event.stages.exclude(kind=StageKind.ROUND).filter(position__gt=stage.position)
    if not stage.is_final and later.filter(seated_from__isnull=False).exists():
        yield through, _("This would change who went through, and the next stage is seated.")
    if (stage.is_final or stage.is_round or event.individuals) and event.publications.exists():
        yield places, _("This would change the places, which are published.")

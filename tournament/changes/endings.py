"""How a table can end other than on its totals: by a draw, or by being closed early."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.draws import store_draw
from scoring.refusals import ConflictError
from scoring.validation import required_reason
from tournament.access import Actor, Power
from tournament.changes.journal import log_change
from tournament.changes.table_lock import LockedTable, SheetId, guarding_results, lock_table
from tournament.models import Action, Table
from tournament.standings.reading import read_table


@transaction.atomic
def record_draw(
    *,
    table: Table,
    cards: Sequence[str | None],
    by: Actor,
    sheet: SheetId | None = None,
    replaces: int | None = None,
    reason: str = "",
) -> None:
    """Add the card that each seat drew. To change a stored card takes `replaces` and a reason."""
    locked = lock_table(table, by)
    locked.require_sheet(sheet)
    if locked.table.stage.is_round:
        raise ConflictError(_("Nobody draws at a round's table: level seats share their points."))
    latest = locked.table.latest_draw()
    if latest and not any(latest.cards) and not read_table(locked.table).complete:
        # A late retry, or an old page, would bring the cancelled cards back.
        raise ConflictError(
            _("The draw at %(table)s was cancelled. Draw again if its last hand leaves a tie.")
            % {"table": locked.table.name}
        )
    with guarding_results(locked, by) as facts:
        draw = store_draw(
            locked.sheet,
            cards,
            replaces=replaces,
            reason=reason,
            by=by.name,
            game=locked.event.game,
        )
    if draw:
        details = {"table": locked.table.name, "cards": draw.cards, "reason": draw.reason}
        log_change(locked.event, Action.DRAW_RECORDED, by=by, **details, **facts)


@transaction.atomic
def close_table(*, table: Table, reason: str, by: Actor, sheet: SheetId | None = None) -> None:
    """The table then counts as having played all its hands."""
    locked = lock_table(table, by, Power.ORGANISE)
    locked.require_sheet(sheet)
    reason = required_reason(reason)
    if not locked.sheet.closed_early:
        _set_closed(locked, reason, Action.TABLE_CLOSED, reason=reason, by=by)


@transaction.atomic
def reopen_table(*, table: Table, reason: str, by: Actor, sheet: SheetId | None = None) -> None:
    locked = lock_table(table, by, Power.ORGANISE)
    locked.require_sheet(sheet)
    reason = required_reason(reason)
    if locked.sheet.closed_early:
        _set_closed(locked, "", Action.TABLE_REOPENED, reason=reason, by=by)


def _set_closed(
    locked: LockedTable, closed_early: str, action: Action, *, reason: str, by: Actor
) -> None:
    with guarding_results(locked, by) as facts:
        locked.sheet.closed_early = closed_early
        locked.sheet.save()
    log_change(locked.event, action, by=by, table=locked.table.name, reason=reason, **facts)

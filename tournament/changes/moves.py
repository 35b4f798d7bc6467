"""Recording a hand move by move."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.deals import HandInPlay
from scoring.hands import check_hand_number
from scoring.move_logs import hand_to_log, store_moves, whole_record
from scoring.refusals import ConflictError
from tournament.access import Actor
from tournament.changes.recordings import attach_record
from tournament.changes.table_lock import SheetId, lock_table
from tournament.models import Event, Table


@transaction.atomic
def log_moves(
    *,
    table: Table,
    number: int,
    moves: object,
    replaces: int,
    by: Actor,
    sheet: SheetId | None = None,
) -> HandInPlay:
    """Set the moves so far. They are a draft: no screen shows them, so the revision stays."""
    event, hand = _lock_hand(table, number, by, sheet)
    store_moves(hand, moves, event.rules, replaces=replaces, by=by.name)
    return hand


@transaction.atomic
def finish_moves(
    *,
    table: Table,
    number: int,
    version: int,
    by: Actor,
    cards_left: Sequence[Sequence[str]] | None = None,
    sheet: SheetId | None = None,
) -> None:
    """Attach this version of the moves as the hand's record, which may fill in its result."""
    _event, hand = _lock_hand(table, number, by, sheet)
    if version != hand.log.version:
        raise ConflictError(_("The moves have changed since you looked. Look at them again."))
    record = whole_record(hand, cards_left)
    attach_record(table=table, number=number, record=record, fill_in=True, by=by)


def _lock_hand(
    table: Table, number: int, by: Actor, sheet: SheetId | None
) -> tuple[Event, HandInPlay]:
    locked = lock_table(table, by)
    check_hand_number(number, hands_played=locked.table.stage.counting.played)
    locked.require_sheet(sheet)
    locked.require_real_cards(number)
    return locked.event, hand_to_log(locked.sheet, number)

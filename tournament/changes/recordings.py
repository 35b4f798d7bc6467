"""A hand's recorded moves, and what people decide when those disagree with its result."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.hands import DEALT_AGAIN, StoredHand, check_hand_number
from scoring.models import Recording, hands_on
from scoring.recordings import JudgedHand, next_recording, store_recording, store_ruling
from scoring.refusals import ConflictError
from tournament.access import Actor, Power
from tournament.changes.hands import record_hand
from tournament.changes.journal import lock_event, log_change, log_changes
from tournament.changes.table_lock import LockedTable, SheetId, lock_table
from tournament.models import Action, Table
from tournament.standings.recorded import judged_hands_at


@transaction.atomic
def attach_record(
    *,
    table: Table,
    number: int,
    record: object,
    by: Actor,
    sheet: SheetId | None = None,
    replaces: int | None = None,
    reason: str = "",
    fill_in: bool = False,
) -> None:
    """Keep a parsed record with a hand; None takes the stored one off.

    With `fill_in`, a finished record gives the hand its result if it has none. A result that was
    entered never changes: if the record disagrees, the hand is disputed.
    """
    locked = lock_table(table, by)
    check_hand_number(number, hands_played=locked.table.stage.counting.played)
    locked.require_sheet(sheet)
    locked.require_real_cards(number)
    enter_record(locked, number, record, by=by, replaces=replaces, reason=reason)
    judged = judged_hands_at(locked.table).get(number) if fill_in else None
    if judged and judged.verdict.result and not judged.entered:
        void = locked.table.latest_version(number)
        take_recorded_result(
            table=table,
            number=number,
            replaces=void.version if void else None,
            reason=str(DEALT_AGAIN),
            by=by,
        )


def enter_record(
    locked: LockedTable,
    number: int,
    record: object,
    *,
    by: Actor,
    replaces: int | None = None,
    reason: str = "",
) -> None:
    """For a change that holds the lock."""
    event, table, sheet = locked
    stored = store_recording(sheet, number, record, replaces=replaces, reason=reason, by=by.name)
    if stored:
        action = Action.RECORD_ATTACHED if stored.record else Action.RECORD_WITHDRAWN
        log_change(event, action, by=by, table=table.name, hand=number, reason=stored.reason)


class RecordImport:
    """Attaches a file's records to a table that has none, in a few queries and not a few each.

    The caller holds the transaction.
    """

    def __init__(self, table: Table, by: Actor) -> None:
        self._locked, self._by = lock_table(table, by, Power.ORGANISE), by
        self._versions = list(hands_on(self._locked.sheet))
        self._recordings: dict[int, Recording] = {}

    def add(self, number: int, record: object) -> None:
        _event, table, sheet = self._locked
        check_hand_number(number, hands_played=table.stage.counting.played)
        latest = self._recordings.get(number)
        if new := next_recording(sheet, number, record, self._versions, latest, by=self._by.name):
            self._recordings[number] = new

    def store(self) -> None:
        """Those that have been added since the last time."""
        event, table, _sheet = self._locked
        new = Recording.objects.bulk_create(r for r in self._recordings.values() if not r.pk)
        details = [{"table": table.name, "hand": each.number, "reason": ""} for each in new]
        log_changes(lock_event(event.pk), Action.RECORD_ATTACHED, details, by=self._by)


@transaction.atomic
def take_recorded_result(
    *,
    table: Table,
    number: int,
    by: Actor,
    sheet: SheetId | None = None,
    replaces: int | None = None,
    reason: str = "",
) -> StoredHand:
    """Enter the record's result, or correct the hand to it."""
    locked = lock_table(table, by)
    locked.require_sheet(sheet)
    result = _judged(locked.table, number).verdict.result
    if result is None:
        raise ConflictError(
            _("This record does not reach the end of the hand, so it has no result.")
        )
    return record_hand(
        table=table, number=number, result=result, replaces=replaces, reason=reason, by=by
    )


@transaction.atomic
def uphold_result(
    *, table: Table, number: int, version: int, reason: str, by: Actor, sheet: SheetId | None = None
) -> None:
    """Rule that this version of a disputed hand stands in spite of its record."""
    locked = lock_table(table, by)
    locked.require_sheet(sheet)
    judged = _judged(locked.table, number)
    if judged.entered is None or judged.entered.version != version:
        raise ConflictError(_("That is not the result that stands now. Look at the hand again."))
    if judged.is_disputed:
        ruling = store_ruling(judged, judged.entered, reason=reason, by=by.name)
        details = {"table": table.name, "hand": number, "reason": ruling.reason}
        log_change(locked.event, Action.RESULT_UPHELD, by=by, **details)


def _judged(table: Table, number: int) -> JudgedHand:
    try:
        return judged_hands_at(table)[number]
    except KeyError:
        raise ConflictError(_("Hand %(number)s has no record.") % {"number": number}) from None

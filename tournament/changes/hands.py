"""Entering, correcting and voiding hands."""

from collections.abc import Sequence
from contextlib import nullcontext

import msgspec
from django.db import transaction

from scoring.hands import StoredHand, check_hand, fill_sheet, played_hands, store_hand, store_void
from scoring.models import HandVersion, hands_on
from scoring.throwing_in import throw_in
from scoring.validation import required_reason
from tournament.access import Actor, Power, acting_at
from tournament.changes.confirming import note_players_entry
from tournament.changes.consequences import Facts
from tournament.changes.journal import log_change
from tournament.changes.substitutes import bring_substitutes_forward
from tournament.changes.table_lock import LockedTable, SheetId, guarding_results, lock_table
from tournament.models import Action, Table
from tournament.rules import HandResult


@transaction.atomic
def record_hand(
    *,
    table: Table,
    number: int,
    result: HandResult,
    by: Actor,
    sheet: SheetId | None = None,
    replaces: int | None = None,
    reason: str = "",
    voids_seen: int | None = None,
) -> StoredHand:
    """Store a table's next hand or, with `replaces` and a reason, correct a stored one.

    A retry changes nothing. A different result for a stored hand raises `RivalHandError`.
    What a player enters waits to be confirmed, and they can correct only what still waits.
    """
    locked = lock_table(table, by, Power.SCORE)
    played = locked.table.stage.counting.played
    check_hand(number, result, hands_played=played, game=locked.event.game)
    if replaces is not None:
        required_reason(reason)
    locked.require_sheet(sheet)
    locked.require_real_cards(number)
    return enter_result(
        locked, number, result, by=by, replaces=replaces, reason=reason, voids_seen=voids_seen
    )


def enter_result(
    locked: LockedTable,
    number: int,
    result: HandResult,
    *,
    by: Actor,
    replaces: int | None,
    reason: str,
    voids_seen: int | None = None,
) -> StoredHand:
    """The rest of `record_hand`, for a change that holds the lock and has a sound result."""
    by = acting_at(by, locked.event, locked.table)
    is_guarded = replaces is not None and _has_an_outcome(locked)
    with guarding_results(locked, by) if is_guarded else nullcontext(Facts()) as facts:
        stored = store_hand(
            locked.sheet,
            number,
            result,
            replaces=replaces,
            reason=reason,
            by=by.name,
            voids_seen=voids_seen,
        )
    if stored.is_new:
        if by.player:
            note_players_entry(locked.table, stored.hand, by.player)
        action = Action.HAND_RECORDED if stored.hand.version == 1 else Action.HAND_CORRECTED
        _log_hand(locked, action, stored.hand, by, facts)
    return stored


@transaction.atomic
def void_hand(
    *,
    table: Table,
    number: int,
    replaces: int,
    reason: str,
    by: Actor,
    sheet: SheetId | None = None,
) -> StoredHand:
    """Strike out version `replaces` of the table's latest hand, so that it is dealt again.

    What was dealt or played of the hand after it is thrown in, and the table's draw is cancelled.
    """
    locked = lock_table(table, by)
    locked.require_sheet(sheet)
    reason = required_reason(reason)
    latest = locked.table.latest_version(number)
    with guarding_results(locked, by) as facts:
        # Not for a retry: by then the next hand may have been dealt afresh.
        if latest and not latest.void and latest.version == replaces:
            if throw_in(locked.sheet, number + 1, reason=reason, by=by.name):
                facts["thrown_in"] = number + 1
            if players := bring_substitutes_forward(locked.table, voided=number, reason=reason):
                facts["brought_forward"] = players
        stored = store_void(locked.sheet, number, replaces=replaces, reason=reason, by=by.name)
    if stored.is_new:
        _log_hand(locked, Action.HAND_VOIDED, stored.hand, by, facts)
    return stored


@transaction.atomic
def import_hands(*, table: Table, results: Sequence[HandResult], by: Actor) -> None:
    """Fill a newly seated table's sheet from a file."""
    event, table, sheet = lock_table(table, by, Power.ORGANISE)
    fill_sheet(sheet, results, hands_played=table.stage.counting.played, by=by.name)
    log_change(event, Action.HANDS_IMPORTED, by=by, table=table.name, count=len(results))


def _has_an_outcome(locked: LockedTable) -> bool:
    """Whether a draw, a berth or a published place can rest on the table's hands."""
    stage, sheet = locked.table.stage, locked.sheet
    return stage.is_final or sheet.is_complete(
        hands=len(played_hands(hands_on(sheet))), out_of=stage.counting.played
    )


def _log_hand(
    locked: LockedTable, action: Action, hand: HandVersion, by: Actor, facts: Facts
) -> None:
    log_change(
        locked.event,
        action,
        by=by,
        table=locked.table.name,
        hand=hand.number,
        version=hand.version,
        result=msgspec.to_builtins(hand.result),
        reason=hand.reason,
        **facts,
    )

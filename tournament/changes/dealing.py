"""The dealing desk. It only ever concerns a table's next hand, and no referee waits for it.

Each change names the hand's `number` and the `version` of its deal that the dealer was looking at.
"""

from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.deals import shuffle_and_deal
from scoring.deals import (
    HandInPlay,
    draw_lots,
    read_deal,
    read_hand,
    read_holding,
    read_lots,
    store_deal,
)
from scoring.models import DealKind
from scoring.refusals import ConflictError
from scoring.validation import check_seat, required_reason
from tournament.access import Actor, Power
from tournament.changes.journal import log_change
from tournament.changes.table_lock import LockedTable, SheetId, lock_table
from tournament.models import Action, Table
from tournament.standings.reading import read_table
from tournament.standings.recorded import judged_hands_at


class DeskVersion(NamedTuple):
    """The desk as the dealer saw it."""

    number: int
    version: int
    sheet: SheetId | None = None


Seen = DeskVersion
"""Its name in 0.1.0."""


class Ruling(NamedTuple):
    is_allowed: bool
    sentence: str


@transaction.atomic
def record_deal(
    *,
    table: Table,
    seen: DeskVersion,
    by: Actor,
    cards: Sequence[Sequence[str]] | None = None,
    lots: Mapping[str, object] | None = None,
) -> None:
    """Note a deal made with real cards, and what each seat got if that is known.

    Daidee draws any of the game's `lots` that the dealer has not.
    """
    game = table.stage.event.game
    deal = None if cards is None else read_deal(cards, game)
    given = read_lots(lots or {}, game)
    locked, hand = _lock_desk(table, seen, by)
    is_as_stored = deal == hand.cards and given.items() <= hand.lots.items()
    if not _is_retry(hand, seen, DealKind.BY_HAND, is_as_stored=is_as_stored):
        _require_no_deal(hand)
        drawn = draw_lots(game, SystemRandom()) | given
        store_deal(hand, DealKind.BY_HAND, cards=deal, lots=drawn, by=by.name)
        _log_deal(locked, Action.DEALT, hand, drawn, by)


@transaction.atomic
def shuffle_deal(*, table: Table, seen: DeskVersion, by: Actor) -> None:
    locked, hand = _lock_desk(table, seen, by)
    if _is_retry(hand, seen, DealKind.SHUFFLED):
        return
    require_undealt(locked, hand)
    game, rng = locked.event.game, SystemRandom()
    cards, drawn = shuffle_and_deal(game.pack, len(game.seats), rng), draw_lots(game, rng)
    store_deal(hand, DealKind.SHUFFLED, cards=cards, lots=drawn, by=by.name)
    _log_deal(locked, Action.SHUFFLED, hand, drawn, by)


@transaction.atomic
def claim_redeal(
    *,
    table: Table,
    seen: DeskVersion,
    seat: int,
    by: Actor,
    cards: Sequence[str] = (),
    play_has_begun: bool = False,
) -> Ruling:
    """Rule on a claim of 雙公無ADee. A claim that fails is logged too, so it is no refusal.

    `cards` are the seat's, and are needed only if the deal was not noted.
    """
    game = table.stage.event.game
    if game.may_redeal is None:
        raise ConflictError(_("This game has no redeal."))
    check_seat(seat, game)
    locked, hand = _lock_desk(table, seen, by)
    allowed = Ruling(True, _("The redeal is allowed. Deal the same hand again."))
    if _is_retry(hand, seen, DealKind.REDEAL):
        return allowed
    locked.require_real_cards(hand.number)
    if play_has_begun or _play_has_begun(locked, hand):
        action = Action.REDEAL_TOO_LATE
        ruling = Ruling(False, _("No redeal: the first play has been made."))
    elif game.may_redeal(hand.cards[seat - 1] if hand.cards else read_holding(cards, game)):
        action, ruling = Action.REDEAL_ALLOWED, allowed
        store_deal(hand, DealKind.REDEAL, by=by.name)
    else:
        action = Action.REDEAL_TOO_STRONG
        sentence = _("No redeal: seat %(seat)s holds an A, a 2, or more than two of J, Q and K.")
        ruling = Ruling(False, sentence % {"seat": seat})
    log_change(locked.event, action, by=by, table=table.name, hand=hand.number, seat=seat)
    return ruling


@transaction.atomic
def void_misdeal(*, table: Table, seen: DeskVersion, reason: str, by: Actor) -> None:
    """Throw the deal in, with any moves that a recorder has taken of it."""
    reason = required_reason(reason)
    locked, hand = _lock_desk(table, seen, by)
    if _is_retry(hand, seen, DealKind.MISDEAL, reason=reason):
        return
    if hand.number in judged_hands_at(locked.table):
        raise ConflictError(_("This hand has a record. The referee has to take that off first."))
    store_deal(hand, DealKind.MISDEAL, reason=reason, by=by.name)
    details = {"table": table.name, "hand": hand.number, "reason": reason}
    log_change(locked.event, Action.MISDEAL_VOIDED, by=by, **details)


def require_undealt(locked: LockedTable, hand: HandInPlay) -> None:
    _require_no_deal(hand)
    if _play_has_begun(locked, hand):
        raise ConflictError(_("Play has begun, so the cards are already dealt."))


def _lock_desk(table: Table, seen: DeskVersion, by: Actor) -> tuple[LockedTable, HandInPlay]:
    locked = lock_table(table, by, Power.DEAL)
    locked.require_sheet(seen.sheet)
    if seen.number != read_table(locked.table).next_hand:
        raise ConflictError(
            _("Hand %(number)s is not this table's next hand.") % {"number": seen.number}
        )
    return locked, read_hand(locked.sheet, seen.number)


def _log_deal(
    locked: LockedTable, action: Action, hand: HandInPlay, lots: Mapping[str, object], by: Actor
) -> None:
    drawn = {"lots": lots} if lots else {}
    log_change(locked.event, action, by=by, table=locked.table.name, hand=hand.number, **drawn)


def _is_retry(
    hand: HandInPlay,
    seen: DeskVersion,
    kind: DealKind,
    *,
    reason: str = "",
    is_as_stored: bool = True,
) -> bool:
    """Whether this very change is the one made since. Any other that was is a conflict."""
    if seen.version == hand.deal_version:
        return False
    last = hand.deals[-1] if hand.deals else None
    is_next = last and (last.version, last.kind, last.reason) == (seen.version + 1, kind, reason)
    if is_next and is_as_stored:
        return True
    raise ConflictError(_("Somebody else has used this desk in the meantime. Look at it again."))


def _require_no_deal(hand: HandInPlay) -> None:
    if hand.deal:
        raise ConflictError(_("This hand is dealt. To deal it again, void that deal first."))


def _play_has_begun(locked: LockedTable, hand: HandInPlay) -> bool:
    return bool(hand.log.moves) or hand.number in judged_hands_at(locked.table)

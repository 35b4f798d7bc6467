"""Big Two's moves as a recorder takes them, checked by the engine one at a time."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.big_two.rebuilding import possible_deal, rebuild_deal
from games.big_two.record import BigTwoRecord, Move
from games.big_two.rules import Rules
from games.big_two.seats import SEATS
from games.big_two.table import BIG_TWO
from games.cards import PACK
from games.judging import judge, replay
from games.protocol import AnyGame
from games.records.steps import Replay
from scoring.deals import HandInPlay, read_cards, read_hand
from scoring.models import Sheet
from scoring.recordings import typed_record
from scoring.refusals import ConflictError, InvalidError


def can_log_moves(game: AnyGame) -> bool:
    """A recorder needs no deal, since Big Two's can be rebuilt from the moves. Atom's cannot."""
    return game.name == BIG_TWO.name


def hand_to_log(sheet: Sheet, number: int) -> HandInPlay:
    if not can_log_moves(sheet.game):
        raise ConflictError(_("This game's moves cannot be tapped in. Attach a whole record."))
    return read_hand(sheet, number)


def logged_moves(hand: HandInPlay) -> tuple[Move, ...]:
    return _read_moves(hand.log.moves)


def check_moves(hand: HandInPlay, moves: Sequence[Move], rules: Rules) -> Replay:
    """Against a made-up deal even if the real one is known, so that a check gives no card away."""
    deal = possible_deal(moves, number=hand.number)
    record = BigTwoRecord(
        hand=hand.number, leader=_led_by(hand, moves), deal=deal, moves=tuple(moves)
    )
    return replay(record, rules=rules)


def _led_by(hand: HandInPlay, moves: Sequence[Move]) -> int | None:
    """Play that is under way keeps its leader, though a correction has since named another.

    No move is lost that way, and the finished record raises the dispute.
    """
    is_under_way = hand.leader and len(hand.log.moves) > 1 and len(moves) > 1
    return moves[0].seat if is_under_way and moves[0] == logged_moves(hand)[0] else hand.leader


def store_moves(hand: HandInPlay, sent: object, rules: Rules, *, replaces: int, by: str) -> None:
    """Set the whole list. Its last move may be illegal, since the table may have let it stand."""
    moves, logged = _read_moves(sent), logged_moves(hand)
    if moves == logged:
        return
    log = hand.log
    if replaces != log.version:
        raise ConflictError(
            _("%(who)s has changed these moves in the meantime.") % {"who": log.entered_by}
            if log.entered_by
            else _("The cards were thrown in. Record this hand from its first move.")
        )
    error = check_moves(hand, moves, rules).verdict.error
    # A correction can change who led, and so make any stored move illegal. Undo is the way back.
    is_undo = moves == logged[: len(moves)]
    if error and error.move != len(moves) and not is_undo:
        raise InvalidError(error.message, field="moves")
    log.moves = msgspec.json.decode(msgspec.json.encode(moves))
    log.version, log.entered_by = log.version + 1, by
    log.save()


def whole_record(hand: HandInPlay, cards_left: Sequence[Sequence[str]] | None) -> dict[str, Any]:
    """The logged moves with the dealer's deal, or else with one rebuilt from the cards left."""
    if cards_left is not None:
        deal: object = rebuild_deal(logged_moves(hand), [read_cards(held) for held in cards_left])
    elif not (deal := hand.cards):
        raise InvalidError(
            _("The deal was not noted, so give the cards that each seat has left."),
            field="cards_left",
        )
    leader = _led_by(hand, logged_moves(hand))
    return {"game": "big-two", "leader": leader, "deal": deal, "moves": hand.log.moves}


def _read_moves(sent: object) -> tuple[Move, ...]:
    """By the reader of records, so that the same spellings work and the same slips are named."""
    record = {
        "game": "big-two",
        "deal": [PACK[seat - 1 :: len(SEATS)] for seat in SEATS],
        "moves": sent,
    }
    verdict = judge(record)
    if verdict.status == "invalid" and verdict.error:
        raise InvalidError(verdict.error.message, field="moves")
    return tuple(typed_record(record).moves)

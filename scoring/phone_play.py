"""Deals a hand to the phones, and stores each move that the engine accepts."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple, Self

import msgspec
from django.utils.translation import gettext as _

from games.cards import Card
from games.illegal_moves import IllegalMoveError
from games.playing import LiveHand
from games.protocol import AnyGame
from scoring.deals import HandInPlay, store_deal
from scoring.models import CALL, DealKind, PhoneDeal, PhoneMove
from scoring.refusals import ConflictError, InvalidError

THINKING = timedelta(seconds=0.8)
"""The computer waits this long, so that people can follow its moves."""
TO_LOOK = timedelta(seconds=2.5)
TO_CLAIM = timedelta(seconds=8)
"""It is slow to open a hand, and slower if its move would end somebody's claim to a redeal."""


class RefusedMoveError(InvalidError):
    """The rules forbid this move. `code` is the engine's."""

    def __init__(self, illegal: IllegalMoveError) -> None:
        super().__init__(illegal.message)
        self.code = illegal.code


class Move(NamedTuple):
    number: int
    seat: int
    cards: Sequence[Card] | None
    seconds: float | None = None

    def is_retry_of(self, stored: Self) -> bool:
        cards, others = (each.cards and sorted(each.cards) for each in (self, stored))
        return self.seat == stored.seat and cards == others


class Play:
    """A dealt hand, brought up to date with its moves."""

    def __init__(self, hand: LiveHand, rules: msgspec.Struct, moves: Iterable[Move]) -> None:
        self.hand, self.rules = hand, rules
        self.moves: dict[int, Move] = {}
        for move in moves:
            self._make(move)

    @property
    def is_over(self) -> bool:
        return self.hand.status == "finished"

    @property
    def next_number(self) -> int:
        return CALL if self.hand.status == "calling" else max(self.moves, default=CALL) + 1

    def has(self, move: Move) -> bool:
        """Whether this very move has been made, and so is a retry."""
        return move.number in self.moves and move.is_retry_of(self.moves[move.number])

    def add(self, move: Move) -> None:
        if move.number != self.next_number:
            raise ConflictError(self._why_not_next(move))
        try:
            self._make(move)
        except IllegalMoveError as illegal:
            raise RefusedMoveError(illegal) from None

    def time_to_think(self, people: Iterable[int]) -> timedelta:
        """For the computer's next move, at a table where `people` are the seats that it is not."""
        if self.moves:
            return THINKING
        return TO_CLAIM if any(self.hand.view(seat).may_redeal for seat in people) else TO_LOOK

    def require_redeal(self, seat: int) -> None:
        """Refuse this seat's claim to a redeal, unless it is valid."""
        if not self.hand.view(seat).may_redeal:
            raise ConflictError(
                _("No redeal: the first play has been made.")
                if self.moves
                else _("These cards allow no redeal.")
            )

    def _make(self, move: Move) -> None:
        if move.number == CALL and move.cards:
            self.hand.call(move.seat, move.cards[0])
        else:
            self.hand.move(move.seat, move.cards, move.seconds)
        self.moves[move.number] = move

    def _why_not_next(self, move: Move) -> str:
        if self.next_number == CALL:
            return _("The banker has yet to call a card.")
        if move.number == CALL:
            return _("No card is to be called now.")
        message = _("The next move is number %(next)s, not %(sent)s. Look at the table again.")
        return message % {"sent": move.number, "next": self.next_number}


def own_rules(game: AnyGame, rules: msgspec.Struct) -> dict[str, object]:
    """The game's options alone, without those that an event adds."""
    return {name: getattr(rules, name) for name in game.rules_type.__struct_fields__}


def require_deal_id(deal_id: int, meant: int | None) -> None:
    if meant not in (None, deal_id):
        raise ConflictError(
            _("That was meant for cards that have been thrown in."), field="deal_id"
        )


def store_phone_deal(
    hand: HandInPlay,
    cards: Sequence[Sequence[Card]],
    lots: Mapping[str, object],
    rules: msgspec.Struct,
    *,
    by: str,
) -> PhoneDeal:
    own = own_rules(hand.sheet.game, rules)
    deal = store_deal(hand, DealKind.TO_PHONES, lots=lots, by=by)
    return PhoneDeal.objects.create(deal=deal, cards=cards, leader=hand.leader, rules=own)


def phone_deal_of(hand: HandInPlay) -> PhoneDeal | None:
    """None if the hand is not dealt, or is played with real cards."""
    deal = hand.deal
    return deal.on_phones if deal and deal.kind == DealKind.TO_PHONES else None


def read_play(dealt: PhoneDeal, game: AnyGame) -> Play:
    deal, rules = dealt.deal, msgspec.convert(dealt.rules, game.rules_type)
    hand = game.start(
        dealt.cards, number=deal.number, leader=dealt.leader, lots=deal.lots, rules=rules
    )
    moves = dealt.moves.order_by("number").values_list(*Move._fields)
    return Play(hand, rules, map(Move._make, moves))


def store_move(dealt: PhoneDeal, play: Play, move: Move) -> None:
    play.add(move)
    PhoneMove.objects.create(phone_deal=dealt, **move._asdict())


def require_real_cards(hand: HandInPlay) -> None:
    """While a hand is in play on phones, nothing but its last move may give it a result."""
    dealt = phone_deal_of(hand)
    if dealt and not read_play(dealt, hand.sheet.game).is_over:
        raise ConflictError(
            _("Hand %(number)s is being played on the phones. To use real cards, void that deal.")
            % {"number": hand.number}
        )

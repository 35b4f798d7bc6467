"""A hand of Jiaxing Atom that its players move in themselves."""

from collections.abc import Sequence
from typing import Any

from games.cards import JOKERS, RANKS, Card
from games.deals import Deal, ImpossibleDealError
from games.illegal_moves import IllegalMoveError
from games.jiaxing_atom.hand import Hand
from games.jiaxing_atom.pack import SEATS, group_of
from games.jiaxing_atom.record import AtomRecord, Move, make_moves
from games.jiaxing_atom.replay import ending
from games.jiaxing_atom.rules import Rules
from games.jiaxing_atom.settlement import Result, score
from games.jiaxing_atom.sides import Side
from games.playing import LiveHand, SeatView, SideName, Status, as_json, no_call
from games.records.schema import plain_rules
from games.translation import gettext as _


class LiveAtom(LiveHand):
    _hand: Hand

    def __init__(self, deal: Deal, *, knife: str, banker: int, rules: Rules) -> None:
        super().__init__(deal, SEATS)
        # The engine cannot start without a call. This one is never shown, nor played under.
        any_call = "4D" if knife == "3" else "3D"
        rules = plain_rules(rules, Rules)
        self._hand = Hand(deal, knife=knife, banker=banker, call=any_call, rules=rules)
        self._call: Card | None = None

    @property
    def status(self) -> Status:
        return super().status if self._call else "calling"

    @property
    def result(self) -> Result | None:
        return Result(self._hand.outcome.winners) if self._hand.outcome else None

    def call(self, seat: int, card: Card) -> None:
        hand = self._hand
        if self._call:
            raise no_call()
        if seat != hand.banker:
            raise IllegalMoveError("out_of_turn", self._waiting())
        try:
            self._hand = Hand(
                self._deal, knife=hand.knife, banker=seat, call=card, rules=hand.rules
            )
        except ImpossibleDealError:
            message = _("You may call any card but a joker or the knife, which is %(knife)s.")
            raise IllegalMoveError("bad_call", message % {"knife": hand.knife}) from None
        self._call = card

    def record(self) -> dict[str, Any]:
        hand = self._hand
        moves = (Move(move.seat, move.cards or (), taken) for move, taken in self._timed_moves())
        record = AtomRecord(
            knife=hand.knife,
            banker=hand.banker,
            call=hand.call,
            rules=hand.rules,
            deal=self._deal,
            moves=tuple(moves),
        )
        return as_json(record) | {"call": self._call}

    def view(self, seat: int | None) -> SeatView:
        hand, view = self._hand, super().view(seat)
        view.knife, view.banker, view.call = hand.knife, hand.banker, self._call
        view.trick_points, view.captured = hand.trick_points, hand.captured
        view.finish_order = tuple(hand.finish_order)

        seen = {*(view.cards or ()), *(card for move in view.moves for card in move.cards or ())}
        plain = (rank for rank in RANKS if rank != hand.knife)
        view.ranks = ranks = (*plain, hand.knife, *(joker for joker in JOKERS if joker in seen))
        if view.cards:
            view.cards = tuple(sorted(view.cards, key=lambda card: ranks.index(group_of(card))))

        if self._call:
            possible = hand.possible_banker_sides()
            view.sides = tuple(_side_of(each, possible) for each in SEATS)
            view.own_side = _side_of(seat, {hand.banker_side}) if seat else None
        else:
            view.sides = tuple("banker" if each == hand.banker else None for each in SEATS)
            if seat == hand.banker:
                view.own_side = "banker"
                view.may_call = tuple(rank for rank in RANKS if rank != hand.knife)

        if result := self.result:
            view.points = score(result, hand.rules)
            # Who has won comes first: a phone's screen has no room for all the notes.
            notes = sorted(ending(hand), key=lambda note: note.code != "result")
            view.notes = tuple(note.message for note in notes)
        return view

    def _make(self, seat: int, cards: Sequence[Card] | None, seconds: float | None) -> None:
        if not self._call:
            raise IllegalMoveError("must_call", self._asking())
        make_moves(self._hand, [Move(seat, tuple(cards or ()))])

    def _asking(self) -> str:
        if self._call:
            return super()._asking()
        return _("You are the banker: call a card. Anyone with two or more of it is your partner.")

    def _waiting(self) -> str:
        if self._call:
            return super()._waiting()
        return _("Seat %(seat)s is the banker, and is calling a card.") % {"seat": self.turn}


def _side_of(seat: int, possible_banker_sides: set[Side]) -> SideName | None:
    """The seat's side, if it is the same in every case."""
    with_banker = {seat in side for side in possible_banker_sides}
    if len(with_banker) > 1:
        return None
    return "banker" if True in with_banker else "others"

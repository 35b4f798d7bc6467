"""A hand of Big Two that its players move in themselves."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from games.big_two.hand import Hand, Outcome
from games.big_two.points import HAND_SIZE, Result, points_for
from games.big_two.record import BigTwoRecord, Move, make_moves
from games.big_two.replay import liability
from games.big_two.rules import Rules
from games.big_two.seats import SEATS, order_of_play, seat_after
from games.cards import Card, show_card
from games.deals import Deal
from games.playing import LiveHand, MoveWarning, SeatView, as_json
from games.records.schema import plain_rules
from games.translation import gettext as _


class LiveBigTwo(LiveHand):
    may_time_out = True
    _hand: Hand

    def __init__(self, deal: Deal, *, number: int, leader: int | None, rules: Rules) -> None:
        super().__init__(deal, order_of_play(number))
        self._hand = Hand(deal, number=number, leader=leader, rules=plain_rules(rules, Rules))
        self._leader = self._hand.turn

    @property
    def result(self) -> Result | None:
        return self._hand.outcome.result if self._hand.outcome else None

    def record(self) -> dict[str, Any]:
        moves = (_written(move.seat, move.cards, seconds) for move, seconds in self._timed_moves())
        return as_json(
            BigTwoRecord(
                hand=self._hand.number,
                leader=self._leader,
                rules=self._hand.rules,
                deal=self._deal,
                moves=tuple(moves),
            )
        )

    def view(self, seat: int | None) -> SeatView:
        hand, view = self._hand, super().view(seat)
        view.may_redeal = not self._moves and seat in hand.may_redeal
        if hand.outcome:
            view.points = hand.outcome.points
            view.notes = tuple(_closing_notes(hand.outcome, hand.rules))
        elif seat and seat == hand.turn:
            view.warnings = tuple(_warnings(hand, seat))
            if hand.number == 1 and not self._moves:
                view.must_include = "3D"
                view.prompt = _("You open: play 3♦, alone or in a combination.")
        return view

    def _make(self, seat: int, cards: Sequence[Card] | None, seconds: float | None) -> None:
        make_moves(self._hand, [_written(seat, cards, seconds)])


def _written(seat: int, cards: Sequence[Card] | None, seconds: float | None) -> Move:
    if cards is None:
        return Move(seat, timeout=True, seconds=seconds)
    return Move(seat, tuple(cards), seconds=seconds)


def _warnings(hand: Hand, seat: int) -> Iterator[MoveWarning]:
    """The pass and each single are tried on a copy of the hand, to see if the engine flags them."""
    following = seat_after(seat, hand.number)
    if hand.cards_left[following - 1] != 1:
        return
    singles = [play.cards for play in hand.legal_plays() if play.size == 1]
    for cards in [(), *singles] if hand.may_pass else singles:
        trial = deepcopy(hand)
        make_moves(trial, [Move(seat, cards)])
        if len(trial.flags) > len(hand.flags):
            message = _(
                "Seat %(next)s holds one card, so you should block with your highest, %(card)s. "
                "If they go out now, you may have to take all the losers' points."
            )
            highest = show_card(hand.holding(seat)[-1])
            yield MoveWarning(cards, message % {"next": following, "card": highest})


def _closing_notes(outcome: Outcome, rules: Rules) -> Iterator[str]:
    result = outcome.result
    if result.timed_out:
        yield _("Seat %(seat)s timed out, and scores twice the highest of the others.") % {
            "seat": result.timed_out
        }
    else:
        yield _("Seat %(seat)s wins.") % {"seat": result.winner}
    for seat, left in zip(SEATS, result.cards_left, strict=True):
        points = points_for(left, rules)
        if points > left and seat != result.timed_out:
            if left == HAND_SIZE:
                message = _(
                    "Seat %(seat)s played no card, so all 13 count three times: %(points)s."
                )
            else:
                message = _("Seat %(seat)s's cards left, %(left)s, count double: %(points)s.")
            yield message % {"seat": seat, "left": left, "points": points}
    yield from (note.message for note in liability(outcome))

"""One hand of Jiaxing Atom, move by move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct

from games import cards as deck
from games import illegal_moves
from games.cards import RANKS, Card, rank_of, show_card
from games.deals import Deal, ImpossibleDealError, check_deal, check_seat
from games.jiaxing_atom.checker import explain
from games.jiaxing_atom.combinations import Combination, beats, classify
from games.jiaxing_atom.pack import PACK, SEATS, in_order, points_in
from games.jiaxing_atom.rules import DEFAULT_RULES, Rules
from games.jiaxing_atom.selections import selections
from games.jiaxing_atom.settlement import Ending, Outcome, Tally
from games.jiaxing_atom.sides import Side, banker_side, possible_banker_sides
from games.translation import gettext as _


class Capture(Struct, frozen=True):
    """A trick taken: at which move, by whom, and the points in it."""

    move: int
    seat: int
    points: int


class Hand:
    """A hand in play. A move that raises `IllegalMoveError` changes nothing."""

    seats = SEATS

    def __init__(
        self, deal: Deal, *, knife: str, banker: int, call: Card, rules: Rules = DEFAULT_RULES
    ) -> None:
        self._held = {seat: Counter(in_order(cards)) for seat, cards in enumerate(deal, 1)}
        check_deal(deal, PACK, len(SEATS))
        check_seat("banker", banker, SEATS)
        _check_call(call, knife)
        self.knife = knife
        self.banker = banker
        self.call = call
        self.rules = rules
        self._called_cards = {seat: held[call] for seat, held in self._held.items()}
        self.banker_side = banker_side(banker, self._called_cards)
        self._captured = dict.fromkeys(SEATS, 0)
        self._passes_to_go = 0

        self.turn: int | None = banker
        """The seat to move, or `None` once the hand is over."""
        self.to_beat: Combination | None = None
        """The last play of this trick, or `None` when the seat to move leads."""
        self.last_player = banker
        self.trick_points = 0
        self.moves_made = 0
        self.captures: list[Capture] = []
        self.finish_order: list[int] = []
        self.outcome: Outcome | None = None

    @property
    def cards_left(self) -> tuple[int, ...]:
        return tuple(held.total() for held in self._held.values())

    @property
    def captured(self) -> tuple[int, ...]:
        """What each seat has taken in tricks, before any settlement."""
        return tuple(self._captured.values())

    @property
    def may_pass(self) -> bool:
        return self.turn is not None and self.to_beat is not None

    def holding(self, seat: int) -> tuple[Card, ...]:
        return in_order(self._held[seat].elements())

    def classify(self, cards: Sequence[Card]) -> Combination | None:
        return classify(cards, self.knife)

    def possible_banker_sides(self) -> set[Side]:
        """What an onlooker can tell from the plays. One answer means that the sides are out."""
        if self.outcome:
            return {self.banker_side}
        played = {seat: self._called_cards[seat] - self._held[seat][self.call] for seat in SEATS}
        cards_left = dict(zip(SEATS, self.cards_left, strict=True))
        return possible_banker_sides(self.banker, played, cards_left)

    def legal_plays(self) -> Iterator[Combination]:
        """Each different set of cards that the seat to move may play, found as it is asked for."""
        return self._legal_plays(rng=None)

    def random_play(self, rng: Random) -> Combination | None:
        """Any one legal play, without listing the rest; `None` only if there is none."""
        return next(self._legal_plays(rng), None)

    def play(self, seat: int, cards: Sequence[Card]) -> None:
        if seat != self.turn or self.outcome:
            raise illegal_moves.not_on_turn(seat, cards, self.turn)
        held, play = self._held[seat], self.classify(cards)
        if play is None or any(cards.count(card) > held[card] for card in set(cards)):
            raise illegal_moves.unplayable(seat, cards, self.holding(seat))
        if self.to_beat and not beats(play, self.to_beat, self.rules):
            reason = explain(play, self.to_beat, self.rules)
            raise illegal_moves.does_not_beat(seat, play, self.to_beat, self.last_player, reason)

        self.moves_made += 1
        for card in play.cards:
            held[card] -= 1
        self.to_beat = play
        self.last_player = seat
        self.trick_points += points_in(play.cards)
        self._passes_to_go = len(SEATS) - len(self.finish_order) - 1
        if not any(held.values()):
            self.finish_order.append(seat)
            if self._tally().a_side_is_out():
                self._capture_trick(seat)
                self._end("side_out")
                return
        self.turn = self._next_holder(seat)

    def pass_turn(self, seat: int) -> None:
        if seat != self.turn or self.outcome:
            raise illegal_moves.not_on_turn(seat, (), self.turn)
        if self.to_beat is None:
            raise illegal_moves.must_lead(seat)

        self.moves_made += 1
        self._passes_to_go -= 1
        if self._passes_to_go:
            self.turn = self._next_holder(seat)
        else:
            self._complete_trick()

    def _legal_plays(self, rng: Random | None) -> Iterator[Combination]:
        if self.turn is None:
            return iter(())
        # Copied now, so that moves made while the caller iterates do not change the answer.
        held, to_beat = self._held[self.turn].copy(), self.to_beat
        plays = (classify(cards, self.knife) for cards in selections(held, rng))
        return (
            play for play in plays if play and (to_beat is None or beats(play, to_beat, self.rules))
        )

    def _next_holder(self, seat: int) -> int:
        following = seat % len(SEATS) + 1
        return self._next_holder(following) if following in self.finish_order else following

    def _complete_trick(self) -> None:
        last = self.last_player
        self.turn = leader = self._next_holder(last) if last in self.finish_order else last
        self._capture_trick(last if self.rules.last_trick_points == "finisher" else leader)
        if self._tally().has_enough(self.rules):
            self._end("points")

    def _capture_trick(self, seat: int) -> None:
        self.captures.append(Capture(self.moves_made, seat, self.trick_points))
        self._captured[seat] += self.trick_points
        self.trick_points = 0
        self.to_beat = None

    def _tally(self) -> Tally:
        return Tally(self.banker_side, self.finish_order, self._captured)

    def _end(self, ended_by: Ending) -> None:
        in_hand = {seat: points_in(held.elements()) for seat, held in self._held.items()}
        self.turn = None
        self.outcome = self._tally().outcome(ended_by, in_hand, self.rules)


def _check_call(call: Card, knife: str) -> None:
    if knife not in RANKS:
        raise ImpossibleDealError("knife", _("The knife is a rank, such as 7, 10 or K."))
    if call not in deck.PACK:
        raise ImpossibleDealError(
            "call", _("The banker must call a card by rank and suit, and may not call a joker.")
        )
    if rank_of(call) == knife:
        raise ImpossibleDealError(
            "call",
            _("The banker may not call %(card)s, because %(knife)s is the knife.")
            % {"card": show_card(call), "knife": knife},
        )

"""One hand of Big Two, move by move."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games import illegal_moves
from games.big_two.card_sets import WHOLE_PACK, CardSet, card_set, cards_in, highest
from games.big_two.checker import explain
from games.big_two.combinations import (
    CLASSIFIERS,
    SIZES,
    Combination,
    beats,
    combinations_in,
)
from games.big_two.points import HAND_SIZE, Result, next_leader, score
from games.big_two.redeal import is_weak
from games.big_two.rules import DEFAULT_RULES, Rules
from games.big_two.seats import SEATS, seat_after, seat_before
from games.cards import PACK, Card
from games.deals import Deal, ImpossibleDealError, check_deal, check_seat
from games.illegal_moves import IllegalMoveError
from games.plays import show_play
from games.translation import gettext as _

_THREE_OF_DIAMONDS = card_set(["3D"])
_SEAT_AFTER = [{seat: seat_after(seat, parity) for seat in SEATS} for parity in (0, 1)]


class Flag(Struct, frozen=True, gc=False):
    """A move that stands, but that a referee should know of."""

    move: int
    seat: int
    code: Literal["did_not_block", "slow_play"]


class Outcome(Struct, frozen=True, gc=False):
    result: Result
    points: tuple[int, ...]
    next_leader: int


class Hand:
    """A hand in play. A move that raises `IllegalMoveError` changes nothing.

    `number` sets the direction. Hand 1 is led by the holder of 3♦; a later one needs `leader`.
    """

    seats = SEATS

    def __init__(
        self,
        deal: Deal,
        *,
        number: int = 1,
        leader: int | None = None,
        rules: Rules = DEFAULT_RULES,
    ) -> None:
        self.number = number
        self.rules = rules
        self._dealt = _card_sets(deal)
        self._held = self._dealt.copy()
        self._seat_after = _SEAT_AFTER[number % 2]
        self._classifier = CLASSIFIERS[rules.flush_order]
        self._on_last_card: set[int] = set()
        self._must_include = _THREE_OF_DIAMONDS if number == 1 else 0
        self._liable_if_out_at: int | None = None

        self.turn: int | None = self._first_leader(leader)
        """The seat to move, or `None` once the hand is over."""
        self.to_beat: Combination | None = None
        """The last play of this trick, or `None` when the seat to move leads."""
        self.last_player = self.turn
        self.moves_made = 0
        self.flags: list[Flag] = []
        self.outcome: Outcome | None = None

    @property
    def cards_left(self) -> tuple[int, ...]:
        return tuple(map(int.bit_count, self._held.values()))

    @property
    def may_redeal(self) -> list[int]:
        """The seats whose cards, as dealt, allow a redeal."""
        return [seat for seat, dealt in self._dealt.items() if is_weak(dealt)]

    @property
    def may_pass(self) -> bool:
        return self.turn is not None and self.to_beat is not None

    def holding(self, seat: int) -> tuple[Card, ...]:
        """The seat's cards, from the lowest."""
        return cards_in(self._held[seat])

    def classify(self, cards: Sequence[Card]) -> Combination | None:
        return self._classifier[tuple(cards)]

    def legal_plays(self) -> list[Combination]:
        """What the seat to move may play, by size and then from the weakest."""
        if self.turn is None:
            return []
        held, to_beat, required = self._held[self.turn], self.to_beat, self._must_include
        return [
            play
            for size in (SIZES if to_beat is None else (to_beat.size,))
            for play in combinations_in(held, size, self.rules.flush_order)
            if play.card_set & required == required and (to_beat is None or beats(play, to_beat))
        ]

    def play(self, seat: int, cards: Sequence[Card], seconds: float | None = None) -> None:
        """Play these cards. `seconds` is how long the move took, where that is known."""
        if seat != self.turn or self.outcome:
            raise illegal_moves.not_on_turn(seat, cards, self.turn)
        held, play = self._held[seat], self._classifier[tuple(cards)]
        if play is None or (played := play.card_set) & held != played:
            raise illegal_moves.unplayable(seat, cards, self.holding(seat))
        if self._must_include and not played & self._must_include:
            raise _must_open_with_3d(seat, play)
        to_beat = self.to_beat
        if to_beat is not None and not beats(play, to_beat):
            code = "does_not_beat" if play.size == to_beat.size else "wrong_size"
            reason = explain(play, to_beat, self.rules)
            raise illegal_moves.does_not_beat(seat, play, to_beat, self.last_player, reason, code)

        self.moves_made += 1
        self.turn = following = self._seat_after[seat]
        if seconds is not None:
            self._check_clock(seat, seconds)
        if following in self._on_last_card and play.size == 1 and played != highest(held):
            self._flag_missed_block(seat, following)
        self._held[seat] = left = held ^ played
        self._must_include = 0
        self.to_beat = play
        self.last_player = seat
        if not left:
            self._go_out()
        elif left.bit_count() == 1:
            self._on_last_card.add(seat)

    def pass_turn(self, seat: int, seconds: float | None = None) -> None:
        if seat != self.turn or self.outcome:
            raise illegal_moves.not_on_turn(seat, (), self.turn)
        to_beat = self.to_beat
        if to_beat is None:
            raise illegal_moves.must_lead(seat)

        self.moves_made += 1
        self.turn = following = self._seat_after[seat]
        if seconds is not None:
            self._check_clock(seat, seconds)
        if (
            following in self._on_last_card
            and to_beat.size == 1
            and highest(self._held[seat]) > to_beat.card_set
        ):
            self._flag_missed_block(seat, following)
        if following == self.last_player:
            self.to_beat = None

    def time_out(self, seat: int) -> None:
        """The referee rules the hand lost by the seat to move."""
        if seat != self.turn or self.outcome:
            raise illegal_moves.not_on_turn(seat, None, self.turn)
        self.moves_made += 1
        self._end(Result(self.cards_left, timed_out=seat))

    def _first_leader(self, leader: int | None) -> int:
        if self.number < 1:
            raise ImpossibleDealError("hand", _("Hands are numbered from 1."))
        if self.number > 1:
            if leader is None:
                raise ImpossibleDealError("leader", _("From hand 2 on, say which seat leads."))
            check_seat("leader", leader, SEATS)
            return leader
        [opener] = [seat for seat, held in self._held.items() if held & _THREE_OF_DIAMONDS]
        if leader not in (None, opener):
            raise ImpossibleDealError(
                "leader",
                _("Seat %(leader)s cannot lead hand 1, because seat %(opener)s holds 3♦.")
                % {"leader": leader, "opener": opener},
            )
        return opener

    def _check_clock(self, seat: int, seconds: float) -> None:
        if seconds > self.rules.seconds_per_move:
            self.flags.append(Flag(self.moves_made, seat, "slow_play"))

    def _flag_missed_block(self, seat: int, following: int) -> None:
        """Call this while the seat still holds what it held before the move."""
        self.flags.append(Flag(self.moves_made, seat, "did_not_block"))
        it_mattered = highest(self._held[seat]) > self._held[following]
        if it_mattered or self.rules.block_liability == "always":
            self._liable_if_out_at = self.moves_made + 1

    def _go_out(self) -> None:
        liable = None
        if self.moves_made == self._liable_if_out_at:
            liable = seat_before(self.last_player, self.number)
        self._end(Result(self.cards_left, failed_to_block=liable))

    def _end(self, result: Result) -> None:
        self.turn = None
        self.outcome = Outcome(result, score(result, self.rules), next_leader(result, self.number))


def _card_sets(deal: Deal) -> dict[int, CardSet]:
    dealt = dict(enumerate(map(card_set, deal), 1))
    # The sets add up to the pack only if no card is missing; counting them says what is wrong.
    if sum(dealt.values()) != WHOLE_PACK or list(map(len, deal)) != [HAND_SIZE] * len(SEATS):
        check_deal(deal, PACK, len(SEATS))
    return dealt


def _must_open_with_3d(seat: int, play: Combination) -> IllegalMoveError:
    return IllegalMoveError(
        "must_open_with_3d",
        _("Seat %(seat)s played %(play)s, but the first play of hand 1 must contain 3♦.")
        % {"seat": seat, "play": show_play(play)},
        _("The first play of hand 1 must contain 3♦."),
    )

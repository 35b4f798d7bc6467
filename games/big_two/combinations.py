"""Which cards make a play, and which play beats which."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations, product
from typing import get_args

from msgspec import Struct

from games.big_two.card_sets import (
    OF_RANK,
    OF_SUIT,
    CardSet,
    card_set,
    cards_in,
    rank_and_suit,
    ranks_in,
    split,
)
from games.big_two.rules import DEFAULT_RULES, FlushOrder, Rules
from games.cards import RANKS, Card
from games.translation import gettext as _

SIZES = (1, 2, 3, 5)


class Kind(IntEnum):
    """Among five-card plays, a later kind beats an earlier one."""

    SINGLE = 1
    PAIR = 2
    TRIPLE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class Combination(Struct, frozen=True, gc=False):
    kind: Kind
    card_set: CardSet
    size: int
    strength: tuple[int, ...]
    """Of two plays of one size, the one with the greater strength wins."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return cards_in(self.card_set)

    @property
    def name(self) -> str:
        return {
            Kind.SINGLE: _("single"),
            Kind.PAIR: _("pair"),
            Kind.TRIPLE: _("triple"),
            Kind.STRAIGHT: _("straight"),
            Kind.FLUSH: _("flush"),
            Kind.FULL_HOUSE: _("full house"),
            Kind.FOUR_OF_A_KIND: _("four of a kind"),
            Kind.STRAIGHT_FLUSH: _("straight flush"),
        }[self.kind]

    def __repr__(self) -> str:
        return f"<{self.kind.name} {' '.join(self.cards)}>"


# From the lowest: 34567 up to 10JQKA, then 23456, then A2345.
_STRAIGHTS = (
    *(RANKS[start : start + 5] for start in range(RANKS.index("10") + 1)),
    ("2", "3", "4", "5", "6"),
    ("A", "2", "3", "4", "5"),
)
_STRAIGHT_PLACES = {
    ranks_in(sum(OF_RANK[rank] for rank in ranks)): place for place, ranks in enumerate(_STRAIGHTS)
}
_SUITS = tuple(OF_SUIT.values())


def classify(cards: Sequence[Card], rules: Rules = DEFAULT_RULES) -> Combination | None:
    """The combination that these cards make, in any order, or `None`."""
    return CLASSIFIERS[rules.flush_order][tuple(cards)]


class Classifier(dict[tuple[Card, ...], Combination | None]):
    """Look up any cards to classify them. It remembers plays, since the same few keep coming up.

    Unlike `lru_cache`, it keeps nothing that is not a play: that could be a megabyte of cards.
    """

    _CAPACITY = 2**15

    def __init__(self, flush_order: FlushOrder) -> None:
        self._flush_order = flush_order

    def __missing__(self, cards: tuple[Card, ...]) -> Combination | None:
        distinct = card_set(cards)
        if distinct.bit_count() != len(cards):
            return None
        if play := combination_of(distinct, self._flush_order):
            if len(self) >= self._CAPACITY:
                self.clear()
            self[cards] = play
        return play

    def __deepcopy__(self, memo: object) -> "Classifier":
        """A copy of a hand, made to try a move on, shares this with the original."""
        return self


CLASSIFIERS = {order: Classifier(order) for order in get_args(FlushOrder)}


def beats(play: Combination, other: Combination) -> bool:
    """Both must have been classified under the same rules."""
    return play.size == other.size and play.strength > other.strength


# A pack holds 19,898 plays, so a long file soon finds nearly every one of its plays here.
@lru_cache(maxsize=2**15)
def combination_of(cards: CardSet, flush_order: FlushOrder) -> Combination | None:
    size = cards.bit_count()
    if size not in SIZES:
        return None
    if size == 5:
        strength = _five_card_strength(cards, flush_order)
        return strength and Combination(strength[0], cards, size, strength)
    if ranks_in(cards).bit_count() > 1:
        return None
    rank, suit = rank_and_suit(cards)
    return Combination(Kind(size), cards, size, (rank,) if size == 3 else (rank, suit))


def _five_card_strength(cards: CardSet, flush_order: FlushOrder) -> tuple[Kind, int, int] | None:
    """The kind, then what decides within it."""
    ranks = ranks_in(cards)
    top_rank, top_suit = rank_and_suit(cards)
    one_suit = cards & _SUITS[top_suit] == cards
    if ranks in _STRAIGHT_PLACES:
        kind = Kind.STRAIGHT_FLUSH if one_suit else Kind.STRAIGHT
        return kind, _STRAIGHT_PLACES[ranks], top_suit
    if one_suit and flush_order == "suit_first":
        return Kind.FLUSH, top_suit, top_rank
    if one_suit:
        return Kind.FLUSH, top_rank, top_suit
    if ranks.bit_count() == 2:
        # Whichever end the three or the four is at, it covers the middle card.
        main_rank, _suit = rank_and_suit(split(cards)[2])
        is_four = (cards & OF_RANK[RANKS[main_rank]]).bit_count() == 4
        return Kind.FOUR_OF_A_KIND if is_four else Kind.FULL_HOUSE, main_rank, 0
    return None


def combinations_in(held: CardSet, size: int, flush_order: FlushOrder) -> list[Combination]:
    """Every combination of `size` cards among those held, from the weakest."""
    candidates = _five_card_sets(held) if size == 5 else _sets_of_one_rank(held, size)
    # A straight flush comes up twice, as a straight and as a flush.
    found = (combination_of(cards, flush_order) for cards in sorted(set(candidates)))
    return sorted(filter(None, found), key=lambda play: play.strength)


def _sets_of_one_rank(held: CardSet, size: int) -> Iterator[CardSet]:
    for rank in OF_RANK.values():
        if (held & rank).bit_count() >= size:
            yield from map(sum, combinations(split(held & rank), size))


def _five_card_sets(held: CardSet) -> Iterator[CardSet]:
    by_rank = {rank: split(held & cards) for rank, cards in OF_RANK.items()}
    for straight in _STRAIGHTS:
        yield from map(sum, product(*(by_rank[rank] for rank in straight)))
    for suit in _SUITS:
        yield from map(sum, combinations(split(held & suit), 5))
    for size in (3, 4):
        for main in _sets_of_one_rank(held, size):
            yield from (main | rest for rest in _sets_of_one_rank(held & ~main, 5 - size))

"""A set of cards as the bits of an integer: 3♦ is the lowest bit, and 2♠ the highest.

So a higher card is a larger number, and "holds all of these" is one `&`.
"""

from collections.abc import Iterable

from games.cards import PACK, RANKS, SUIT_SYMBOLS, Card, UnknownCardError

CardSet = int

_BITS = {card: 1 << place for place, card in enumerate(PACK)}


def card_set(cards: Iterable[Card]) -> CardSet:
    bits = 0
    try:
        for card in cards:
            bits |= _BITS[card]
    except KeyError:
        raise UnknownCardError(card) from None
    return bits


def highest(cards: CardSet) -> CardSet:
    return 1 << (cards.bit_length() - 1)


def rank_and_suit(cards: CardSet) -> tuple[int, int]:
    """The places of the highest card's rank and suit, counted from 0."""
    return divmod(cards.bit_length() - 1, 4)


def ranks_in(cards: CardSet) -> CardSet:
    """One card for each rank among these: its diamond."""
    return (cards | cards >> 1 | cards >> 2 | cards >> 3) & OF_SUIT["D"]


def split(cards: CardSet) -> list[CardSet]:
    """Each card by itself, from the lowest."""
    singles = []
    while cards:
        lowest = cards & -cards
        singles.append(lowest)
        cards ^= lowest
    return singles


def cards_in(cards: CardSet) -> tuple[Card, ...]:
    """The cards, from the lowest."""
    return tuple(PACK[single.bit_length() - 1] for single in split(cards))


WHOLE_PACK = card_set(PACK)
OF_RANK = {rank: card_set(rank + suit for suit in SUIT_SYMBOLS) for rank in RANKS}
OF_SUIT = {suit: card_set(rank + suit for rank in RANKS) for suit in SUIT_SYMBOLS}

"""Five decks with their jokers, and what the cards are worth."""

from collections.abc import Iterable

from games import cards as deck
from games.cards import JOKERS, RANKS, Card, UnknownCardError, rank_of
from games.translation import gettext as _

SEATS = (1, 2, 3, 4, 5)
DECKS = 5
DECK: tuple[Card, ...] = (*deck.PACK, *JOKERS)
PACK = DECK * DECKS

_POINTS = {card: {"5": 5, "10": 10, "K": 10}.get(rank_of(card), 0) for card in DECK}
_PLACES = {card: place for place, card in enumerate(DECK)}


def parse_card(text: str) -> Card:
    """A joker or one of the 52 cards, from any of its spellings."""
    return text.upper() if text.upper() in JOKERS else deck.parse_card(text)


def parse_rank(text: str) -> str:
    rank = "10" if text.upper() == "T" else text.upper()
    if rank not in RANKS:
        raise ValueError(
            _("“%(text)s” is not a rank. Write one such as 7, 10 or K, with no suit.")
            % {"text": text[:20]}
        )
    return rank


def group_of(card: Card) -> str:
    """The card's rank, or a joker's name."""
    return card if card in JOKERS else rank_of(card)


def points_in(cards: Iterable[Card]) -> int:
    return sum(map(_POINTS.__getitem__, cards))


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards from 3♦ up to 2♠, and then the jokers."""
    try:
        return tuple(DECK[place] for place in sorted(map(_PLACES.__getitem__, cards)))
    except KeyError as error:
        raise UnknownCardError(error.args[0]) from None

"""Who is with the banker, and how much of that the play has given away."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement

from games.jiaxing_atom.pack import DECKS, SEATS

Side = tuple[int, ...]


def banker_side(banker: int, called_cards: Mapping[int, int]) -> Side:
    """The banker, and each seat that was dealt two or more of the called card."""
    return tuple(seat for seat in SEATS if seat == banker or called_cards[seat] >= 2)


def other_side(side: Side) -> Side:
    return tuple(seat for seat in SEATS if seat not in side)


def possible_banker_sides(
    banker: int, called_cards_played: Mapping[int, int], cards_left: Mapping[int, int]
) -> set[Side]:
    """Each banker's side that is still possible, to someone who has seen only the plays."""
    played = tuple(called_cards_played[seat] for seat in SEATS)
    room = tuple(min(cards_left[seat], DECKS) for seat in SEATS)
    return set(_sides_that_fit(banker, played, room))


@lru_cache(maxsize=256)
def _sides_that_fit(banker: int, played: tuple[int, ...], room: tuple[int, ...]) -> frozenset[Side]:
    """Every phone asks after every move, and few moves change the answer."""
    return frozenset(
        banker_side(banker, {seat: played[seat - 1] + held.count(seat) for seat in SEATS})
        for held in combinations_with_replacement(SEATS, DECKS - sum(played))
        if all(held.count(seat) <= room[seat - 1] for seat in held)
    )

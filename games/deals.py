"""Dealing a pack, and checking that a deal is the whole of one."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from games.cards import Card, show_cards
from games.translation import gettext as _

Deal = Sequence[Sequence[Card]]
"""Each seat's cards, in seat order."""


class Lot(NamedTuple):
    """Something that the dealer draws for each hand, beside the cards."""

    key: str
    """As in the game's records."""
    label: str
    values: Sequence[Any]
    parse: Callable[[str], object]


class ImpossibleDealError(ValueError):
    """No hand can start like this. `field` names the argument at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def shuffle_and_deal(pack: Sequence[Card], seats: int, rng: Random) -> tuple[tuple[Card, ...], ...]:
    cards = rng.sample(pack, len(pack))
    return tuple(tuple(sorted(cards[seat::seats], key=pack.index)) for seat in range(seats))


def check_deal(deal: Deal, pack: Sequence[Card], seats: int) -> None:
    """Raise `ImpossibleDealError` unless the deal is the whole pack, shared out evenly."""
    if len(deal) != seats:
        raise ImpossibleDealError(
            "deal",
            _("Give the cards of %(seats)s seats, not %(count)s.")
            % {"seats": seats, "count": len(deal)},
        )
    share = len(pack) // seats
    for seat, cards in enumerate(deal, 1):
        if len(cards) != share:
            raise ImpossibleDealError(
                "deal",
                _("Seat %(seat)s is dealt %(count)s cards. Each seat gets %(share)s.")
                % {"seat": seat, "count": len(cards), "share": share},
            )
    dealt, whole = Counter(chain.from_iterable(deal)), Counter(pack)
    if dealt != whole:
        raise ImpossibleDealError(
            "deal",
            _("The deal is not the whole pack. Dealt too often: %(extra)s. Missing: %(missing)s.")
            % {"extra": show_cards(dealt - whole), "missing": show_cards(whole - dealt)},
        )


def check_seat(field: str, seat: int, seats: Sequence[int]) -> None:
    if seat not in seats:
        raise ImpossibleDealError(
            field,
            _("There is no seat %(seat)s. Seats run from 1 to %(last)s.")
            % {"seat": seat, "last": seats[-1]},
        )

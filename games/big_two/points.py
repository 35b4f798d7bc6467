"""How a hand ended, whether it can have ended so, and what it scores."""

from msgspec import Struct

from games.big_two.rules import Rules
from games.big_two.seats import SEATS, direction, seat_before
from games.protocol import ImpossibleResultError
from games.translation import gettext as _
from games.translation import show_list

HAND_SIZE = 13


class Result(Struct, frozen=True):
    """The end of a hand, as a referee sees it."""

    cards_left: tuple[int, ...]
    timed_out: int | None = None
    failed_to_block: int | None = None

    @property
    def winner(self) -> int | None:
        return None if self.timed_out else self.cards_left.index(0) + 1

    @property
    def offender(self) -> int | None:
        """The seat that timed out or is liable for not blocking."""
        return self.timed_out or self.failed_to_block


def points_for(cards_left: int, rules: Rules) -> int:
    if cards_left == HAND_SIZE:
        return 3 * cards_left
    return 2 * cards_left if cards_left >= rules.double_from else cards_left


def score(result: Result, rules: Rules) -> tuple[int, ...]:
    """Each seat's points. Low is good."""
    points = [points_for(cards, rules) for cards in result.cards_left]
    if result.timed_out:
        del points[result.timed_out - 1]
        points.insert(result.timed_out - 1, 2 * max(points))
    elif result.failed_to_block:
        points = [sum(points) if seat == result.failed_to_block else 0 for seat in SEATS]
    return tuple(points)


def next_leader(result: Result, hand: int) -> int:
    """The winner. After a time-out, the fewest cards; among equals, first after the offender."""
    offender = result.timed_out
    if offender is None:
        return result.cards_left.index(0) + 1
    return min(
        (seat for seat in SEATS if seat != offender),
        key=lambda seat: (
            result.cards_left[seat - 1],
            (seat - offender) * direction(hand) % len(SEATS),
        ),
    )


def check_result(result: Result, hand: int) -> None:
    """Raise `ImpossibleResultError` unless hand number `hand` can end with this result."""
    _check_ranges(result)
    out = [seat for seat in SEATS if result.cards_left[seat - 1] == 0]
    if len(out) > 1:
        raise ImpossibleResultError(
            "cards_left",
            _("More than one player has 0 cards (seats %(seats)s). Only the winner has none.")
            % {"seats": show_list(out)},
        )
    if result.timed_out is None and not out:
        raise ImpossibleResultError(
            "cards_left", _("Nobody has 0 cards. Give the winner 0, or say who timed out.")
        )
    if result.timed_out is not None and out:
        raise ImpossibleResultError(
            "timed_out",
            _("Seat %(seat)s has 0 cards, but a time-out ends a hand with no winner.")
            % {"seat": out[0]},
        )
    if result.failed_to_block is None:
        return
    if not out:
        raise ImpossibleResultError(
            "failed_to_block", _("Nobody is liable for not blocking when a hand has no winner.")
        )
    blocker = seat_before(out[0], hand)
    if result.failed_to_block != blocker:
        raise ImpossibleResultError(
            "failed_to_block",
            _(
                "Seat %(named)s cannot be liable for not blocking. In this hand's direction, "
                "seat %(blocker)s plays just before the winner, seat %(winner)s."
            )
            % {"named": result.failed_to_block, "blocker": blocker, "winner": out[0]},
        )


def _check_ranges(result: Result) -> None:
    if len(result.cards_left) != len(SEATS):
        raise ImpossibleResultError(
            "cards_left",
            _("Give the cards left for four seats, not %(count)s.")
            % {"count": len(result.cards_left)},
        )
    for seat, cards in zip(SEATS, result.cards_left, strict=True):
        if not 0 <= cards <= HAND_SIZE:
            raise ImpossibleResultError(
                "cards_left",
                _("Seat %(seat)s has %(cards)s cards left. A player holds from 0 to 13.")
                % {"seat": seat, "cards": cards},
            )
    rulings = {"timed_out": result.timed_out, "failed_to_block": result.failed_to_block}
    for field, named in rulings.items():
        if named is not None and named not in SEATS:
            raise ImpossibleResultError(
                field, _("There is no seat %(seat)s. Seats run from 1 to 4.") % {"seat": named}
            )

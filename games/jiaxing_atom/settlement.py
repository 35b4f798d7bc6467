"""Whether a side has won, and what each side ends with."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from games.jiaxing_atom.pack import SEATS
from games.jiaxing_atom.rules import Rules
from games.jiaxing_atom.sides import Side, other_side

Ending = Literal["side_out", "points"]


class SidePoints(Struct, frozen=True):
    banker: int
    others: int


class Outcome(Struct, frozen=True):
    ended_by: Ending
    winners: Side
    side_points: SidePoints


class Result(Struct, frozen=True):
    winners: tuple[int, ...]

    def __post_init__(self) -> None:
        """The same winners are the same result, in whatever order they were named."""
        force_setattr(self, "winners", tuple(sorted(self.winners)))


def score(result: Result, rules: Rules) -> tuple[int, ...]:
    """Each loser gives each winner a point."""
    winners = len(result.winners)
    return tuple(len(SEATS) - winners if seat in result.winners else -winners for seat in SEATS)


def is_settled(ended_by: Ending, rules: Rules) -> bool:
    """A win on captures alone is not, since a settlement could undo it."""
    return not (ended_by == "points" and rules.early_end == "captured")


class Tally(Struct, frozen=True):
    """Where the points stand between tricks."""

    banker_side: Side
    finish_order: Sequence[int]
    captured: Mapping[int, int]

    def target(self, side: Side) -> int:
        """100 for each player, and 5 more unless the first finisher is one of them."""
        has_first_finisher = bool(self.finish_order) and self.finish_order[0] in side
        return 100 * len(side) + (0 if has_first_finisher else 5)

    def winners(self, points: SidePoints) -> Side | None:
        """The side that reaches its target with these points, if either does."""
        others = other_side(self.banker_side)
        if points.banker >= self.target(self.banker_side):
            return self.banker_side
        return others if points.others >= self.target(others) else None

    def a_side_is_out(self) -> bool:
        out = set(self.finish_order)
        return out.issuperset(self.banker_side) or out.issuperset(other_side(self.banker_side))

    def has_enough(self, rules: Rules) -> bool:
        """Whether a side's points end the hand early."""
        if rules.early_end == "off":
            return False
        points = self.secured() if rules.early_end == "secured" else self.as_captured()
        return self.winners(points) is not None

    def outcome(self, ended_by: Ending, points_in_hand: Mapping[int, int], rules: Rules) -> Outcome:
        points = self.settled(points_in_hand) if is_settled(ended_by, rules) else self.as_captured()
        winners = self.winners(points)
        assert winners, "The targets add up to 505, so one side reaches its own with 500 shared."
        return Outcome(ended_by, winners, points)

    def as_captured(self) -> SidePoints:
        return self._by_side(self.captured)

    def secured(self) -> SidePoints:
        """The captures that no settlement could move to the other side."""
        if not self.finish_order:
            return SidePoints(0, 0)
        first = self.finish_order[0]
        return self._by_side(
            {
                seat: points
                for seat, points in self.captured.items()
                if seat in self.finish_order or self._same_side(seat, first)
            }
        )

    def settled(self, points_in_hand: Mapping[int, int]) -> SidePoints:
        """Whoever still holds cards loses their captures to the first finisher, and the points in
        their hand to the opposing side."""
        points = dict.fromkeys(SEATS, 0)
        for seat, captured in self.captured.items():
            points[seat if seat in self.finish_order else self.finish_order[0]] += captured
        kept, forfeited = self._by_side(points), self._by_side(points_in_hand)
        return SidePoints(kept.banker + forfeited.others, kept.others + forfeited.banker)

    def _same_side(self, seat: int, other: int) -> bool:
        return (seat in self.banker_side) == (other in self.banker_side)

    def _by_side(self, points: Mapping[int, int]) -> SidePoints:
        banker = sum(points.get(seat, 0) for seat in self.banker_side)
        return SidePoints(banker, sum(points.values()) - banker)

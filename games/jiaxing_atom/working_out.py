"""Who won a hand, from what a referee can count at its end."""

from collections.abc import Sequence

from msgspec import Struct

from games.jiaxing_atom.closing_notes import closing_notes
from games.jiaxing_atom.pack import DECKS, PACK, SEATS, points_in
from games.jiaxing_atom.rules import DEFAULT_RULES, Rules
from games.jiaxing_atom.settlement import Ending, Outcome, Tally
from games.jiaxing_atom.sides import other_side
from games.protocol import ImpossibleResultError
from games.translation import gettext as _

ALL_POINTS = points_in(PACK)
_MOST_IN_A_HAND = sum(sorted(points_in([card]) for card in PACK)[-len(PACK) // len(SEATS) :])
_LARGEST_BANKER_SIDE = 1 + DECKS // 2


class Count(Struct, frozen=True, kw_only=True):
    """The table as the last trick left it, before any settlement."""

    banker_side: Sequence[int]
    first_out: int | None
    out: Sequence[int]
    """The seats with no cards left, in any order. `first_out` need not be named again."""
    captured: Sequence[int]
    held: Sequence[int]
    """The points still in each seat's hand."""


class WorkedOut(Struct, frozen=True):
    outcome: Outcome
    reasons: list[str]


def work_out(count: Count, rules: Rules = DEFAULT_RULES) -> WorkedOut:
    """Raises `ImpossibleResultError` if no hand can end like this."""
    _check_seats(count)
    first = [count.first_out] if count.first_out else []
    out = first + [seat for seat in count.out if seat not in first]
    _check_points(count, out)
    captured, held = (dict(zip(SEATS, each, strict=True)) for each in (count.captured, count.held))
    tally = Tally(tuple(sorted(count.banker_side)), out, captured)
    outcome = tally.outcome(_ending(tally, rules), held, rules)
    *before, result = (note.message for note in closing_notes(tally, held, outcome, rules))
    target = _(
        "A side needs 100 points for each of its players, and 5 more without the first finisher."
    )
    return WorkedOut(outcome, [*before, target, result])


def _ending(tally: Tally, rules: Rules) -> Ending:
    if len(tally.finish_order) == len(SEATS):
        message = _("Not everybody can be out: the hand ends as soon as one side is.")
        raise ImpossibleResultError("out", message)
    if tally.a_side_is_out() and not _was_won_earlier(tally, rules):
        return "side_out"
    if tally.has_enough(rules):
        return "points"
    if rules.early_end == "off":
        raise ImpossibleResultError("out", _("The hand is not over: neither side is out."))
    message = _("The hand is not over: neither side is out, and neither has enough points yet.")
    raise ImpossibleResultError("out", message)


def _was_won_earlier(tally: Tally, rules: Rules) -> bool:
    """A table may play on without noticing that a side has captured enough. That win stands.

    The side that is not out took no part of the last trick, so it had its captures before that.
    Whether it had the first finisher by then cannot be told.
    """
    sides = tally.banker_side, other_side(tally.banker_side)
    [still_in] = [side for side in sides if not set(side) <= set(tally.finish_order)]
    before = Tally(tally.banker_side, (), {seat: tally.captured[seat] for seat in still_in})
    return before.has_enough(rules)


def _check_seats(count: Count) -> None:
    if not (_are_seats(count.banker_side) and 1 <= len(count.banker_side) <= _LARGEST_BANKER_SIDE):
        message = _("The banker's side is one to three different seats: the banker and partners.")
        raise ImpossibleResultError("banker_side", message)
    if not _are_seats(count.out):
        message = _("Name each seat that is out once. Seats run from 1 to 5.")
        raise ImpossibleResultError("out", message)
    if count.first_out not in SEATS and (count.out or count.first_out is not None):
        raise ImpossibleResultError("first_out", _("Say which seat went out first."))


def _are_seats(seats: Sequence[int]) -> bool:
    return len(set(seats) & set(SEATS)) == len(seats)


def _check_points(count: Count, out: Sequence[int]) -> None:
    for field, figures in (("captured", count.captured), ("held", count.held)):
        if len(figures) != len(SEATS):
            raise ImpossibleResultError(field, _("Give the points of all five seats."))
        for seat, points in zip(SEATS, figures, strict=True):
            if points < 0 or points % 5:
                message = _("Seat %(seat)s cannot have %(points)s points: they come in fives.")
                raise ImpossibleResultError(field, message % {"seat": seat, "points": points})
    for seat, points in zip(SEATS, count.held, strict=True):
        if points and seat in out:
            message = _("Seat %(seat)s is out, so it has no points in hand.")
            raise ImpossibleResultError("held", message % {"seat": seat})
        if points > _MOST_IN_A_HAND:
            message = _("No hand of 54 cards holds %(points)s points.")
            raise ImpossibleResultError("held", message % {"points": points})
    if (total := sum(count.captured) + sum(count.held)) != ALL_POINTS:
        message = _("These points make %(total)s, and the cards hold 500. Count them again.")
        raise ImpossibleResultError("captured", message % {"total": total})

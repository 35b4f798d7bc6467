"""Judging a recorded hand of Jiaxing Atom."""

from collections.abc import Iterator

from games.jiaxing_atom.record import AtomRecord, make_moves
from games.jiaxing_atom.settlement import Ending, SidePoints
from games.jiaxing_atom.sides import Side
from games.jiaxing_atom.table import Result
from games.records.verdicts import Verdict, judge_moves
from games.translation import gettext as _
from games.translation import show_list


class AtomVerdict(Verdict, kw_only=True):
    ended_by: Ending | None = None
    banker_side: Side
    winners: Side | None = None
    finish_order: list[int]
    cards_left: tuple[int, ...]
    captured: tuple[int, ...]
    side_points: SidePoints | None = None

    @property
    def result(self) -> Result | None:
        return Result(self.winners) if self.winners else None

    def differences(self, entered: Result) -> Iterator[str]:
        if self.winners and self.result != entered:
            yield _("In the record seats %(recorded)s win, but %(entered)s were entered.") % {
                "recorded": show_list(self.winners),
                "entered": show_list(entered.winners),
            }

    def details(self) -> Iterator[str]:
        yield from super().details()
        if self.winners and self.side_points:
            if self.ended_by == "side_out":
                yield _("One side has played all its cards.")
            else:
                yield _("One side has enough points.")
            yield _("Winning seats: %(seats)s.") % {"seats": show_list(self.winners)}
            yield _("The banker's side has %(banker)s points, and the other side %(others)s.") % {
                "banker": self.side_points.banker,
                "others": self.side_points.others,
            }
        yield _("Seats on the banker's side: %(seats)s.") % {"seats": show_list(self.banker_side)}
        if self.finish_order:
            yield _("Seats out, in order: %(seats)s.") % {"seats": show_list(self.finish_order)}
        yield _("Cards left: %(counts)s.") % {"counts": show_list(self.cards_left)}
        yield _("Captured in tricks: %(points)s.") % {"points": show_list(self.captured)}


def judge(record: AtomRecord) -> AtomVerdict:
    hand = record.start()
    status, error = judge_moves(hand, record.moves, make_moves)
    verdict = AtomVerdict(
        id=record.id,
        game="jiaxing-atom",
        status=status,
        error=error,
        banker_side=hand.banker_side,
        finish_order=hand.finish_order,
        cards_left=hand.cards_left,
        captured=hand.captured,
    )
    if hand.outcome and not error:
        verdict.ended_by = hand.outcome.ended_by
        verdict.winners = hand.outcome.winners
        verdict.side_points = hand.outcome.side_points
    return verdict

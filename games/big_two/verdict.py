"""Judging a recorded hand of Big Two."""

from collections.abc import Iterator

from games.big_two.hand import Flag
from games.big_two.points import Result
from games.big_two.record import BigTwoRecord, make_moves
from games.records.verdicts import Verdict, judge_moves
from games.translation import gettext as _
from games.translation import show_list


class BigTwoVerdict(Verdict, kw_only=True):
    winner: int | None = None
    timed_out: int | None = None
    liable: int | None = None
    next_leader: int | None = None
    cards_left: tuple[int, ...]
    points: tuple[int, ...] | None = None
    may_redeal: list[int]
    warnings: list[Flag]

    @property
    def result(self) -> Result | None:
        if self.status != "finished":
            return None
        return Result(self.cards_left, self.timed_out, self.liable)

    def differences(self, entered: Result) -> Iterator[str]:
        if self.result:
            yield from _compare(self.result, entered)
        elif any(map(int.__gt__, entered.cards_left, self.cards_left)):
            yield _("The record stops early, but with fewer cards left than were entered.")

    def details(self) -> Iterator[str]:
        yield from super().details()
        if self.winner:
            yield _("Seat %(seat)s wins.") % {"seat": self.winner}
        if self.timed_out:
            yield _("Seat %(seat)s timed out, so nobody wins.") % {"seat": self.timed_out}
        if self.liable:
            yield _("Seat %(seat)s is liable for not blocking.") % {"seat": self.liable}
        yield _("Cards left: %(counts)s.") % {"counts": show_list(self.cards_left)}
        if self.points:
            yield _("Points: %(points)s.") % {"points": show_list(self.points)}
            yield _("Seat %(seat)s leads the next hand.") % {"seat": self.next_leader}
        for flag in self.warnings:
            if flag.code == "slow_play":
                warning = _("Move %(move)s: seat %(seat)s took longer than the time allowed.")
            else:
                warning = _("Move %(move)s: seat %(seat)s did not block the last card.")
            yield warning % {"move": flag.move, "seat": flag.seat}
        for seat in self.may_redeal:
            yield _("Seat %(seat)s's cards allowed a redeal.") % {"seat": seat}


def _compare(recorded: Result, entered: Result) -> Iterator[str]:
    if recorded.cards_left != entered.cards_left:
        yield _("The record ends with cards left %(recorded)s, but %(entered)s were entered.") % {
            "recorded": show_list(recorded.cards_left),
            "entered": show_list(entered.cards_left),
        }
    rulings = [
        (recorded.timed_out, entered.timed_out, _("Timed out")),
        (recorded.failed_to_block, entered.failed_to_block, _("Liable for not blocking")),
    ]
    for by_record, by_referee, ruling in rulings:
        if by_record != by_referee:
            yield _("%(ruling)s: %(recorded)s in the record, but %(entered)s as entered.") % {
                "ruling": ruling,
                "recorded": _seat_or_nobody(by_record),
                "entered": _seat_or_nobody(by_referee),
            }


def _seat_or_nobody(seat: int | None) -> str:
    return _("seat %(seat)s") % {"seat": seat} if seat else _("nobody")


def judge(record: BigTwoRecord) -> BigTwoVerdict:
    hand = record.start()
    status, error = judge_moves(hand, record.moves, make_moves)
    verdict = BigTwoVerdict(
        id=record.id,
        game="big-two",
        status=status,
        error=error,
        cards_left=hand.cards_left,
        may_redeal=hand.may_redeal,
        warnings=hand.flags,
    )
    if hand.outcome and not error:
        result = hand.outcome.result
        verdict.winner = result.winner
        verdict.timed_out = result.timed_out
        verdict.liable = result.failed_to_block
        verdict.next_leader = hand.outcome.next_leader
        verdict.points = hand.outcome.points
    return verdict

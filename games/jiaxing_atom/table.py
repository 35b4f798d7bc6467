"""Jiaxing Atom as a competition sees it."""

from collections.abc import Sequence

from msgspec import Struct

from games.jiaxing_atom.pack import SEATS
from games.jiaxing_atom.rules import Rules
from games.protocol import Best, ImpossibleResultError, TableGame
from games.translation import gettext as _
from games.translation import show_list


class Result(Struct, frozen=True):
    winners: tuple[int, ...]


class Atom(TableGame[Rules, Result]):
    name = "jiaxing-atom"
    seats = SEATS
    best = Best.HIGHEST
    result_type = Result

    def check(self, result: Result, hand: int) -> None:
        winners = set(result.winners)
        if not (winners and winners < set(SEATS) and len(winners) == len(result.winners)):
            message = _("Name one to four winners, each once. Seats run from 1 to 5.")
            raise ImpossibleResultError("winners", message)

    def score(self, result: Result, rules: Rules) -> tuple[int, ...]:
        """Each loser gives each winner a point."""
        winners = len(result.winners)
        return tuple(len(SEATS) - winners if seat in result.winners else -winners for seat in SEATS)

    def nets(self, totals: Sequence[int]) -> tuple[int, ...]:
        """The totals add up to 0 already."""
        return tuple(totals)

    def describe(self, result: Result) -> str:
        return _("winning seats %(seats)s") % {"seats": show_list(sorted(result.winners))}

    def offender(self, result: Result) -> None:
        """There is no ruling for a time-out, and no duty to block."""

    def next_leader(self, result: Result, hand: int) -> None:
        """The dealer draws each hand's banker."""

    def order_of_play(self, hand: int) -> tuple[int, ...]:
        return SEATS


ATOM = Atom()

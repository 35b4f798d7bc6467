"""Jiaxing Atom as a competition sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.cards import RANKS
from games.deals import Deal, Lot
from games.jiaxing_atom import computer, settlement
from games.jiaxing_atom.live import LiveAtom
from games.jiaxing_atom.pack import PACK, SEATS, parse_card, parse_rank
from games.jiaxing_atom.rules import Rules
from games.jiaxing_atom.settlement import Result as Result
from games.protocol import Best, ImpossibleResultError, TableGame
from games.translation import gettext as _
from games.translation import show_list, show_signed


class Atom(TableGame[Rules, Result]):
    name = "jiaxing-atom"
    seats = SEATS
    best = Best.HIGHEST
    result_type = Result
    rules_type = Rules
    pack = PACK
    parse_card = staticmethod(parse_card)
    may_redeal = None
    score = staticmethod(settlement.score)
    computer_move = staticmethod(computer.computer_move)
    computer_call = staticmethod(computer.computer_call)

    @property
    def title(self) -> str:
        return _("Jiaxing Atom")

    def lots(self) -> Sequence[Lot]:
        return Lot("knife", _("Knife"), RANKS, parse_rank), Lot("banker", _("Banker"), SEATS, int)

    def first_to_play(self, deal: Deal, lots: Mapping[str, int]) -> int | None:
        return lots.get("banker")

    def start(
        self, deal: Deal, *, number: int, leader: int | None, lots: Mapping[str, Any], rules: Rules
    ) -> LiveAtom:
        """The banker leads, whatever the hand's number."""
        return LiveAtom(
            deal, knife=lots.get("knife", ""), banker=lots.get("banker", 0), rules=rules
        )

    def check(self, result: Result, hand: int) -> None:
        winners = set(result.winners)
        if not (winners and winners < set(SEATS) and len(winners) == len(result.winners)):
            message = _("Name one to four winners, each once. Seats run from 1 to 5.")
            raise ImpossibleResultError("winners", message)

    def nets(self, totals: Sequence[int]) -> tuple[int, ...]:
        """The totals add up to 0 already."""
        return tuple(totals)

    def explain_net(self, totals: Sequence[int], seat: int) -> str:
        return _("Net, the seat's total: %(sum)s.") % {"sum": show_signed(totals[seat - 1])}

    def describe(self, result: Result) -> str:
        return _("winning seats %(seats)s") % {"seats": show_list(result.winners)}

    def offender(self, result: Result) -> None:
        """There is no ruling for a time-out, and no duty to block."""

    def ruling(self, result: Result) -> None:
        """There is never an offender."""

    @property
    def figure_name(self) -> str:
        return _("Won")

    def figures(self, result: Result) -> Sequence[int]:
        return [int(seat in result.winners) for seat in SEATS]

    def next_leader(self, result: Result, hand: int) -> None:
        """The dealer draws each hand's banker."""

    def order_of_play(self, hand: int) -> tuple[int, ...]:
        return SEATS


ATOM = Atom()

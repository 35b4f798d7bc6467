"""Jiaxing Atom as a competition sees it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import force_setattr

from games.cards import RANKS
from games.deals import Deal, Lot
from games.jiaxing_atom.pack import PACK, SEATS, parse_card, parse_rank
from games.jiaxing_atom.rules import Rules
from games.protocol import Best, ImpossibleResultError, TableGame
from games.translation import gettext as _
from games.translation import show_list, show_signed


class Result(Struct, frozen=True):
    winners: tuple[int, ...]

    def __post_init__(self) -> None:
        """The same winners are the same result, in whatever order they were named."""
        force_setattr(self, "winners", tuple(sorted(self.winners)))


class Atom(TableGame[Rules, Result]):
    name = "jiaxing-atom"
    seats = SEATS
    best = Best.HIGHEST
    result_type = Result
    rules_type = Rules
    pack = PACK
    parse_card = staticmethod(parse_card)
    may_redeal = None

    @property
    def title(self) -> str:
        return _("Jiaxing Atom")

    def lots(self) -> Sequence[Lot]:
        return Lot("knife", _("Knife"), RANKS, parse_rank), Lot("banker", _("Banker"), SEATS, int)

    def first_to_play(self, deal: Deal, lots: Mapping[str, int]) -> int | None:
        return lots.get("banker")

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

"""All that a competition needs to know of a game. Each game's `table.py` fills it in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol, TypeVar

from games.cards import Card
from games.deals import Deal, Lot
from games.playing import LiveHand, SeatView
from games.translation import gettext as _

RulesT = TypeVar("RulesT")
ResultT = TypeVar("ResultT")


class Best(IntEnum):
    """Which way a game's points and totals rank."""

    LOWEST = 1
    HIGHEST = -1

    def first(self, total: int) -> int:
        """A sort key that puts the best total first."""
        return self * total

    def explain(self) -> str:
        if self is Best.LOWEST:
            return _("The lowest total is best.")
        return _("The highest total is best.")


class ImpossibleResultError(ValueError):
    """No hand can end like this. `field` names the part of the result at fault."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Ruling(NamedTuple):
    """A penalty in a hand, in words."""

    name: str
    sentence: str
    """With blanks for the `hand` and the offender's `name`."""


class TableGame(Protocol[RulesT, ResultT]):
    name: str
    """As in its records."""
    seats: tuple[int, ...]
    best: Best
    result_type: type[ResultT]
    """The end of a hand, as a referee sees it."""
    rules_type: type[RulesT]
    pack: Sequence[Card]

    @property
    def title(self) -> str:
        """Its name for people."""

    @property
    def may_redeal(self) -> Callable[[Iterable[Card]], bool] | None:
        """Whether a seat's cards allow it a redeal. None if the game has no redeal."""

    def parse_card(self, text: str) -> Card:
        """A card of its pack, from any spelling, or else `UnknownCardError`."""

    def lots(self) -> Sequence[Lot]:
        """What the dealer draws for each hand."""

    def first_to_play(self, deal: Deal, lots: Mapping[str, Any]) -> int | None:
        """Who leads a hand that no earlier result decides, if what was noted tells."""

    def start(
        self, deal: Deal, *, number: int, leader: int | None, lots: Mapping[str, Any], rules: RulesT
    ) -> LiveHand:
        """A hand for its players to move in, or else `ImpossibleDealError`."""

    def computer_move(self, view: SeatView, rules: RulesT) -> tuple[Card, ...]:
        """A legal move for the seat whose view and turn it is. No cards is a pass."""

    def computer_call(self, view: SeatView) -> Card:
        """A legal call for the seat whose view and call it is."""

    def check(self, result: ResultT, hand: int) -> None:
        """Raise `ImpossibleResultError` unless hand number `hand` can end with this result."""

    def score(self, result: ResultT, rules: RulesT) -> tuple[int, ...]:
        """Each seat's points."""

    def nets(self, totals: Sequence[int]) -> tuple[int, ...]:
        """What each seat has won from the others, or lost to them. Higher is better."""

    def explain_net(self, totals: Sequence[int], seat: int) -> str:
        """A sentence that works one seat's net out."""

    def describe(self, result: ResultT) -> str:
        """A phrase, to stand inside a sentence."""

    def offender(self, result: ResultT) -> int | None:
        """The seat that the hand's points penalise, if any."""

    def ruling(self, result: ResultT) -> Ruling | None:
        """Why the offender is penalised, if there is one."""

    @property
    def figure_name(self) -> str:
        """The heading of a column of `figures`."""

    def figures(self, result: ResultT) -> Sequence[int]:
        """What the referee notes of each seat, and its points follow from."""

    def next_leader(self, result: ResultT, hand: int) -> int | None:
        """Who leads the hand after this one, where its result decides that."""

    def order_of_play(self, hand: int) -> tuple[int, ...]: ...


AnyGame = TableGame[Any, Any]

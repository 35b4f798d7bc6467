"""A hand that its players move in themselves, and what each of them may see of it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

import msgspec
from msgspec import Struct

from games.cards import RANKS, Card
from games.deals import Deal
from games.illegal_moves import IllegalMoveError
from games.records.steps import HandInPlay
from games.translation import gettext as _

if TYPE_CHECKING:
    from games.protocol import AnyGame

Status = Literal["calling", "playing", "finished"]
SideName = Literal["banker", "others"]


class SeenMove(Struct, frozen=True, gc=False):
    seat: int
    cards: tuple[Card, ...] | None
    """Empty for a pass, and `None` for a time-out."""


class ToBeat(Struct, frozen=True):
    seat: int
    cards: tuple[Card, ...]
    name: str


class MoveWarning(Struct, frozen=True):
    """A legal move that the player should think twice about. No cards is a pass."""

    cards: tuple[Card, ...]
    message: str


class SeatView(Struct, kw_only=True):
    """All that a page needs, so that it holds no rule. No other seat's unplayed card is in it."""

    status: Status
    turn: int | None
    cards_left: tuple[int, ...]
    moves: tuple[SeenMove, ...]
    seat: int | None
    cards: tuple[Card, ...] | None
    """The asker's own, from the lowest. `None` for a spectator."""
    order: tuple[int, ...]
    ranks: tuple[str, ...] = RANKS
    """From the lowest. A joker's rank is its name, so it is here only if the asker has seen one."""
    trick_from: int
    """The index in `moves` at which the open trick began, or the last one of a finished hand."""
    to_beat: ToBeat | None
    may_pass: bool
    may_redeal: bool = False
    must_include: Card | None = None
    """A card of the asker's that their play must contain."""
    warnings: tuple[MoveWarning, ...] = ()
    prompt: str
    may_time_out: bool
    points: tuple[int, ...] | None = None
    notes: tuple[str, ...] = ()
    """Why a finished hand ended and scored as it did."""

    # Atom's.
    knife: str | None = None
    banker: int | None = None
    call: Card | None = None
    may_call: tuple[str, ...] = ()
    """The ranks that the banker may call, in any suit, until the call is made."""
    trick_points: int | None = None
    captured: tuple[int, ...] | None = None
    finish_order: tuple[int, ...] | None = None
    sides: tuple[SideName | None, ...] | None = None
    """Each seat's, once the play has revealed it."""
    own_side: SideName | None = None


class Engine(HandInPlay, Protocol):
    @property
    def cards_left(self) -> tuple[int, ...]: ...

    @property
    def may_pass(self) -> bool: ...


class LiveHand(ABC):
    """A game's engine, with its moves kept. A refused move or call changes nothing."""

    may_time_out: ClassVar[bool] = False
    _hand: Engine

    def __init__(self, deal: Deal, order: tuple[int, ...]) -> None:
        self._deal = tuple(map(tuple, deal))
        self._order = order
        self._moves: list[SeenMove] = []
        self._seconds: list[float | None] = []
        self._trick_from = 0

    @property
    def status(self) -> Status:
        return "playing" if self.turn else "finished"

    @property
    def turn(self) -> int | None:
        return self._hand.turn

    @property
    @abstractmethod
    def result(self) -> Any:
        """Of the game's `result_type`, or `None` until the hand is over."""

    def call(self, seat: int, card: Card) -> None:
        raise no_call()

    def move(self, seat: int, cards: Sequence[Card] | None, seconds: float | None = None) -> None:
        """No cards is a pass, and `None` the referee's ruling of a time-out."""
        if cards is None and not self.may_time_out:
            raise IllegalMoveError("no_time_out", _("This game has no ruling for a time-out."))
        # The engine's refusals repeat the cards that were sent, which may be another seat's.
        if seat != self.turn:
            code = "out_of_turn" if self.turn else "hand_over"
            raise IllegalMoveError(code, self._waiting())
        if cards and Counter(cards) - Counter(self._hand.holding(seat)):
            raise IllegalMoveError("card_not_held", _("You do not hold all of those cards."))
        try:
            self._make(seat, cards, seconds)
        except IllegalMoveError as illegal:
            raise IllegalMoveError(illegal.code, illegal.to_player) from None

        played = self._hand.to_beat
        if cards is not None:
            cards = played.cards if cards and played else tuple(cards)
        self._moves.append(SeenMove(seat, cards))
        self._seconds.append(seconds)
        if self.turn and played is None:
            self._trick_from = len(self._moves)

    @abstractmethod
    def record(self) -> dict[str, Any]:
        """The hand so far, ready for JSON. It holds the whole deal, so it is not for players."""

    def view(self, seat: int | None) -> SeatView:
        """What this seat may see, or with `None` a spectator. Each game adds its own part."""
        hand, play = self._hand, self._hand.to_beat
        return SeatView(
            status=self.status,
            turn=self.turn,
            cards_left=hand.cards_left,
            moves=tuple(self._moves),
            seat=seat,
            cards=hand.holding(seat) if seat else None,
            order=self._order,
            trick_from=self._trick_from,
            to_beat=ToBeat(hand.last_player, play.cards, play.name) if play else None,
            may_pass=seat == self.turn and hand.may_pass,
            prompt=self._asking() if seat and seat == self.turn else self._waiting(),
            may_time_out=self.may_time_out,
        )

    @abstractmethod
    def _make(self, seat: int, cards: Sequence[Card] | None, seconds: float | None) -> None:
        """Put the move to the engine."""

    def _asking(self) -> str:
        """What the seat to move is asked to do."""
        if play := self._hand.to_beat:
            return _("Your turn: beat the %(name)s, or pass.") % {"name": play.name}
        return _("Your lead: play any combination.")

    def _waiting(self) -> str:
        """What everybody else is waiting for."""
        if self.turn:
            return _("It is seat %(seat)s's turn.") % {"seat": self.turn}
        return _("The hand is over.")

    def _timed_moves(self) -> Iterable[tuple[SeenMove, float | None]]:
        return zip(self._moves, self._seconds, strict=True)


def no_call() -> IllegalMoveError:
    return IllegalMoveError("no_call", _("There is no card to call now."))


def as_json(record: Struct) -> dict[str, Any]:
    """With lists for tuples, just as it would be read back."""
    return msgspec.json.decode(msgspec.json.encode(record), type=dict[str, Any])


def hint(game: "AnyGame", view: SeatView, rules: Any) -> tuple[Card, ...]:
    """What the computer would do in this seat's place: its play, or the card that it calls."""
    if view.status == "calling":
        return (game.computer_call(view),)
    return game.computer_move(view, rules)


def late_move(game: "AnyGame", view: SeatView, rules: Any) -> tuple[Card, ...]:
    """The least that can be played for a player whose time ran out. It never fails to block."""
    least = () if view.may_pass else (view.cards or ())[:1]
    if any(warning.cards == least for warning in view.warnings):
        return game.computer_move(view, rules)
    return least

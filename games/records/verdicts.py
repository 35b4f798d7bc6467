"""What every verdict says. Each game adds its own fields."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct

from games.illegal_moves import IllegalMoveError
from games.translation import gettext as _

Status = Literal["finished", "unfinished", "illegal", "invalid"]


class Fault(Struct, frozen=True):
    """The first illegal move or, with no `move`, why the record cannot be judged."""

    move: int | None
    code: str
    message: str


class Verdict(Struct, kw_only=True):
    """An `invalid` record gets just this."""

    id: str | None
    game: str | None
    status: Status
    error: Fault | None

    @property
    def headline(self) -> str:
        return {
            "finished": _("finished"),
            "unfinished": _("unfinished"),
            "illegal": _("illegal move"),
            "invalid": _("invalid record"),
        }[self.status]

    @property
    def result(self) -> Any:
        """What a referee would enter for this hand, if it is finished."""
        return None

    def differences(self, entered: Any) -> Iterator[str]:
        """How the legal moves disagree with the result that a referee entered, in sentences."""
        yield from ()

    def details(self) -> Iterator[str]:
        """The verdict in sentences."""
        if self.error and self.error.move:
            yield _("Move %(move)s: %(message)s") % {
                "move": self.error.move,
                "message": self.error.message,
            }
        elif self.error:
            yield self.error.message


class JudgedHand(Protocol):
    @property
    def moves_made(self) -> int: ...

    @property
    def outcome(self) -> object: ...


HandT = TypeVar("HandT", bound=JudgedHand)
MovesT = TypeVar("MovesT")


def judge_moves(
    hand: HandT, moves: MovesT, make_moves: Callable[[HandT, MovesT], None]
) -> tuple[Status, Fault | None]:
    """Make the moves, stopping before the first illegal one."""
    try:
        make_moves(hand, moves)
    except IllegalMoveError as error:
        return "illegal", Fault(hand.moves_made + 1, error.code, error.message)
    return "finished" if hand.outcome else "unfinished", None

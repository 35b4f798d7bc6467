"""The rules of an event: those of its game, and those of the competition around it."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from games import big_two, jiaxing_atom
from games.big_two.table import BIG_TWO
from games.catalogue import TABLE_GAMES
from games.jiaxing_atom.table import ATOM
from games.protocol import AnyGame
from scoring.ranking import RankBy

EVENT_GAMES = tuple(TABLE_GAMES.values())
HandResult: TypeAlias = Any
"""The end of a hand: the `result_type` of the event's game, which alone looks inside it."""
AnyRules: TypeAlias = Any
"""The rules of an event: one of `EVENT_RULES`."""
MOST_SEATS = max(len(game.seats) for game in EVENT_GAMES)

DEFAULT_TEAMS = ("Y08+", "Y09", "Y10", "P&T")
DEFAULT_TIME_ZONE = "Asia/Hong_Kong"
DEFAULT_ADVANCE = 2

MOST_ROUNDS = 500
MOST_TABLES = 256
MOST_TEAMS = 1024
MOST_PLAYERS = 10_000


class EventRules(big_two.Rules, frozen=True, forbid_unknown_fields=True):
    """Those of an event of Big Two."""

    hands_played: int = 7
    hands_counted: int = 5
    penalty_hands_always_count: bool = True
    rewards: tuple[int, ...] = (5, 3, 2, 1)


class AtomEventRules(jiaxing_atom.Rules, frozen=True, forbid_unknown_fields=True):
    seconds_per_move: float = 30
    hands_played: int = 5
    rewards: tuple[int, ...] = (5, 3, 2, 1)

    @property
    def hands_counted(self) -> int:
        return self.hands_played


EVENT_RULES: dict[str, type[AnyRules]] = {BIG_TWO.name: EventRules, ATOM.name: AtomEventRules}
"""By the game's name. Each field is a column of `Event`."""


def drops_hands(game: AnyGame) -> bool:
    """Whether an event of this game can count fewer hands than it plays."""
    return "hands_counted" in EVENT_RULES[game.name].__struct_fields__


class RoundRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rounds that an event opens with."""

    count: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    pairing: Literal["rotation", "swiss"] = "rotation"
    rank_by: RankBy = "table_points"
    table_points: tuple[int, ...] = (5, 3, 2, 1)
    team_players: int = 4
    """How many of a team's players score for it, where no final follows."""
    cut: int | None = None
    """How many go through. With None, no stage follows."""

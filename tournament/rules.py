"""The rules of an event: those of its game, and those of the competition around it."""

from typing import Literal

from msgspec import Struct

from games.big_two.points import Result
from games.big_two.rules import Rules
from games.catalogue import DEFAULT_GAME
from scoring.ranking import RankBy

EVENT_GAMES = (DEFAULT_GAME,)
"""The games whose hands can be stored. Each needs its own table of results and its own pad."""
HandResult = Result
"""The end of a hand, in any of them."""
MOST_SEATS = max(len(game.seats) for game in EVENT_GAMES)

DEFAULT_TEAMS = ("Y08+", "Y09", "Y10", "P&T")
DEFAULT_TIME_ZONE = "Asia/Hong_Kong"
DEFAULT_ADVANCE = 2

MOST_ROUNDS = 500
MOST_TABLES = 256
MOST_TEAMS = 1024
MOST_PLAYERS = 10_000


class EventRules(Rules, frozen=True, forbid_unknown_fields=True):
    hands_played: int = 7
    hands_counted: int = 5
    penalty_hands_always_count: bool = True
    rewards: tuple[int, ...] = (5, 3, 2, 1)


class RoundRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The rounds that an event opens with."""

    count: int
    pairing: Literal["rotation", "swiss"] = "rotation"
    rank_by: RankBy = "table_points"
    table_points: tuple[int, ...] = (5, 3, 2, 1)
    team_players: int = 4
    """How many of a team's players score for it, where no final follows."""
    cut: int | None = None
    """How many go through. With None, no stage follows."""

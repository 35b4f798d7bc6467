"""The games that can be scored at a table, by name."""

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from games.protocol import AnyGame

DEFAULT_GAME: AnyGame = BIG_TWO
"""The school's."""

TABLE_GAMES: dict[str, AnyGame] = {game.name: game for game in (DEFAULT_GAME, ATOM)}


def game_of(result: object) -> AnyGame:
    """The game whose hands end with a result like this."""
    return next(game for game in TABLE_GAMES.values() if isinstance(result, game.result_type))

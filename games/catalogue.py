"""The games that can be scored at a table, by name."""

from collections.abc import Mapping
from typing import Any

import msgspec

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from games.protocol import AnyGame

DEFAULT_GAME: AnyGame = BIG_TWO
"""The school's."""

TABLE_GAMES: dict[str, AnyGame] = {game.name: game for game in (DEFAULT_GAME, ATOM)}


def game_of(result: object) -> AnyGame:
    """The game whose hands end with a result like this."""
    return next(game for game in TABLE_GAMES.values() if isinstance(result, game.result_type))


def read_result(stored: Mapping[str, Any]) -> Any:
    """A result from its JSON, whose keys tell its game."""
    types = (game.result_type for game in TABLE_GAMES.values())
    own = next(each for each in types if stored.keys() <= set(each.__struct_fields__))
    return msgspec.convert(stored, own)

"""Each game's own parts of the pages. Their templates are in `pages/games/`, by the game's name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from games.protocol import AnyGame
from tournament.web.pages.games.big_two import pictured_rules as big_two_pictures
from tournament.web.pages.games.jiaxing_atom import pictured_rules as atom_pictures


class GamePages(NamedTuple):
    pictured_rules: Callable[[Any], dict[str, object]]
    """From an event's rules, the cards and figures that the game's templates show."""


_PAGES = {
    BIG_TWO.name: GamePages(big_two_pictures.pictured_rules),
    ATOM.name: GamePages(atom_pictures.pictured_rules),
}


def pages_of(game: AnyGame) -> GamePages:
    return _PAGES[game.name]

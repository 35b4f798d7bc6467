"""Each game's own parts of the pages. Their templates are in `pages/games/`, by the game's name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from games.protocol import AnyGame
from tournament.web.pages.games.big_two import hand_form as big_two_form
from tournament.web.pages.games.big_two import pad as big_two_pad
from tournament.web.pages.games.big_two import paper as big_two_paper
from tournament.web.pages.games.big_two import pictured_rules as big_two_pictures
from tournament.web.pages.games.entry import BaseHandForm, BaseRowForm
from tournament.web.pages.games.jiaxing_atom import hand_form as atom_form
from tournament.web.pages.games.jiaxing_atom import pad as atom_pad
from tournament.web.pages.games.jiaxing_atom import paper as atom_paper
from tournament.web.pages.games.jiaxing_atom import pictured_rules as atom_pictures

ContextFromRules = Callable[[Any], dict[str, object]]


class GamePages(NamedTuple):
    pictured_rules: ContextFromRules
    pad: ContextFromRules
    score_sheet: ContextFromRules
    hand_form: type[BaseHandForm]
    row_form: type[BaseRowForm]


_PAGES = {
    BIG_TWO.name: GamePages(
        big_two_pictures.pictured_rules,
        big_two_pad.for_pad,
        big_two_paper.score_sheet,
        big_two_form.HandForm,
        big_two_paper.RowForm,
    ),
    ATOM.name: GamePages(
        atom_pictures.pictured_rules,
        atom_pad.for_pad,
        atom_paper.score_sheet,
        atom_form.HandForm,
        atom_paper.RowForm,
    ),
}


def pages_of(game: AnyGame) -> GamePages:
    return _PAGES[game.name]

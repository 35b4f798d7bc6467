"""Each game's checker, by the game's name."""

from typing import Any

from games.big_two.checker import BigTwoChecker
from games.big_two.table import BIG_TWO
from games.checking import Checker
from games.jiaxing_atom.checker import AtomChecker
from games.jiaxing_atom.table import ATOM

AnyChecker = Checker[Any, Any]

CHECKERS: dict[str, AnyChecker] = {BIG_TWO.name: BigTwoChecker(), ATOM.name: AtomChecker()}

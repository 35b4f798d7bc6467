from itertools import combinations

import pytest

from games.big_two.points import Result
from games.big_two.rules import Rules
from games.catalogue import TABLE_GAMES
from games.jiaxing_atom import Rules as AtomRules
from games.jiaxing_atom.table import ATOM
from games.jiaxing_atom.table import Result as Won
from games.protocol import ImpossibleResultError
from games.records.catalogue import GAMES


def test_every_game_whose_records_are_judged_can_be_scored():
    assert set(TABLE_GAMES) == set(GAMES)


@pytest.mark.parametrize(
    ("name", "result", "rules", "points", "words"),
    [
        ("big-two", Result((3, 0, 10, 13)), Rules(), (3, 0, 20, 39), "cards left 3, 0, 10, 13"),
        ("jiaxing-atom", Won((2,)), AtomRules(), (-1, 4, -1, -1, -1), "winning seats 2"),
        ("jiaxing-atom", Won((4, 2)), AtomRules(), (-2, 3, -2, 3, -2), "winning seats 2, 4"),
    ],
)
def test_a_hands_winner_ranks_first(name, result, rules, points, words):
    game = TABLE_GAMES[name]
    game.check(result, 1)

    assert game.score(result, rules) == points
    assert min(game.seats, key=lambda seat: game.best.first(points[seat - 1])) == 2
    assert game.describe(result) == words
    assert sorted(game.order_of_play(2)) == list(game.seats)


def test_atoms_points_only_change_hands():
    sides = [side for size in range(1, 5) for side in combinations(ATOM.seats, size)]

    assert {sum(ATOM.score(Won(side), AtomRules())) for side in sides} == {0}


@pytest.mark.parametrize("winners", [(), (1, 2, 3, 4, 5), (1, 1), (6,), (0, 2)])
def test_impossible_winners_of_atom_are_refused(winners):
    with pytest.raises(ImpossibleResultError, match="one to four winners") as refused:
        ATOM.check(Won(winners), 1)

    assert refused.value.field == "winners"

from fractions import Fraction

import pytest

from games.big_two.table import BIG_TWO
from games.jiaxing_atom.table import ATOM
from scoring.ranking import Score, bye_score, leaver_score, rank, table_scores

USUAL = (5, 3, 2, 1)


@pytest.mark.parametrize(
    ("totals", "points", "nets"),
    [
        ([0, 2, 5, 9], [5, 3, 2, 1], [16, 8, -4, -20]),
        ([4, 9, 4, 7], [4, 1, 4, 2], [8, -12, 8, -4]),
        ([1, 1, 1, 5], [Fraction(10, 3)] * 3 + [1], [4, 4, 4, -12]),
    ],
)
def test_level_seats_divide_the_points_of_their_places(totals, points, nets):
    scores = table_scores(totals, USUAL, BIG_TWO)
    assert [each.table_points for each in scores] == points
    assert [each.net for each in scores] == nets


def test_in_atom_the_highest_total_is_first_and_the_fifth_place_earns_nothing():
    scores = table_scores([-3, 7, 2, -8, 2], USUAL, ATOM)
    assert [each.table_points for each in scores] == [1, 5, 2.5, 0, 2.5]
    assert [each.net for each in scores] == [-3, 7, 2, -8, 2]


def test_a_bye_is_a_table_of_level_seats():
    assert bye_score(USUAL, BIG_TWO).table_points == Fraction(11, 4)
    assert bye_score(USUAL, ATOM).table_points == Fraction(11, 5)


def test_a_leaver_gets_the_last_place_and_keeps_only_a_loss():
    assert leaver_score(Score(300, 16), USUAL, BIG_TWO) == Score(60, 0)
    assert leaver_score(Score(120, -4), USUAL, ATOM) == Score(0, -4)


def test_a_rank_is_one_more_than_those_strictly_ahead():
    scores = {"a": Score(60, 9), "b": Score(300, 1), "c": Score(60, 9), "d": Score(60, 2)}

    def ranked(by):
        return list(rank({name: score.first(by) for name, score in scores.items()}).items())

    assert ranked("table_points") == [("b", 1), ("a", 2), ("c", 2), ("d", 4)]
    assert ranked("net") == [("a", 1), ("c", 1), ("d", 3), ("b", 4)]

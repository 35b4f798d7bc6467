"""Scoring asks the game how many seats there are and which way totals rank."""

import pytest

from games.jiaxing_atom import Rules
from games.jiaxing_atom.table import ATOM, Result
from scoring.hands import check_hand
from scoring.places import best_totals, team_places
from scoring.qualifying import qualify
from scoring.refusals import InvalidError
from scoring.totals import Counting, tally_sheet
from scoring.validation import check_seat

HANDS = [Result((1, 5)), Result((5,)), Result((2, 3, 4))]


def test_five_seats_are_tallied_and_the_worst_hand_is_the_lowest():
    tallies = tally_sheet(HANDS, Rules(), Counting(played=3, counted=2), ATOM)

    assert [each.total for each in tallies] == [2, 1, 1, 1, 7]
    assert [each.dropped for each in tallies] == [(3,), (1,), (1,), (1,), (3,)]


def test_the_highest_go_through_and_a_tie_is_drawn_for():
    totals = {1: -1, 2: 4, 3: -1, 4: -6, 5: -2}

    assert qualify(totals, 2, [None] * 5, ATOM.best).tied == (1, 3)
    assert qualify(totals, 2, ["3D", None, "2S", None, None], ATOM.best).through == (2, 3)


def test_a_team_is_placed_by_its_highest_finalist():
    best = best_totals([("A", -4), ("B", 2), ("A", 6), ("C", 2), ("D", -6)], ATOM.best)

    assert team_places("ABCDE", best, ATOM.best) == {"A": 1, "B": 2, "C": 2, "D": 4, "E": 5}


def test_refusals_are_in_the_games_terms():
    check_seat(5, ATOM)
    with pytest.raises(InvalidError, match="from 1 to 5"):
        check_seat(6, ATOM)
    with pytest.raises(InvalidError, match="Hand 2: Name one to four winners"):
        check_hand(2, Result(()), hands_played=5, game=ATOM)

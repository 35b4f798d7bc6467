"""Scoring asks the game how many seats there are and which way totals rank."""

from random import Random

import msgspec
import pytest
from django.db import IntegrityError

from games.jiaxing_atom import Rules
from games.jiaxing_atom.random_play import random_record
from games.jiaxing_atom.table import ATOM, Result
from games.jiaxing_atom.verdict import judge
from scoring.hands import RivalHandError, check_hand, fill_sheet, results_on, store_hand, store_void
from scoring.models import AtomHand, Hand, Sheet, hands_on
from scoring.places import best_totals, team_places
from scoring.qualifying import qualify
from scoring.recordings import judge_sheet, store_recording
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


@pytest.fixture
def sheet(db):
    return Sheet.objects.create(game_name=ATOM.name)


def test_a_sheet_keeps_versions_and_voids_in_its_own_games_table(sheet):
    fill_sheet(sheet, HANDS, hands_played=5, by="Ada")
    with pytest.raises(RivalHandError):
        store_hand(sheet, 1, Result((2,)), replaces=None, reason="", by="Bo")
    store_hand(sheet, 1, Result((2,)), replaces=1, reason="Misheard", by="Bo")
    store_void(sheet, 3, replaces=1, reason="A card fell", by="Bo")

    assert results_on([sheet.pk], ATOM) == {sheet.pk: (Result((2,)), Result((5,)))}
    assert (AtomHand.objects.count(), Hand.objects.count()) == (5, 0)


@pytest.mark.parametrize("winners", [(), (1, 2, 3, 4, 5)])
def test_the_database_refuses_a_hand_without_winners_or_losers(sheet, winners):
    with pytest.raises(IntegrityError):
        store_hand(sheet, 1, Result(winners), replaces=None, reason="", by="Ada")


def test_a_record_disputes_the_hand_whose_winners_it_does_not_bear_out(sheet):
    record = random_record(Random(1))
    won = judge(record).result
    lost = Result(tuple(seat for seat in ATOM.seats if seat not in won.winners))
    fill_sheet(sheet, [won, lost], hands_played=5, by="Ada")
    for number in (1, 2):
        store_recording(sheet, number, msgspec.to_builtins(record), replaces=None, reason="", by="")

    judged = judge_sheet(sheet.recordings.all(), list(hands_on(sheet)), Rules())

    assert [hand.is_disputed for hand in judged.values()] == [False, True]
    with pytest.raises(InvalidError, match='"game": "jiaxing-atom"'):
        store_recording(sheet, 3, {"game": "big-two"}, replaces=None, reason="", by="")

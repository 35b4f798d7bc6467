from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.deals import ImpossibleDealError
from games.jiaxing_atom import Hand, Rules
from games.jiaxing_atom.pack import PACK
from games.jiaxing_atom.random_play import random_record
from games.jiaxing_atom.record import make_moves
from games.jiaxing_atom.settlement import SidePoints
from tests.games.tables import accepted_among, deal_with, make, refusal, seeded

any_rules = st.builds(Rules)
PASSES = ("-",) * 4


def every(rank):
    return " ".join(rank + suit for suit in "DCHS" * 5)


# Three bombs that empty a hand, with 200 points in the last.
QUICK_HAND = ("3D 3C 3H 3S " * 3 + "3D 3C", every("4"), every("K"))


def table(*named, banker=1, call="AS", **rules):
    deal = deal_with(*named, pack=PACK, seats=5)
    return Hand(deal, knife="7", banker=banker, call=call, rules=Rules(**rules))


def seat_one_goes_out(*others, **start):
    first, second, last = QUICK_HAND
    hand = table(" ".join(QUICK_HAND), *others, **start)
    return make(hand, first, *PASSES, second, *PASSES, last)


@pytest.mark.parametrize(
    ("named", "side"),
    [
        (("AS AS AS", "AS", "AS"), (1,)),
        (("AS", "AS AS AS", "AS"), (1, 2)),
        (("", "AS AS", "AS", "AS AS"), (1, 2, 4)),
    ],
)
def test_a_partner_is_dealt_two_or_more_of_the_called_card(named, side):
    assert table(*named).banker_side == side


@pytest.mark.parametrize("call", ["7S", "BIG"])
def test_the_banker_may_not_call_a_knife_or_a_joker(call):
    with pytest.raises(ImpossibleDealError, match="may not call"):
        table(call=call)


def test_the_banker_leads_and_may_not_pass():
    hand = table(banker=4)
    assert hand.turn == 4
    assert refusal(hand, "-").code == "must_lead"


def test_a_card_may_be_named_only_as_often_as_it_is_held():
    hand = table("9D 9D", "9D 9D 9D")
    assert refusal(hand, "9D 9D 9D").code == "card_not_held"
    assert make(hand, "9D 9D").cards_left[0] == 52


def test_a_pair_on_a_single_does_not_beat_it():
    refused = refusal(make(table("3D", "9D 9D"), "3D"), "9D 9D")
    assert refused.code == "does_not_beat"
    assert refused.message.endswith("A single, a pair or a triple beats only its own kind.")


def test_the_last_to_play_captures_the_trick_and_leads_and_a_passer_may_come_back():
    hand = make(table("5D", "KD", "10D"), "5D", "-", "10D", "-", "-", "-", "KD", "-", "-", "-")
    assert (hand.trick_points, hand.captured) == (25, (0, 0, 0, 0, 0))
    make(hand, "-")
    assert (hand.turn, hand.to_beat, hand.captured) == (2, None, (0, 25, 0, 0, 0))


@pytest.mark.parametrize(
    ("rule", "captured"), [("finisher", (200, 0, 0, 0, 0)), ("next_leader", (0, 200, 0, 0, 0))]
)
def test_the_next_seat_leads_after_a_player_goes_out(rule, captured):
    hand = seat_one_goes_out("", "AS " * 5, last_trick_points=rule, early_end="off")
    make(hand, *PASSES)
    assert (hand.turn, hand.finish_order, hand.captured) == (2, [1], captured)


def test_play_skips_a_seat_that_is_out():
    hand = make(seat_one_goes_out("9D", "AS " * 5, early_end="off"), *PASSES, "9D", "-", "-", "-")
    assert (hand.turn, hand.to_beat) == (2, None)


def test_the_hand_ends_the_moment_a_side_is_out_and_that_player_takes_the_open_trick():
    hand = seat_one_goes_out(call="3D", last_trick_points="next_leader")
    assert (hand.banker_side, hand.outcome.ended_by) == ((1,), "side_out")
    assert hand.captured == (200, 0, 0, 0, 0)
    assert hand.outcome.side_points == SidePoints(500, 0)


def test_secured_points_end_the_hand_when_the_trick_is_complete_and_it_is_settled():
    hand = seat_one_goes_out("", "AS " * 5)
    assert hand.outcome is None
    make(hand, *PASSES)
    assert (hand.outcome.ended_by, hand.outcome.winners) == ("points", (1, 3))
    assert hand.outcome.side_points.banker + hand.outcome.side_points.others == 500


def test_captured_points_end_the_hand_with_nobody_out_and_no_settlement():
    def after_the_kings(early_end):
        return make(table(every("K") + " AS" * 5, early_end=early_end), every("K"), *PASSES)

    assert after_the_kings("captured").outcome.side_points == SidePoints(200, 0)
    assert after_the_kings("secured").outcome is None


def test_the_fullest_holding_lists_its_plays_lazily_and_once_each():
    hand = table(every("3") + " BIG SMALL" * 5)
    plays = [play.cards for play in islice(hand.legal_plays(), 2000)]
    assert len(set(plays)) == 2000


@settings(seeded, max_examples=15)
@given(st.integers(), any_rules, st.integers(1, 12))
def test_the_listed_plays_are_exactly_those_accepted(seed, rules, moves_from_the_end):
    record = random_record(Random(seed), rules=rules)
    hand = record.start()
    make_moves(hand, record.moves[:-moves_from_the_end])
    held = hand.holding(hand.turn)[-10:]
    candidates = {cards for size in range(len(held) + 1) for cards in combinations(held, size)}
    listed = [play.cards for play in hand.legal_plays()]
    assert sorted(candidates.intersection(listed)) == sorted(accepted_among(hand, candidates))
    assert (hand.random_play(Random(seed)) is None) == (not listed)


@pytest.mark.parametrize("lead", ["3D", "7D", "3D 3C", "3D 3C 3H 3S", "3D 3D 3D"])
def test_with_wild_jokers_too_the_listed_plays_are_exactly_those_accepted(lead):
    named = ["7C", "7H", "9D", "9D", "9D", "9S", "SMALL", "BIG", "BIG", "BIG"]
    hand = make(table(lead, " ".join(named)), lead)
    candidates = {cards for size in range(11) for cards in combinations(named, size)}
    listed = Counter(play.cards for play in hand.legal_plays())
    assert candidates.intersection(listed) == accepted_among(hand, candidates)
    assert set(listed.values()) == {1}
    assert all(not Counter(cards) - Counter(hand.holding(2)) for cards in listed)


@settings(seeded, max_examples=50)
@given(st.integers(), any_rules)
def test_random_play_ends_and_a_settled_hand_totals_500_with_one_winning_side(seed, rules):
    record = random_record(Random(seed), rules=rules)
    hand = record.start()
    make_moves(hand, record.moves)
    outcome = hand.outcome
    others = tuple(seat for seat in hand.seats if seat not in hand.banker_side)
    points = {hand.banker_side: outcome.side_points.banker, others: outcome.side_points.others}
    first = set(hand.finish_order[:1])
    reached = [
        side for side in points if points[side] >= 100 * len(side) + 5 * first.isdisjoint(side)
    ]
    assert reached == [outcome.winners]
    settled = outcome.ended_by == "side_out" or rules.early_end == "secured"
    assert sum(points.values()) == (500 if settled else sum(hand.captured))

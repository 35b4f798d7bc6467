from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.big_two import Flag, Hand, Rules, may_redeal
from games.big_two.random_play import random_record
from games.big_two.record import make_moves
from games.deals import ImpossibleDealError
from games.illegal_moves import IllegalMoveError
from tests.games.tables import SUITS_DEAL, accepted_among, deal_with, make, refusal, seeded

any_rules = st.builds(
    Rules,
    flush_order=st.sampled_from(["top_card", "suit_first"]),
    block_liability=st.sampled_from(["if_it_mattered", "always"]),
)


def test_the_holder_of_the_three_of_diamonds_leads_hand_one_with_it():
    hand = Hand(SUITS_DEAL[::-1])
    assert hand.turn == 4
    assert refusal(hand, "4D").code == "must_open_with_3d"
    assert make(hand, "3D 4D 5D 6D 7D").cards_left == (13, 13, 13, 8)


def test_a_later_hand_is_led_with_anything():
    assert make(Hand(SUITS_DEAL, number=3, leader=1), "4D").cards_left == (12, 13, 13, 13)


@pytest.mark.parametrize(
    ("start", "field"),
    [
        ({"number": 1, "leader": 2}, "leader"),
        ({"number": 2}, "leader"),
        ({"number": 2, "leader": 5}, "leader"),
        ({"number": 0}, "hand"),
    ],
)
def test_a_hand_needs_a_possible_start(start, field):
    with pytest.raises(ImpossibleDealError) as raised:
        Hand(SUITS_DEAL, **start)
    assert raised.value.field == field


def test_odd_hands_go_up_the_seats_and_even_hands_down():
    assert make(Hand(SUITS_DEAL, number=3, leader=1), "3D").turn == 2
    assert make(Hand(SUITS_DEAL, number=2, leader=1), "3D").turn == 4


def test_one_who_has_passed_may_play_again_in_the_trick():
    assert make(Hand(SUITS_DEAL), "3D", "-", "4H", "-", "-", "5C").last_player == 2


def test_after_three_passes_the_last_player_leads_and_may_not_pass():
    hand = make(Hand(SUITS_DEAL), "3D", "2C", "-", "-", "-")
    assert (hand.turn, hand.to_beat, hand.may_pass) == (2, None, False)
    assert refusal(hand, "-").code == "must_lead"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("4H 9C", "card_not_held"),
        ("4C 4C", "card_not_held"),
        ("4C 5C", "not_a_combination"),
        ("4C", "wrong_size"),
        ("3C 4C 5C 6C 8C", "does_not_beat"),
    ],
)
def test_an_illegal_move_gets_the_first_code_that_fits_and_changes_nothing(move, code):
    hand = make(Hand(SUITS_DEAL), "3D 4D 5D 6D 7D")
    assert refusal(hand, move).code == code
    assert (hand.turn, hand.moves_made, hand.cards_left) == (2, 1, (8, 13, 13, 13))


def test_a_refusal_names_the_seat_the_cards_and_what_they_had_to_beat():
    assert str(refusal(make(Hand(SUITS_DEAL), "3D", "KC"), "9H")) == (
        "Seat 3 played 9♥ (single), which does not beat seat 2's K♣ (single). "
        "Both are singles, and K♣ is higher than 9♥."
    )


def test_only_the_seat_to_move_can_time_out():
    with pytest.raises(IllegalMoveError, match="Seat 2 timed out, but it was seat 1's turn"):
        Hand(SUITS_DEAL).time_out(2)


def test_a_time_out_costs_twice_the_worst_of_the_others_and_ends_the_hand():
    hand = make(Hand(SUITS_DEAL), "3D 4D 5D 6D 7D")
    hand.time_out(2)
    assert (hand.outcome.points, hand.outcome.next_leader) == ((8, 78, 39, 39), 1)
    assert hand.legal_plays() == []
    assert refusal(hand, "-").code == "hand_over"


def test_a_slow_move_stands_and_is_flagged_only_past_the_limit():
    hand = Hand(SUITS_DEAL, rules=Rules(seconds_per_move=20))
    hand.play(1, ["3D"], seconds=20)
    hand.pass_turn(2, seconds=20.5)
    hand.play(3, ["3H"], seconds=21)
    assert hand.flags == [Flag(2, 2, "slow_play"), Flag(3, 3, "slow_play")]


def test_a_redeal_needs_no_ace_no_two_and_at_most_two_pictures():
    low = ["3D", "3C", "4D", "4C", "5D", "5C", "6D", "6C", "7D", "7C"]
    assert may_redeal([*low, "10D", "KD", "KC"])
    assert not may_redeal([*low, "JD", "JC", "JH"])
    assert not may_redeal([*low, "8D", "9D", "AD"])
    assert not may_redeal([*low, "8D", "9D", "2D"])


def seat_two_on_last_card(last, *, number=3, **rules):
    """Seat 2 has just played 9♥ and holds only `last`. Seats 1 and 3 have nothing above a king."""
    deal = deal_with(
        "3C 3H 4C 4H 5C 5H 6C 6H 7C 7H 8C 10C KC",
        f"3D 4D 5D 6D 7D 8D 9D 10D JD QD 8H 9H {last}",
        "3S 4S 5S 6S 7S 9C 9S 10H 10S JC JH QC KD",
    )
    hand = Hand(deal, number=number, leader=2, rules=Rules(**rules))
    for lead in ("3D 4D 5D 6D 7D", "8D 9D 10D JD QD", "8H"):
        make(hand, lead, "-", "-", "-")
    return make(hand, "9H")


def test_a_player_who_plays_low_and_lets_the_next_seat_out_pays_for_all_three():
    hand = make(seat_two_on_last_card("QH"), "-", "-", "10C", "QH")
    assert hand.flags == [Flag(16, 1, "did_not_block")]
    assert hand.outcome.result.failed_to_block == 1
    assert hand.outcome.points == (24 + 39 + 39, 0, 0, 0)


def test_passing_on_a_single_that_one_could_beat_is_not_blocking():
    hand = make(seat_two_on_last_card("QH"), "-", "-", "-", "QH")
    assert hand.outcome.result.failed_to_block == 1


def test_passing_on_a_single_that_one_cannot_beat_is_no_fault():
    assert make(seat_two_on_last_card("2S"), "-", "AD", "-", "2S").flags == []


def test_playing_the_highest_card_is_blocking_even_if_it_fails():
    assert make(seat_two_on_last_card("2S"), "-", "-", "KC", "2S").flags == []


def test_two_or_more_cards_never_break_the_duty_to_block():
    assert make(seat_two_on_last_card("QH"), "-", "-", "KC", "-", "-", "-", "3C 3H").flags == []


@pytest.mark.parametrize(("liability", "liable"), [("if_it_mattered", None), ("always", 1)])
def test_a_block_that_would_have_failed_is_liable_only_under_always(liability, liable):
    hand = make(seat_two_on_last_card("2S", block_liability=liability), "-", "-", "10C", "2S")
    assert hand.flags == [Flag(16, 1, "did_not_block")]
    assert hand.outcome.result.failed_to_block == liable


def test_nobody_is_liable_unless_the_next_seat_goes_out_at_once():
    hand = make(seat_two_on_last_card("2S", block_liability="always"), "-", "-", "10C", "-")
    make(hand, "-", "-", "KC", "2S")
    assert (len(hand.flags), hand.outcome.result.failed_to_block) == (1, None)


def test_the_duty_to_block_follows_the_direction_of_the_hand():
    hand = make(seat_two_on_last_card("QH", number=2), "10C", "-", "JC", "QH")
    assert hand.flags == [Flag(16, 3, "did_not_block")]
    assert hand.outcome.result.failed_to_block == 3


def test_nobody_fails_to_block_once_the_hand_is_won():
    hand = make(seat_two_on_last_card("2S"), "-", "-", "KC", "2S")
    with pytest.raises(IllegalMoveError, match="already over"):
        hand.pass_turn(1)
    assert hand.flags == []


@seeded
@given(st.integers(), st.integers(1, 2), any_rules, st.sampled_from([0, 1, 2, 7, 15]))
def test_the_listed_plays_are_exactly_those_accepted(seed, number, rules, moves):
    record = random_record(Random(seed), number=number, rules=rules)
    hand = record.start()
    make_moves(hand, record.moves[:-1][:moves])
    held = hand.holding(hand.turn)
    candidates = (cards for size in range(7) for cards in combinations(held, size))
    listed = [play.cards for play in hand.legal_plays()]
    assert sorted(listed) == sorted(accepted_among(hand, candidates))


@seeded
@given(st.integers(), st.integers(1, 7), any_rules)
def test_random_legal_play_always_ends_with_one_winner(seed, number, rules):
    record = random_record(Random(seed), number=number, rules=rules)
    hand = record.start()
    make_moves(hand, record.moves)
    assert hand.cards_left.count(0) == 1
    assert hand.outcome.next_leader == record.moves[-1].seat

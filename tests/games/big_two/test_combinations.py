from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.big_two import Kind, Rules, beats, classify
from games.big_two.card_sets import WHOLE_PACK
from games.big_two.combinations import SIZES, combinations_in
from games.cards import PACK, UnknownCardError
from tests.games.tables import seeded


def play(cards, **rules):
    return classify(cards.split(), Rules(**rules))


def assert_rising(*plays, **rules):
    for lower, higher in combinations([play(cards, **rules) for cards in plays], 2):
        assert beats(higher, lower)
        assert not beats(lower, higher)


@pytest.mark.thorough
def test_all_five_card_hands_classify_to_the_known_counts():
    kinds = Counter(found and found.kind for found in map(classify, combinations(PACK, 5)))
    assert kinds.total() == 2_598_960
    del kinds[None]
    assert kinds == {
        Kind.STRAIGHT: 10_200,
        Kind.FLUSH: 5_108,
        Kind.FULL_HOUSE: 3_744,
        Kind.FOUR_OF_A_KIND: 624,
        Kind.STRAIGHT_FLUSH: 40,
    }


def test_a_pack_holds_19898_plays():
    assert sum(len(combinations_in(WHOLE_PACK, size, "top_card")) for size in SIZES) == 19_898


def test_singles_go_by_rank_and_then_by_suit():
    assert_rising("3D", "3C", "3H", "3S", "4D", "10S", "JD", "AS", "2D", "2S")


def test_pairs_go_by_their_higher_card():
    assert_rising("9C 9H", "9D 9S", "10D 10C", "2D 2C")


def test_triples_go_by_rank():
    assert_rising("3C 3H 3S", "AD AC AH", "2D 2C 2H")


def test_five_card_kinds_rise_from_the_straight_to_the_straight_flush():
    assert_rising(
        "AS 2S 3S 4S 5H", "3D 4D 5D 6D 8D", "3D 3C 3H 4D 4C", "3D 3C 3H 3S 4D", "3D 4D 5D 6D 7D"
    )


def test_a2345_is_the_top_straight_then_23456_then_10jqka():
    assert_rising(
        "3S 4S 5S 6H 7S", "9S 10S JS QH KS", "10S JS QS KH AS", "2C 3D 4D 5D 6D", "AC 2D 3D 4D 5D"
    )


def test_level_straights_go_by_the_suit_of_the_two_where_there_is_one():
    assert_rising("AS 2D 3S 4S 5S", "AD 2C 3D 4D 5D")
    assert_rising("2D 3S 4S 5S 6S", "2C 3D 4D 5D 6D")
    assert_rising("3S 4S 5S 6S 7D", "3D 4D 5D 6D 7C")


@pytest.mark.parametrize("cards", ["AC 2D 3D 4D 5D", "2C 3D 4D 5D 6D"])
def test_the_low_straights_are_straights_in_any_order(cards):
    assert {classify(order).kind for order in permutations(cards.split())} == {Kind.STRAIGHT}


@pytest.mark.parametrize("ranks", ["J Q K A 2", "Q K A 2 3", "K A 2 3 4"])
def test_straights_do_not_go_round_the_corner(ranks):
    spades = [rank + "S" for rank in ranks.split()]
    assert classify(spades).kind == Kind.FLUSH
    assert classify([spades[0].replace("S", "H"), *spades[1:]]) is None


def test_flushes_go_by_their_top_card_unless_suits_come_first():
    spades, hearts, diamonds = "3S 4S 5S 6S 9S", "4H 5H 6H 7H 9H", "3D 4D 5D 7D 2D"
    assert_rising(hearts, spades, diamonds)
    assert_rising(diamonds, hearts, spades, "3S 4S 5S 6S 10S", flush_order="suit_first")


def test_straight_flushes_go_as_straights_whatever_the_flush_order():
    assert_rising("3S 4S 5S 6S 7S", "4D 5D 6D 7D 8D", "AD 2D 3D 4D 5D", flush_order="suit_first")


def test_full_houses_and_fours_ignore_their_other_cards():
    assert_rising("4D 4C 4H 2H 2S", "5D 5C 5H 3D 3C")
    assert_rising("4D 4C 4H 4S 2S", "5D 5C 5H 5S 3D")


@pytest.mark.parametrize(
    "cards",
    ["", "3D 4D", "3D 3D", "3D 3C 4D", "3D 3C 3H 3S", "3D 3C 4D 4C 5D", "3D 4D 5D 6D 7D 8D"],
)
def test_these_are_not_plays(cards):
    assert play(cards) is None


def test_nothing_is_a_bomb():
    assert not beats(play("AS 2S 3S 4S 5S"), play("3D"))


def test_a_misspelt_card_is_an_error_rather_than_no_play():
    with pytest.raises(UnknownCardError):
        play("3X")


@pytest.mark.parametrize("flush_order", ["top_card", "suit_first"])
@pytest.mark.parametrize("size", SIZES)
def test_beats_is_a_strict_order(size, flush_order):
    plays = combinations_in(WHOLE_PACK, size, flush_order)
    assert not any(beats(lower, higher) for lower, higher in pairwise(plays))

    @seeded
    @given(st.lists(st.sampled_from(range(len(plays))), min_size=3, max_size=8))
    def check(places):
        for a, b, c in permutations([plays[place] for place in places], 3):
            assert not beats(a, a)
            assert not (beats(a, b) and beats(b, a))
            assert beats(a, c) or not (beats(a, b) and beats(b, c))

    check()


@seeded
@given(st.lists(st.sampled_from(PACK[:20]), min_size=1, max_size=5, unique=True))
def test_the_order_of_the_cards_never_matters(cards):
    assert len({classify(order) for order in permutations(cards)}) == 1

"""The checker's verdict is the engine's, and it always has a reason."""

from collections import Counter
from random import Random

import pytest

from games import big_two
from games import jiaxing_atom as atom
from games.big_two.card_sets import WHOLE_PACK
from games.big_two.combinations import SIZES, combinations_in
from games.cards import JOKERS, PACK, RANKS
from games.checkers import CHECKERS

BIG_TWO, ATOM = CHECKERS["big-two"], CHECKERS["jiaxing-atom"]
SWAPPED = {"first": "second", "second": "first"}


def examples(text):
    lines = text.strip().splitlines()
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(*map(str.strip, plays.split("|")), reason.strip()) for plays, reason in pairs]


BIG_TWO_EXAMPLES = """
2S 4S 5S 6S 8S | AH KH QH 10H 8H | first
    Both are flushes, and 2♠ is higher than A♥.
9D 9S | 9H 9C | first
    Both are pairs, and 9♠ is higher than 9♥.
10H JC QD KS AC | 2D 3S 4H 5C 6D | second
    Both are straights, and 2-3-4-5-6 is higher than 10-J-Q-K-A.
AH 2C 3D 4S 5H | 2D 3S 4H 5C 6D | first
    Both are straights, and A-2-3-4-5 is higher than 2-3-4-5-6.
AS 2C 3D 4S 5H | AD 2H 3C 4C 5C | second
    Both are straights, and 2♥ is higher than 2♣.
4D 4C 4S 2D 2H | 8D 8C 8S 3D 3H | second
    Both are full houses, and 8-8-8 is higher than 4-4-4.
3D 3C 3S 4D 4H | 2S 4S 5S 6S 8S | first
    A full house is a higher kind than a flush.
3D | 3D | level
    Both are singles that go by 3♦, and an equal play does not beat.
2S | 3D 3C | cannot_meet
    A play beats only a play of as many cards, and these have 1 and 2.
3D | JD QC KH AS 2D | not_a_combination
    J-Q-K-A-2 is not a straight. The 2 runs only in A-2-3-4-5 and 2-3-4-5-6.
9D 9C 9H 9S | 3D | not_a_combination
    A play has 1, 2, 3 or 5 cards, and not 4.
"""
# The knife is 7.
ATOM_EXAMPLES = """
7D | 2S | first
    Both are singles, and the knife (7) is higher than 2.
9S 9S | 9D BIG | level
    Both are pairs that go by 9, and an equal play does not beat.
BIG BIG | 4D 4C | second
    Both are pairs, and 4 is higher than 3. Jokers alone count as plain 3s.
3D 3D 3C 3H BIG | 2S 2S 2H 2D | first
    Both are bombs, and 5 cards beat 4.
7D 7D 7C 7H | 2S 2S 2H 2D 2D | first
    Both are bombs, and a bomb of knives beats every other.
2S 2S 2H 2D | 7D | cannot_meet
    A single, pair, triple or bomb of knives falls only to a three-atom or higher.
3D 3D 3D | 7D 7D 7C 7H | first
    A three-atom is a higher kind than a knife bomb.
9H 9H 9H | 9S 9S 9S | second
    Both are three-atoms, and 9♠ is higher than 9♥.
2S 2S | 3D | cannot_meet
    A single, a pair or a triple beats only its own kind.
7D BIG | 3D 3D | not_a_combination
    A joker is wild with any rank but the knife.
"""


@pytest.mark.parametrize(("checker", "text"), [(BIG_TWO, BIG_TWO_EXAMPLES), (ATOM, ATOM_EXAMPLES)])
def test_the_reason_names_what_decides(checker, text):
    for first, second, verdict, reason in examples(text):
        found = checker.compare(first.split(), second.split(), checker.usual_rules, "7")
        assert (found.verdict, found.reason) == (verdict, reason)


def test_an_option_changes_the_verdict_and_is_named_in_the_reason():
    spades, hearts = ["4S", "6S", "8S", "10S", "QS"], ["3H", "5H", "7H", "9H", "AH"]
    assert BIG_TWO.compare(spades, hearts, big_two.Rules()).verdict == "second"
    found = BIG_TWO.compare(spades, hearts, big_two.Rules(flush_order="suit_first"))
    assert found.verdict == "first"
    assert found.reason.endswith("♠ is higher than ♥. Under these rules, the suit comes first.")

    knives, longer = ["7D", "7D", "7C", "7H"], ["2S", "2S", "2H", "2D", "2D"]
    found = ATOM.compare(knives, longer, atom.Rules(knife_bombs="by_length"), "7")
    assert found.verdict == "cannot_meet"
    assert found.reason.endswith("Under these rules, a bomb of knives does not beat a longer bomb.")


def hold_to_the_engine(checker, cards, plays, beats, *terms):
    """Check one pair of plays, and return the verdict."""
    found, swapped = checker.compare(*cards, *terms), checker.compare(*cards[::-1], *terms)
    assert found.names == tuple(play and play.name for play in plays)
    assert (found.verdict == "not_a_combination") == (None in plays)
    assert (found.verdict == "first") == (all(plays) and beats(*plays))
    assert swapped.verdict == SWAPPED.get(found.verdict, found.verdict)
    assert found.reason.endswith(".")
    names_a_winner = any(
        each in found.reason for each in ("is higher", "higher kind", "bombs, and")
    )
    assert names_a_winner == (found.verdict in SWAPPED), cards
    assert ("an equal play" in found.reason) == (found.verdict == "level"), cards
    if names_a_winner:
        assert swapped.reason == found.reason
        high, _, low = found.reason.split(".")[0].split(", and ")[-1].partition(" is higher than ")
        assert high != low
    return found.verdict


@pytest.mark.parametrize("flush_order", ["top_card", "suit_first"])
def test_any_two_big_two_plays_get_the_engines_verdict_and_a_reason(flush_order):
    rng, rules, seen = Random(1), big_two.Rules(flush_order=flush_order), Counter()
    every = [play for size in SIZES for play in combinations_in(WHOLE_PACK, size, flush_order)]
    by_kind = [[play.cards for play in every if play.kind is kind] for kind in big_two.Kind]
    by_kind.append([rng.sample(PACK, rng.randrange(7)) for _ in range(300)])
    for _ in range(4000):
        kinds = rng.choice([[rng.choice(by_kind)] * 2, rng.sample(by_kind, 2)])
        cards = [rng.choice(kind) for kind in kinds]
        plays = [big_two.classify(each, rules) for each in cards]
        seen[hold_to_the_engine(BIG_TWO, cards, plays, big_two.beats, rules)] += 1
    assert len(seen) == 5


def atom_cards(rng, ranks):
    rank = rng.choice(ranks)
    suited = [rank + suit for suit in "DCHS"]
    return rng.choice(
        [
            [rng.choice([*suited, *JOKERS])] * rng.randint(1, 5),
            suited * rng.randint(1, 3),
            rng.sample([*suited, *JOKERS] * 5, rng.randrange(8)),
            [*rng.sample(suited, 2), rng.choice(PACK)],
        ]
    )


@pytest.mark.thorough
@pytest.mark.parametrize("knife_bombs", ["top", "by_length"])
def test_any_two_atom_plays_get_the_engines_verdict_and_a_reason(knife_bombs):
    rng, rules, seen = Random(2), atom.Rules(knife_bombs=knife_bombs), Counter()

    def beats(play, other):
        return atom.beats(play, other, rules)

    for _ in range(6000):
        knife = rng.choice(RANKS)
        ranks = [knife, "3", rng.choice(RANKS)]
        cards = [atom_cards(rng, ranks), atom_cards(rng, ranks)]
        plays = [atom.classify(each, knife) for each in cards]
        seen[hold_to_the_engine(ATOM, cards, plays, beats, rules, knife)] += 1
    assert len(seen) == 5


@pytest.mark.parametrize(
    ("last", "stands", "words"),
    [
        ("JH KC 8S", True, "no A, no 2 and at most two of J, Q and K"),
        ("JH KC QS", False, "more than two of J, Q and K: J♥ Q♠ K♣"),
        ("JH 2C 8S", False, "an A or a 2: 2♣"),
    ],
)
def test_a_claim_of_a_redeal_is_answered_with_the_cards_that_spoil_it(last, stands, words):
    claim = BIG_TWO.redeal.check(f"3D 3S 4C 5H 6D 6C 7S 8H 9D 9C {last}".split())
    assert claim.stands is stands
    assert words in claim.reason

"""The cards and figures on the rules page. The engine names and orders them, under these rules."""

from itertools import groupby
from typing import NamedTuple

from games.big_two import Rules, classify
from games.big_two.points import HAND_SIZE, points_for
from games.cards import PACK, Card

KINDS = [
    "9S",
    "JD JS",
    "6D 6C 6H",
    "5C 6D 7S 8H 9D",
    "3H 7H 9H JH KH",
    "8D 8C 8S 4D 4H",
    "QD QC QH QS 5D",
    "6S 7S 8S 9S 10S",
]
STRAIGHTS = [
    "3D 4C 5H 6S 7D",
    "9C 10D JS QH KD",
    "10H JC QD KS AC",
    "2D 3S 4H 5C 6D",
    "AH 2C 3D 4S 5H",
]
# The two readings of the rule on flushes put these in opposite orders.
FLUSHES = ["4S 6S 8S 10S QS", "3H 5H 7H 9H AH"]
NOT_A_STRAIGHT = "JD QC KH AS 2D"
REDEAL = "3D 3S 4C 5H 6D 6C 7S 8H 9D 9C 10S JH KC"


class Play(NamedTuple):
    name: str
    cards: list[Card]
    strength: tuple[int, ...]


def pictured_rules(rules: Rules) -> dict[str, object]:
    return {
        "ranks": PACK[::4],
        "suits": PACK[-4:],
        "kinds": [_play(each, rules) for each in KINDS],
        "straights": _highest_first(STRAIGHTS, rules),
        "flushes": _highest_first(FLUSHES, rules),
        "not_a_straight": NOT_A_STRAIGHT.split(),
        "redeal": REDEAL.split(),
        "bands": point_bands(rules),
    }


def point_bands(rules: Rules) -> list[tuple[int, int, int]]:
    """The fewest and the most cards left that cost the same a card, and that cost."""
    by_cost = groupby(range(1, HAND_SIZE + 1), lambda cards: points_for(cards, rules) // cards)
    bands = [(cost, list(counts)) for cost, counts in by_cost]
    return [(counts[0], counts[-1], cost) for cost, counts in bands]


def _play(spelling: str, rules: Rules) -> Play:
    combination = classify(spelling.split(), rules)
    assert combination, "every example is a play"
    return Play(combination.name, spelling.split(), combination.strength)


def _highest_first(spellings: list[str], rules: Rules) -> list[Play]:
    plays = [_play(each, rules) for each in spellings]
    return sorted(plays, key=lambda play: play.strength, reverse=True)

"""The cards and figures on the rules page. The engine names and orders them, under these rules."""

from typing import NamedTuple

from games.cards import JOKERS, PACK, Card, rank_of
from games.jiaxing_atom import Combination, Rules, beats, classify
from games.jiaxing_atom.working_out import Count, work_out

KNIFE = "7"
"""In every example."""
KINDS = [
    "9S",
    "JD JS",
    "6D 6C 6H",
    "8D 8C 8C 8S",
    "QH QH QH",
    "4S 4S 4S 4S",
    "9D 9D 9C 9C 9H 9H 9S 9S",
    "AC AC AC AC AC",
    "3D 3D 3D 3C 3C 3C 3H 3H 3H 3S 3S 3S",
]
ATOMS = ["7D 7D 7D", "BIG BIG BIG", "SMALL SMALL SMALL", "2S 2S 2S", "2H 2H 2H"]
WITH_JOKERS = ["KS SMALL", "QH QH BIG", "9D 9C SMALL BIG", "SMALL BIG"]
NOT_A_PLAY = "7H BIG"
# The two readings of `knife_bombs` differ on whether the first may be played on the second.
KNIFE_BOMB, LONGER_BOMB = "7D 7C 7H 7S", "AD AC AC AH AS"
# The banker's side captured less, and wins by the settlement.
COUNT = Count(
    banker_side=(1, 3),
    first_out=3,
    out=(1, 2, 3),
    captured=(80, 120, 90, 100, 70),
    held=(0, 0, 0, 25, 15),
)


class Play(NamedTuple):
    name: str
    cards: list[Card]


def pictured_rules(rules: Rules) -> dict[str, object]:
    knives, longer = _classified(KNIFE_BOMB), _classified(LONGER_BOMB)
    return {
        "knife": KNIFE,
        "ranks": sorted(PACK[::4], key=lambda card: rank_of(card) == KNIFE),
        "point_cards": ["5H", "10S", "KD"],
        "jokers": JOKERS,
        "kinds": [_play(each) for each in KINDS],
        "atoms": [_play(each) for each in ATOMS],
        "with_jokers": [_play(each) for each in WITH_JOKERS],
        "not_a_play": NOT_A_PLAY.split(),
        "knife_bomb": knives.cards,
        "longer_bomb": longer.cards,
        "knives_beat_longer": beats(knives, longer, rules),
        "count": COUNT,
        "settlement": work_out(COUNT, rules).reasons,
    }


def _play(spelling: str) -> Play:
    return Play(_classified(spelling).name, spelling.split())


def _classified(spelling: str) -> Combination:
    combination = classify(spelling.split(), KNIFE)
    assert combination, "every example is a play"
    return combination

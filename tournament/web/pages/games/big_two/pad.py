"""What Big Two's pad needs in order to preview a hand with no network."""

from games.big_two import Rules
from games.big_two.points import HAND_SIZE, points_for
from games.big_two.seats import order_of_play


def for_pad(rules: Rules) -> dict[str, object]:
    return {
        "points_for_cards": [points_for(cards, rules) for cards in range(HAND_SIZE + 1)],
        "orders": [order_of_play(2), order_of_play(1)],
    }

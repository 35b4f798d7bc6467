"""The computer's player. It sees only its own seat's view."""

from games.big_two.combinations import beats, classify
from games.big_two.rules import Rules
from games.cards import Card
from games.playing import SeatView


def computer_move(view: SeatView, rules: Rules) -> tuple[Card, ...]:
    held = view.cards or ()
    if view.warnings:
        return held[-1:]
    to_beat = classify(view.to_beat.cards, rules) if view.to_beat else None
    for card in held:
        play = classify([card], rules)
        if play and (to_beat is None or beats(play, to_beat)):
            return play.cards
    return ()

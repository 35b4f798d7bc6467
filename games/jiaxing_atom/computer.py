"""The computer's player. It sees only its own seat's view."""

from games.cards import PACK, Card, rank_of
from games.jiaxing_atom.combinations import beats, classify
from games.jiaxing_atom.rules import Rules
from games.playing import SeatView


def computer_call(view: SeatView) -> Card:
    return next(card for card in PACK if rank_of(card) != view.knife)


def computer_move(view: SeatView, rules: Rules) -> tuple[Card, ...]:
    knife = view.knife or ""
    to_beat = classify(view.to_beat.cards, knife) if view.to_beat else None
    for card in view.cards or ():
        play = classify([card], knife)
        if play and (to_beat is None or beats(play, to_beat, rules)):
            return play.cards
    return ()

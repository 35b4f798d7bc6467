"""The computer's player, which also gives the hint. It sees only its own seat's view."""

from games.big_two.card_sets import OF_RANK, WHOLE_PACK, CardSet, card_set, highest, ranks_in
from games.big_two.combinations import Combination, beats, classify, combinations_in
from games.big_two.rules import Rules
from games.cards import Card
from games.playing import SeatView

_HALF_WAY = 7
_HIGH_CARDS = OF_RANK["A"] | OF_RANK["2"]


def computer_move(view: SeatView, rules: Rules) -> tuple[Card, ...]:
    """Get rid of low cards first, keep combinations whole, and always block."""
    cards = view.cards or ()
    held = card_set(cards)
    to_beat = classify(view.to_beat.cards, rules) if view.to_beat else None
    move = _follow(view, held, to_beat, rules) if to_beat else _lead(view, held, rules)
    if any(warning.cards == move for warning in view.warnings):
        return cards[-1:]
    return move


def _lead(view: SeatView, held: CardSet, rules: Rules) -> tuple[Card, ...]:
    plays = _arrange(held, rules)
    if view.must_include:
        return next(play.cards for play in plays if view.must_include in play.cards)
    played = card_set(card for move in view.moves for card in move.cards or ())
    unseen = WHOLE_PACK & ~held & ~played
    last = plays[-1]
    if len(plays) == 2 and last.size < 5 and last.card_set > unseen:
        # Nobody can beat it, so the other play goes out.
        return last.cards
    # The longest first, but no high pair yet, and nothing that somebody could go out on.
    plays.sort(key=lambda play: (play.size < 5 and bool(play.card_set & _HIGH_CARDS), -play.size))
    counts = _others_cards_left(view)
    return next((play for play in plays if play.size not in counts), plays[0]).cards


def _follow(view: SeatView, held: CardSet, to_beat: Combination, rules: Rules) -> tuple[Card, ...]:
    """The weakest whole play that wins. Until late in the hand, only As and 2s are split."""
    plays = _arrange(held, rules)
    fewest = min(_others_cards_left(view))
    loose = held if fewest <= _HALF_WAY else held & _HIGH_CARDS
    whole = sorted(plays, key=lambda play: play.strength)
    choices = (*whole, *combinations_in(loose, to_beat.size, rules.flush_order))
    play = next((play for play in choices if beats(play, to_beat)), None)
    if play is None:
        return ()
    # The best A or 2 is kept to win the last lead, unless somebody is about to go out.
    kept = highest(held) & _HIGH_CARDS
    if play.size < 5 and play.card_set & kept and len(plays) > 2 and fewest > 1:
        return ()
    return play.cards


def _others_cards_left(view: SeatView) -> set[int]:
    return {left for seat, left in enumerate(view.cards_left, 1) if seat != view.seat}


def _arrange(held: CardSet, rules: Rules) -> list[Combination]:
    """The cards as a few plays, in the order of their lowest cards."""
    plays = []
    while fives := combinations_in(held, 5, rules.flush_order):
        best = min(fives, key=lambda five: (_count_ranks(held ^ five.card_set), five.card_set))
        # What is left takes a turn for each rank, so the five must save more than their own turn.
        if _count_ranks(held ^ best.card_set) + 1 >= _count_ranks(held):
            break
        plays.append(best)
        held ^= best.card_set
    for size in (3, 2, 1):
        for play in combinations_in(held, size, rules.flush_order):
            if held & play.card_set == play.card_set:
                plays.append(play)
                held ^= play.card_set
    return sorted(plays, key=lambda play: play.card_set & -play.card_set)


def _count_ranks(cards: CardSet) -> int:
    return ranks_in(cards).bit_count()

"""The computer's player, which also gives the hint. It sees only its own seat's view."""

from collections import Counter
from collections.abc import Sequence

from games.cards import JOKERS, PACK, Card, rank_of
from games.jiaxing_atom.combinations import Combination, Kind, beats, classify
from games.jiaxing_atom.pack import group_of, points_in
from games.jiaxing_atom.rules import Rules
from games.playing import SeatView

_WORTH_A_BOMB = 5
_WORTH_AN_ATOM = 20
_NEARLY_OUT = 8


def computer_call(view: SeatView) -> Card:
    """The highest of the cards that it holds fewest of, which is likely to find a partner."""
    held = Counter(view.cards)
    allowed = (card for card in reversed(PACK) if rank_of(card) != view.knife)
    return min(allowed, key=lambda card: held[card])


def computer_move(view: SeatView, rules: Rules) -> tuple[Card, ...]:
    """Lead the weakest play, leave a partner's trick alone, and spend bombs on points."""
    assert view.knife, "Every view of Atom has it."
    plays = _arrange(view.cards or (), view.knife)
    if view.to_beat is None:
        return plays[0].cards

    to_beat = classify(view.to_beat.cards, view.knife)
    play = next((play for play in plays if to_beat and beats(play, to_beat, rules)), None)
    if play is None:
        return ()
    if len(plays) == 1:
        return play.cards
    if view.sides and view.sides[view.to_beat.seat - 1] == view.own_side:
        return ()
    at_stake = (view.trick_points or 0) + points_in(play.cards)
    price = _WORTH_AN_ATOM if play.kind > Kind.BOMB else _WORTH_A_BOMB if _is_strong(play) else 0
    # Each weak play needs a lead to get rid of it, and a strong one to win that lead.
    can_spare = 2 * sum(map(_is_strong, plays)) > len(plays)
    pressed = 0 < view.cards_left[view.to_beat.seat - 1] <= _NEARLY_OUT
    return play.cards if at_stake >= price or can_spare or pressed else ()


def _arrange(cards: Sequence[Card], knife: str) -> list[Combination]:
    """The cards as whole plays, from the weakest: each atom, and the rest of each rank."""
    groups: dict[str, list[Card]] = {}
    for card in cards:
        groups.setdefault(group_of(card), []).append(card)
    as_dealt: list[list[Card]] = []
    plain: list[list[Card]] = []
    jokers: list[Card] = []
    for rank, group in groups.items():
        whole = classify(group, knife)
        if whole and whole.kind > Kind.BOMB:
            as_dealt.append(group)
            continue
        copies = Counter(group)
        as_dealt += [[card] * count for card, count in copies.items() if count >= 3]
        rest = [card for card in group if copies[card] < 3]
        if rank in JOKERS:
            jokers += rest
        elif rest:
            (as_dealt if rank == knife else plain).append(rest)

    for joker in jokers:
        # A triple gains most, by becoming a bomb. Of equals the last is the highest.
        if plain:
            max(reversed(plain), key=lambda group: (len(group) == 3, len(group))).append(joker)
        else:
            plain.append([joker])
    plays = filter(None, (classify(group, knife) for group in (*plain, *as_dealt)))
    return sorted(plays, key=_strength)


def _is_strong(play: Combination) -> bool:
    return play.kind >= Kind.BOMB or play.of_knives


def _strength(play: Combination) -> tuple[int, ...]:
    """Only for choosing among plays. `beats` says which of two wins."""
    length = len(play.cards) if play.kind == Kind.BOMB else 0
    knives = play.of_knives and play.kind <= Kind.BOMB
    return max(play.kind, Kind.TRIPLE), knives, length, play.height, play.suit_height

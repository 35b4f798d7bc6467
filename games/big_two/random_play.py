"""Whole hands of Big Two, played legally but at random."""

from random import Random

from games.big_two.hand import Hand
from games.big_two.record import BigTwoRecord, Move, make_moves
from games.big_two.rules import DEFAULT_RULES, Rules
from games.big_two.seats import SEATS
from games.cards import PACK
from games.deals import shuffle_and_deal
from games.records.schema import plain_rules

_PASS_CHANCE = 0.15


def random_record(
    rng: Random,
    *,
    id: str | None = None,
    number: int = 1,
    leader: int | None = None,
    rules: Rules = DEFAULT_RULES,
) -> BigTwoRecord:
    """A finished hand. From hand 2 on, the leader is drawn too unless one is named."""
    rules = plain_rules(rules, Rules)
    deal = shuffle_and_deal(PACK, len(SEATS), rng)
    if number > 1 and leader is None:
        leader = rng.choice(SEATS)
    hand = Hand(deal, number=number, leader=leader, rules=rules)
    moves = []
    while hand.turn:
        passes = hand.may_pass and rng.random() < _PASS_CHANCE
        plays = [] if passes else hand.legal_plays()
        moves.append(Move(hand.turn, rng.choice(plays).cards if plays else ()))
        make_moves(hand, moves[-1:])
    return BigTwoRecord(
        id=id, hand=number, leader=leader, rules=rules, deal=deal, moves=tuple(moves)
    )

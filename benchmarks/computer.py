"""How well and how fast the computer plays, against players who always make their lowest play.

uv run python -m benchmarks.computer
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from statistics import mean, median
from time import thread_time
from typing import Any

from games import big_two, jiaxing_atom
from games.big_two.card_sets import card_set
from games.big_two.combinations import combination_of, combinations_in
from games.big_two.table import BIG_TWO
from games.cards import Card
from games.deals import Deal, shuffle_and_deal
from games.jiaxing_atom.pack import group_of, in_order
from games.jiaxing_atom.table import ATOM
from games.playing import SeatView
from games.protocol import AnyGame

Player = Callable[[SeatView, Any], tuple[Card, ...]]

TARGET_SHARE = 1 / 3
TARGET_MS = 20


def lowest_in_big_two(view: SeatView, rules: big_two.Rules) -> tuple[Card, ...]:
    """The lowest card as a lead; otherwise the weakest play that wins."""
    assert view.cards
    to_beat = view.to_beat and big_two.classify(view.to_beat.cards, rules)
    if not to_beat:
        return view.cards[:1]
    plays = combinations_in(card_set(view.cards), to_beat.size, rules.flush_order)
    return next((play.cards for play in plays if big_two.beats(play, to_beat)), ())


def lowest_in_atom(view: SeatView, rules: jiaxing_atom.Rules) -> tuple[Card, ...]:
    """The same, among atoms and the first few cards of each rank. It uses no joker as wild."""
    assert view.cards
    assert view.knife
    to_beat = view.to_beat and jiaxing_atom.classify(view.to_beat.cards, view.knife)
    if not to_beat:
        return view.cards[:1]
    groups = [list(group) for _rank, group in groupby(view.cards, group_of)]
    groups += [[card] * count for card, count in Counter(view.cards).items()]
    picks = (group[:size] for group in groups for size in range(1, len(group) + 1))
    plays = filter(None, (jiaxing_atom.classify(pick, view.knife) for pick in picks))
    winning = [play for play in plays if jiaxing_atom.beats(play, to_beat, rules)]
    winning.sort(key=lambda play: (play.kind, len(play.cards), play.height))
    return winning[0].cards if winning else ()


def play(game: AnyGame, deal: Deal, seed: int, players: dict[int, Player]) -> Any:
    """One hand's result. The seed settles its number, its leader and its lots."""
    rng, rules, number = Random(seed), game.rules_type(), seed % 7 + 1
    lots = {lot.key: rng.choice(lot.values) for lot in game.lots()}
    leader = rng.choice(game.seats) if number > 1 else None
    hand = game.start(deal, number=number, leader=leader, lots=lots, rules=rules)
    while seat := hand.turn:
        if hand.status == "calling":
            hand.call(seat, game.computer_call(hand.view(seat)))
        else:
            hand.move(seat, players[seat](hand.view(seat), rules))
    return hand.result


def timed(player: Player, milliseconds: list[float]) -> Player:
    def move(view: SeatView, rules: Any) -> tuple[Card, ...]:
        start = thread_time()
        cards = player(view, rules)
        milliseconds.append(1000 * (thread_time() - start))
        return cards

    return move


def freak_deals(game: AnyGame) -> Iterator[Deal]:
    """The hands with most plays in them: a whole suit each, and whole ranks each."""
    cards, seats = in_order(game.pack), len(game.seats)
    share = len(cards) // seats
    yield [cards[seat::seats] for seat in range(seats)]
    yield [cards[seat * share : (seat + 1) * share] for seat in range(seats)]


def report(game: AnyGame, lowest: Player, deals: int) -> tuple[float, float]:
    """Print the figures, and return the computer's share of wins and its slowest move."""
    times: list[float] = []
    computer = timed(game.computer_move, times)
    for deal in freak_deals(game):
        for seed in range(7):
            combination_of.cache_clear()
            play(game, deal, seed, dict.fromkeys(game.seats, computer))
    slowest_freak = max(times)
    times.clear()

    rng, all_lowest = Random(2026), dict.fromkeys(game.seats, lowest)
    ours, theirs = [], []
    for seed in range(deals):
        deal = shuffle_and_deal(game.pack, len(game.seats), rng)
        control = play(game, deal, seed, all_lowest)
        for seat in game.seats:
            ours.append(fared(game, play(game, deal, seed, all_lowest | {seat: computer}), seat))
            theirs.append(fared(game, control, seat))

    print(f"{game.title}: {deals:,} deals, {len(ours):,} hands, {len(times):,} moves")
    for name, hands in (("the computer", ours), ("lowest play in its seat", theirs)):
        won, points = map(mean, zip(*hands, strict=True))
        print(f"  {name}: wins {won:.1%}, and scores {points:.2f} a hand")
    print(f"  a move: median {median(times):.2f} ms of CPU, slowest {max(times):.1f} ms")
    print(f"  slowest with a freak deal: {slowest_freak:.1f} ms")
    return mean(won for won, _points in ours), max(slowest_freak, *times)


def fared(game: AnyGame, result: Any, seat: int) -> tuple[bool, int]:
    """Whether the seat won, and its points."""
    won = result.winner == seat if game is BIG_TWO else seat in result.winners
    return won, game.score(result, game.rules_type())[seat - 1]


def main() -> int:
    parser = ArgumentParser(description="Measure the computer's player.")
    parser.add_argument("--deals", type=int, default=1_000, help="Big Two deals")
    parser.add_argument("--atom-deals", type=int, default=100)
    options = parser.parse_args()

    share, slowest = report(BIG_TWO, lowest_in_big_two, options.deals)
    _share, slowest_atom = report(ATOM, lowest_in_atom, options.atom_deals)
    return 0 if share >= TARGET_SHARE and max(slowest, slowest_atom) <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())

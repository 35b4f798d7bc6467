"""A recorded hand of Big Two, step by step and explained."""

from collections.abc import Iterator
from functools import partial

from games.big_two.hand import Hand, Outcome
from games.big_two.record import BigTwoRecord, Move, make_moves
from games.big_two.seats import SEATS, seat_after
from games.cards import Card, show_card
from games.records.steps import Note, Step, play_through
from games.translation import gettext as _


def steps(record: BigTwoRecord) -> Iterator[Step]:
    hand = record.start()
    return play_through(hand, _opening_notes(hand), record.moves, partial(_make_move, hand))


def _opening_notes(hand: Hand) -> Iterator[Note]:
    order = [hand.last_player]
    while len(order) < len(SEATS):
        order.append(seat_after(order[-1], hand.number))
    yield Note(
        "direction",
        _("Hand %(hand)s: play goes %(order)s.")
        % {"hand": hand.number, "order": " → ".join(map(str, order))},
    )
    for seat in hand.may_redeal:
        yield Note("may_redeal", _("Seat %(seat)s's cards allowed a redeal.") % {"seat": seat})


def _make_move(hand: Hand, move: Move) -> Iterator[Note]:
    held_before, flags_before = hand.holding(move.seat), len(hand.flags)
    make_moves(hand, [move])
    for flag in hand.flags[flags_before:]:
        if flag.code == "slow_play":
            yield _slow_play(hand, move)
        else:
            yield _did_not_block(hand, move, highest=held_before[-1])
    if hand.to_beat is None and hand.turn:
        yield Note(
            "trick_complete",
            _("Everyone else has passed, so seat %(seat)s leads.") % {"seat": hand.turn},
        )
    if hand.outcome:
        yield from liability(hand.outcome)


def liability(outcome: Outcome) -> Iterator[Note]:
    if liable := outcome.result.failed_to_block:
        yield Note(
            "liable",
            _(
                "Seat %(winner)s went out straight after seat %(seat)s failed to block, so seat "
                "%(seat)s is liable and takes all three losers' points: %(points)s."
            )
            % {
                "winner": outcome.result.winner,
                "seat": liable,
                "points": outcome.points[liable - 1],
            },
            level="warning",
        )


def _slow_play(hand: Hand, move: Move) -> Note:
    return Note(
        "slow_play",
        _("Seat %(seat)s took %(seconds)s seconds, and the limit is %(limit)s. The move stands.")
        % {
            "seat": move.seat,
            "seconds": f"{move.seconds:g}",
            "limit": f"{hand.rules.seconds_per_move:g}",
        },
        level="warning",
    )


def _did_not_block(hand: Hand, move: Move, highest: Card) -> Note:
    return Note(
        "did_not_block",
        _(
            "Seat %(next)s holds one card, so seat %(seat)s had to block with their highest, "
            "%(card)s. The move stands."
        )
        % {"next": hand.turn, "seat": move.seat, "card": show_card(highest)},
        level="warning",
    )

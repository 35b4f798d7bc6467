"""A recorded hand of Jiaxing Atom, step by step and explained."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from games.cards import show_card
from games.jiaxing_atom.closing_notes import closing_notes
from games.jiaxing_atom.hand import Hand
from games.jiaxing_atom.pack import SEATS, points_in
from games.jiaxing_atom.record import AtomRecord, Move, make_moves
from games.jiaxing_atom.settlement import Tally
from games.jiaxing_atom.sides import Side
from games.records.steps import Note, Step, play_through
from games.translation import gettext as _
from games.translation import show_list


class AtomStep(Step, kw_only=True):
    trick_points: int
    """The points in the trick that is still open."""
    captured: tuple[int, ...]
    finish_order: tuple[int, ...]
    known_banker_side: Side
    """The banker, and the partners that the play has given away so far."""
    sides_revealed: bool
    """From here on, `known_banker_side` is the whole of that side."""


def steps(record: AtomRecord) -> Iterator[AtomStep]:
    hand = record.start()
    known_before: Side = (hand.banker,)
    revealed_before = False
    for step in play_through(hand, _opening_notes(hand), record.moves, partial(_make_move, hand)):
        possible = hand.possible_banker_sides()
        known = tuple(seat for seat in SEATS if all(seat in side for side in possible))
        revealed = len(possible) == 1
        step.notes += [_partner_revealed(seat) for seat in known if seat not in known_before]
        if revealed and not revealed_before:
            step.notes.append(_sides_revealed(known))
        known_before, revealed_before = known, revealed
        yield AtomStep(
            **asdict(step),
            trick_points=hand.trick_points,
            captured=hand.captured,
            finish_order=tuple(hand.finish_order),
            known_banker_side=known,
            sides_revealed=revealed,
        )


def _opening_notes(hand: Hand) -> Iterator[Note]:
    yield Note(
        "call",
        _("The knife is %(knife)s. Seat %(seat)s is the banker, and calls %(card)s.")
        % {"knife": hand.knife, "seat": hand.banker, "card": show_card(hand.call)},
    )


def _make_move(hand: Hand, move: Move) -> Iterator[Note]:
    make_moves(hand, [move])
    if hand.finish_order == [move.seat]:
        yield Note("out", _("Seat %(seat)s is out: the first finisher.") % {"seat": move.seat})
    elif move.seat in hand.finish_order:
        yield Note("out", _("Seat %(seat)s is out.") % {"seat": move.seat})
    if hand.to_beat is None:
        capture = hand.captures[-1]
        yield Note(
            "trick_complete",
            _("Seat %(seat)s captures the trick, with %(points)s points.")
            % {"seat": capture.seat, "points": capture.points},
        )
        if hand.turn and hand.turn != hand.last_player:
            yield Note(
                "lead_passes",
                _("Seat %(out)s is out, so seat %(seat)s leads.")
                % {"out": hand.last_player, "seat": hand.turn},
            )
    yield from ending(hand)


def ending(hand: Hand) -> Iterator[Note]:
    if hand.outcome:
        captured = dict(zip(SEATS, hand.captured, strict=True))
        tally = Tally(hand.banker_side, hand.finish_order, captured)
        held = {seat: points_in(hand.holding(seat)) for seat in SEATS}
        yield from closing_notes(tally, held, hand.outcome, hand.rules)


def _partner_revealed(seat: int) -> Note:
    return Note(
        "partner_revealed", _("Seat %(seat)s is shown to be the banker's partner.") % {"seat": seat}
    )


def _sides_revealed(banker_side: Side) -> Note:
    return Note(
        "sides_revealed",
        _("The sides are now known. Seats on the banker's side: %(seats)s.")
        % {"seats": show_list(banker_side)},
    )

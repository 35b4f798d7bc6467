from random import Random

import pytest
from msgspec.structs import replace

from games.jiaxing_atom import Rules
from games.jiaxing_atom.pack import SEATS, points_in
from games.jiaxing_atom.random_play import random_record
from games.jiaxing_atom.record import make_moves
from games.jiaxing_atom.working_out import Count, work_out
from games.protocol import ImpossibleResultError

COUNT = Count(
    banker_side=(3, 1),
    first_out=3,
    out=(1, 2),
    captured=(70, 150, 60, 100, 80),
    held=(0, 0, 0, 25, 15),
)


def count_of(hand):
    return Count(
        banker_side=hand.banker_side,
        first_out=next(iter(hand.finish_order), None),
        out=sorted(hand.finish_order),
        captured=hand.captured,
        held=[points_in(hand.holding(seat)) for seat in SEATS],
    )


@pytest.mark.parametrize("early_end", ["secured", "captured", "off"])
def test_a_count_gives_the_outcome_of_the_hand_that_was_played_and_none_before_its_end(early_end):
    rng, endings = Random(early_end), set()
    for last_trick_points in ["finisher", "next_leader"] * 12:
        rules = Rules(early_end=early_end, last_trick_points=last_trick_points)
        record = random_record(rng, rules=rules)
        hand = record.start()
        for move in record.moves:
            if hand.to_beat is None and hand.moves_made > 100:
                with pytest.raises(ImpossibleResultError, match="not over"):
                    work_out(count_of(hand), rules)
            make_moves(hand, [move])
        assert work_out(count_of(hand), rules).outcome == hand.outcome
        endings.add(hand.outcome.ended_by)
    assert ("side_out" if early_end == "off" else "points") in endings


def test_it_says_which_points_moved_and_why_that_side_won():
    ended, fourth, _fifth, _target, result = work_out(COUNT).reasons
    assert "one side has played all its cards" in ended
    assert "The 100 points that they captured go to seat 3" in fourth
    assert "the 25 in their hand go to the opposing side" in fourth
    assert result == (
        "The banker's side ends with 350 points and needed 200. "
        "The other side ends with 150 and needed 305. Winning seats: 1, 3."
    )


@pytest.mark.parametrize(
    ("captured", "held", "words"),
    [
        (100, 0, "The 100 points that they captured go to seat 3, the first finisher."),
        (0, 25, "The 25 points in their hand go to the opposing side."),
        (0, 0, "They have no points to give up."),
    ],
)
def test_it_names_only_the_points_that_a_seat_has(captured, held, words):
    count = replace(
        COUNT, captured=(70, 150, 60, captured, 205 - captured - held), held=(0, 0, 0, held, 15)
    )
    assert work_out(count).reasons[1] == f"Seat 4 still holds cards. {words}"


def test_a_win_on_captures_stands_though_the_table_played_on():
    assert work_out(COUNT, Rules(early_end="captured")).outcome.winners == (2, 4, 5)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"captured": (70, 150, 60, 100, 75)}, "captured", "make 495"),
        ({"captured": (71, 149, 60, 100, 80)}, "captured", "Seat 1 cannot have 71"),
        ({"held": (0, 0, 0, 45, -5)}, "held", "Seat 5 cannot have -5"),
        ({"held": (0, 0, 0, 40)}, "held", "all five seats"),
        ({"held": (0, 0, 25, 0, 15)}, "held", "Seat 3 is out"),
        ({"captured": (25, 0, 0, 0, 0), "held": (0, 0, 0, 475, 0)}, "held", "54 cards"),
        ({"banker_side": ()}, "banker_side", "one to three"),
        ({"banker_side": (1, 2, 3, 4)}, "banker_side", "one to three"),
        ({"banker_side": (1, 1)}, "banker_side", "different"),
        ({"out": (1, 6)}, "out", "1 to 5"),
        ({"first_out": None}, "first_out", "went out first"),
        ({"first_out": 0, "out": ()}, "first_out", "went out first"),
        ({"out": (2,)}, "out", "not over"),
        ({"out": SEATS, "captured": [100] * 5, "held": [0] * 5}, "out", "Not everybody"),
    ],
)
def test_an_impossible_count_is_refused_with_its_cause(change, field, cause):
    with pytest.raises(ImpossibleResultError, match=cause) as refusal:
        work_out(replace(COUNT, **change))
    assert refusal.value.field == field

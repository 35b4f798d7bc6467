from random import Random

import msgspec
import pytest

from games.big_two.random_play import random_record
from games.judging import judge, replay
from games.records.catalogue import GAMES
from games.records.steps import StandingPlay
from tests.games.tables import big_two_record


def notes(step):
    return {note.code: note for note in step.notes}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_replay_keeps_the_deal_and_every_move_down_to_the_winning_play(game):
    record = game.random_record(Random(5))
    assert record == game.random_record(Random(5))
    played = replay(msgspec.json.encode(record))
    assert played.verdict.status == "finished"
    assert [step.cards for step in played.steps] == [(), *(move.cards for move in record.moves)]
    assert played.steps[0].held == record.deal
    last = msgspec.json.decode(msgspec.json.encode(played))["steps"][-1]
    assert tuple(map(len, last["held"])) == played.verdict.cards_left
    assert last["turn"] is None


def test_a_replay_stops_at_the_illegal_move_and_shows_what_it_had_to_beat():
    *_, before, illegal = replay(big_two_record((1, "3D"), (2, "KC"), (3, "9H"), (4, ""))).steps
    assert (illegal.move, illegal.legal, illegal.combination) == (3, False, "single")
    assert illegal.to_beat == StandingPlay(2, ("KC",), "single")
    assert illegal.held == before.held
    assert notes(illegal)["does_not_beat"].level == "illegal"


def test_a_replay_explains_a_slow_move_a_completed_trick_and_a_time_out():
    slow = {"seat": 1, "cards": ["3D"], "seconds": 41.5}
    record = big_two_record(slow, (2, ""), (3, ""), (4, ""), {"seat": 1, "timeout": True})
    steps = replay(record).steps
    assert "took 41.5 seconds, and the limit is 30" in notes(steps[1])["slow_play"].message
    assert (list(notes(steps[4])), steps[4].to_beat) == (["trick_complete"], None)
    assert (steps[5].action, steps[5].text) == ("timeout", "Seat 1 timed out.")


def test_a_replay_explains_the_missed_block_and_who_pays_for_it():
    records = (random_record(Random(seed)) for seed in range(100))
    played = replay(next(record for record in records if judge(record).liable))
    *_, missed, winning = played.steps
    assert f"seat {played.verdict.liable} had to block" in notes(missed)["did_not_block"].message
    assert f"seat {played.verdict.liable} is liable" in notes(winning)["liable"].message


def test_an_invalid_record_has_a_verdict_and_no_steps():
    played = replay(b"{")
    assert (played.verdict.status, played.steps) == ("invalid", [])


@pytest.mark.parametrize("seed", range(4))
def test_an_atom_replay_follows_the_points_and_gives_away_no_partner_too_soon(seed):
    played = replay(GAMES["jiaxing-atom"].random_record(Random(seed)))
    side = played.verdict.banker_side
    assert played.steps[0].known_banker_side == (played.steps[0].turn,)
    assert all(set(step.known_banker_side) <= set(side) for step in played.steps)
    [reveal] = [step for step in played.steps if "sides_revealed" in notes(step)]
    assert reveal.known_banker_side == side
    assert all(step.sides_revealed == (step.move >= reveal.move) for step in played.steps)
    assert played.steps[-1].captured == played.verdict.captured


@pytest.mark.parametrize("early_end", ["secured", "captured"])
@pytest.mark.parametrize("seed", range(3))
def test_an_atom_replay_ends_by_saying_how_its_points_were_settled(seed, early_end):
    record = GAMES["jiaxing-atom"].random_record(Random(seed))
    rules = msgspec.structs.replace(record.rules, early_end=early_end)
    steps = [step for step in replay(record, rules=rules).steps if step.legal]
    ended = msgspec.structs.replace(record, moves=record.moves[: steps[-1].move])
    verdict = judge(ended, rules=rules)
    assert [step for step in steps if "ended" in notes(step)] == steps[-1:] * bool(verdict.winners)
    if verdict.winners:
        assert f"ends with {verdict.side_points.banker} " in notes(steps[-1])["result"].message
        settled = [note.message for note in steps[-1].notes if "still holds" in note.message]
        is_settled = early_end != "captured" or verdict.ended_by == "side_out"
        assert len(settled) == is_settled * sum(map(bool, verdict.cards_left))

import json
import re
from itertools import chain
from random import Random

import msgspec
import pytest

from games.big_two import Rules
from games.big_two.table import BIG_TWO
from games.cards import show_card
from games.deals import ImpossibleDealError, shuffle_and_deal
from games.illegal_moves import IllegalMoveError
from games.jiaxing_atom import Rules as AtomRules
from games.jiaxing_atom.table import ATOM
from games.judging import judge
from games.playing import ToBeat, late_move
from tests.games.tables import SUITS_DEAL, deal_with

RULES = {
    BIG_TWO: [Rules(), Rules(flush_order="suit_first", block_liability="always")],
    ATOM: [AtomRules(), AtomRules(knife_bombs="by_length", early_end="off")],
}


def seeds(big_two, atom):
    cases = [(BIG_TWO, seed) for seed in range(big_two)] + [(ATOM, seed) for seed in range(atom)]
    return pytest.mark.parametrize(
        ("game", "seed"), cases, ids=lambda each: getattr(each, "name", None)
    )


def started(record):
    """The hand that a record tells of."""
    game = BIG_TWO if record["game"] == BIG_TWO.name else ATOM
    rules = game.rules_type(**record.get("rules", {}))
    number, leader = record.get("hand", 1), record.get("leader")
    hand = game.start(record["deal"], number=number, leader=leader, lots=record, rules=rules)
    if record.get("call"):
        hand.call(hand.turn, record["call"])
    for move in record["moves"]:
        hand.move(move["seat"], move.get("cards"), move.get("seconds"))
    return hand


def each_turn(game, seed):
    """A random hand, before each move and at its end. One move in four is a late one."""
    rng, rules, number = Random(seed), RULES[game][seed % 2], seed % 3 + 1
    hand = game.start(
        shuffle_and_deal(game.pack, len(game.seats), rng),
        number=number,
        leader=rng.choice(game.seats) if number > 1 else None,
        lots={lot.key: rng.choice(lot.values) for lot in game.lots()},
        rules=rules,
    )
    while seat := hand.turn:
        yield hand
        view = hand.view(seat)
        if hand.status == "calling":
            hand.call(seat, game.computer_call(view))
        elif rng.random() < 0.25:
            hand.move(seat, late_move(game, view, rules), seconds=2.5)
        else:
            hand.move(seat, game.computer_move(view, rules), seconds=2.5)
    yield hand


def big_two(deal, *moves, number=1, leader=None, rules=RULES[BIG_TWO][0]):
    return made(BIG_TWO.start(deal, number=number, leader=leader, lots={}, rules=rules), *moves)


def atom(*named, call="AS"):
    """Seat 1 is the banker, and 7 the knife."""
    deal = deal_with(*named, pack=ATOM.pack, seats=5)
    hand = ATOM.start(
        deal, number=1, leader=None, lots={"knife": "7", "banker": 1}, rules=AtomRules()
    )
    if call:
        hand.call(1, call)
    return hand


def made(hand, *moves):
    for move in moves:
        hand.move(hand.turn, move.strip("-").split())
    return hand


def refused(hand, act, *arguments):
    before = hand.record(), hand.view(hand.turn)
    with pytest.raises(IllegalMoveError) as raised:
        act(*arguments)
    assert (hand.record(), hand.view(hand.turn)) == before
    return raised.value


@pytest.mark.parametrize(("game", "hands"), [(BIG_TWO, 60), (ATOM, 6)], ids=["big-two", "atom"])
def test_computer_and_late_moves_are_legal_and_block_and_the_record_agrees(game, hands):
    for seed in range(hands):
        *_, hand = each_turn(game, seed)
        record = json.loads(json.dumps(hand.record()))
        verdict = judge(record)

        assert (verdict.status, verdict.result) == (hand.status, hand.result)
        assert not getattr(verdict, "warnings", None)
        assert {move["seconds"] for move in record["moves"]} == {2.5}
        assert hand.view(None).points == game.score(hand.result, RULES[game][seed % 2])


def with_hidden_cards_swapped(hand, asker, rng):
    """The same play, from a deal in which the others' unplayed cards lay differently."""
    record, seats = hand.record(), hand.view(None).order
    # Who opens hand 1 is public, and follows from who holds 3♦.
    stays = "3D" if record["game"] == BIG_TWO.name and not record["moves"] else None
    places = []
    for seat in sorted(set(seats) - {asker}):
        dealt, left = record["deal"][seat - 1], list(hand.view(seat).cards)
        for index, card in enumerate(dealt):
            if card in left and card != stays:
                left.remove(card)
                places.append((dealt, index))
    cards = [dealt[index] for dealt, index in places]
    for (dealt, index), card in zip(places, rng.sample(cards, len(cards)), strict=True):
        dealt[index] = card
    return record


@seeds(big_two=3, atom=2)
def test_a_view_does_not_depend_on_the_others_unplayed_cards(game, seed):
    rng, partners_changed = Random(seed), 0
    for step, hand in enumerate(each_turn(game, seed)):
        if not hand.turn or (game is ATOM and step > 1 and step % 11):
            continue
        for asker in (hand.turn, rng.choice([None, *game.seats])):
            swapped = with_hidden_cards_swapped(hand, asker, rng)
            if game is ATOM and hand.status == "playing":
                verdict = judge(swapped)
                if verdict.status != judge(hand.record()).status:
                    continue  # With other partners the hand would have ended by now.
                partners_changed += verdict.banker_side != judge(hand.record()).banker_side
            assert started(swapped).view(asker) == hand.view(asker)
    assert partners_changed or game is BIG_TWO


@seeds(big_two=4, atom=2)
def test_no_field_or_sentence_names_a_card_that_the_asker_has_not_seen(game, seed):
    for step, hand in enumerate(each_turn(game, seed)):
        for asker in (None, *game.seats) if step < 3 or not hand.turn else (hand.turn,):
            view = hand.view(asker)
            seen = {view.call, *(view.cards or ()), *chain(*(move.cards for move in view.moves))}
            text = msgspec.json.encode(view).decode()
            named = re.findall(r"\b(?:10|[2-9JQKA])[DCHS♦♣♥♠]|SMALL|BIG|(?:small|big) joker", text)
            assert set(named) <= seen | {show_card(card) for card in seen if card}


def test_a_refusal_changes_nothing_and_repeats_no_card_of_another_seat():
    hand = big_two(SUITS_DEAL)
    refusals = [
        refused(hand, hand.move, 1, ["2S"]),
        refused(hand, hand.move, 1, ["3D", "3D"]),
        refused(hand, hand.move, 1, ["nonsense"]),
        refused(hand, hand.move, 2, ["2S"]),
        refused(hand, hand.move, 1, ["4D"]),
        refused(hand, hand.move, 1, []),
        refused(hand, hand.call, 1, "2S"),
    ]

    assert [error.code for error in refusals] == [
        *["card_not_held"] * 3,
        *["out_of_turn", "must_open_with_3d", "must_lead", "no_call"],
    ]
    assert not any("♠" in error.message for error in refusals)


def test_a_view_follows_the_trick():
    hand = big_two(SUITS_DEAL, "5D 4D 3D 6D 7D", "-", "-")
    view = hand.view(4)

    assert view.to_beat == ToBeat(1, ("3D", "4D", "5D", "6D", "7D"), "straight flush")
    assert (view.trick_from, view.may_pass, hand.view(2).may_pass) == (0, True, False)
    view = made(hand, "-").view(1)
    assert (view.trick_from, view.to_beat, view.may_pass) == (4, None, False)


def test_a_redeal_is_offered_to_the_weak_hand_alone_until_the_first_play():
    hand = big_two(deal_with("3D AD", "3C 3H 3S 4D 4C 4H 4S 5D 5C 5H 5S 6D 6C"))

    assert [seat for seat in (None, 1, 2, 3, 4) if hand.view(seat).may_redeal] == [2]
    assert not made(hand, "3D").view(2).may_redeal


def test_a_time_out_is_recorded_under_an_events_own_rules():
    class EventRules(Rules, frozen=True):
        hands: int = 7

    hand = big_two(SUITS_DEAL, "3D", rules=EventRules(double_from=13))
    hand.move(2, None)

    assert judge(hand.record()).points == hand.view(1).points == (12, 78, 39, 39)
    assert hand.view(None).moves[-1].cards is None
    assert "Seat 2 timed out" in hand.view(None).notes[0]
    assert refused(hand, hand.move, 3, []).code == "hand_over"


def test_each_move_that_would_not_block_is_warned_of_and_still_allowed():
    # Seat 1 comes down to 2♦, and seat 4 plays just before it.
    others = ["-"] * 3
    hand = big_two(SUITS_DEAL, "3D", *others, "5D 6D 7D 8D 9D", *others, "10D JD QD KD AD", *others)
    view = made(hand, "4D", "-", "-").view(4)

    warned = {warning.cards for warning in view.warnings}
    assert warned == {(), *((card,) for card in SUITS_DEAL[3][1:-1])}
    assert not hand.view(3).warnings
    assert late_move(BIG_TWO, view, Rules()) == ("2S",)
    made(hand, "5S", "2D")
    assert hand.result.failed_to_block == 4
    assert "seat 4 is liable" in hand.view(None).notes[-1]


def test_the_banker_calls_once_before_any_move():
    hand = atom("AS", "AS AS", "AS", "AS", call=None)

    assert (hand.status, hand.turn, hand.view(2).own_side) == ("calling", 1, None)
    assert refused(hand, hand.move, 1, ["AS"]).code == "must_call"
    assert refused(hand, hand.call, 2, "AS").code == "out_of_turn"
    assert {refused(hand, hand.call, 1, card).code for card in ("7S", "BIG", "")} == {"bad_call"}
    hand.call(1, "AS")
    assert refused(hand, hand.call, 1, "KS").code == "no_call"
    assert refused(hand, hand.move, 1, None).code == "no_time_out"
    with pytest.raises(ImpossibleDealError, match="knife"):
        ATOM.start(hand.record()["deal"], number=1, leader=1, lots={"banker": 1}, rules=AtomRules())


def test_a_partner_knows_their_side_and_the_table_learns_it_from_the_play():
    hand = atom("AS 3D 3C 7D BIG SMALL", "AS AS", "AS", "AS")

    assert [hand.view(seat).own_side for seat in (None, 2, 3)] == [None, "banker", "others"]
    assert hand.view(2).sides == ("banker", None, None, None, None)
    assert hand.view(1).ranks[-4:] == ("2", "7", "SMALL", "BIG")
    assert made(hand, "3D 3C", "AS AS").view(None).sides == ("banker", "banker", None, None, None)


@pytest.mark.parametrize(
    ("held", "to_beat", "hint"),
    [
        ("3D 4C 5H 6S 7D 9C JD KD KH", "", "3D 4C 5H 6S 7D"),
        ("3D 4C 5H 6S 7D 9C 9H JD KH", "4S", "JD"),
        ("3D 4C 5H 6S 7D 9C 9H", "8S", ""),
        ("4C 2S", "", "2S"),
        ("4C 9H 2S", "AS", ""),
        ("4C 2S", "AS", "2S"),
    ],
)
def test_big_twos_hint_keeps_combinations_whole_and_its_best_card_for_last(held, to_beat, hint):
    view = big_two(SUITS_DEAL, number=2, leader=1).view(1)
    view.cards = tuple(held.split())
    view.to_beat = ToBeat(2, (to_beat,), "single") if to_beat else None

    assert BIG_TWO.computer_move(view, Rules()) == tuple(hint.split())


@pytest.mark.parametrize(
    ("to_beat", "side", "points", "hint"),
    [
        ("3S", None, 0, "6D"),
        ("3S", "banker", 0, ""),
        ("JS", None, 0, ""),
        ("KS", None, 10, "QD QC QH BIG"),
        ("KD KC KH KS", "others", 40, "AH AH AH"),
        ("KD KC KH KS", "banker", 40, ""),
    ],
)
def test_atoms_hint_spends_whole_bombs_on_points_and_spares_a_partner(to_beat, side, points, hint):
    view = atom().view(1)
    view.cards = ("3D", "4D", "4C", "6D", "8D", "QD", "QC", "QH", "AH", "AH", "AH", "BIG")
    view.to_beat, view.trick_points = ToBeat(5, tuple(to_beat.split()), ""), points
    view.sides = ("banker", None, None, None, side)

    assert ATOM.computer_move(view, AtomRules()) == tuple(hint.split())

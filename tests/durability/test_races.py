"""Requests that arrive together, at two servers on one database."""

from collections import Counter
from functools import partial
from uuid import uuid4

import pytest

from tests.durability.cup import Referees, cards_for, stage_of, together

pytestmark = pytest.mark.service

# Who wins a race is a matter of luck, so each is run several times.
ROUNDS = range(6)
WON_BY_SEAT_1 = [0, 1, 2, 3]
WON_BY_SEAT_4 = [3, 2, 1, 0]
HEATS_OVER = stage_of("heats", 2, [WON_BY_SEAT_1])


def statuses(replies):
    return Counter(status for status, _reply in replies)


def actions(cup):
    """The audit log's, in order. Its revisions must run from 1 with none missing."""
    history = cup.history()
    assert [entry["revision"] for entry in history] == list(range(1, len(history) + 1))
    return [entry["action"] for entry in history]


def staggered(turn, *racers):
    """Together, but started in another order, and so at another server, each turn."""
    shift = turn % len(racers)
    replies = together(*racers[shift:], *racers[:shift])
    return replies[-shift:] + replies[:-shift]


def test_eight_copies_of_a_hand_are_one_201_and_seven_200(new_cup):
    cup = new_cup(stage_of("heats", 1))
    for number in range(1, 8):
        replies = together(*[partial(cup.enter, "H1", number, cards_for(1, number))] * 8)
        assert statuses(replies) == {201: 1, 200: 7}
        assert all(reply == replies[0][1] for _status, reply in replies)
    assert cup.hands("H1") == [cards_for(1, number) for number in range(1, 8)]
    assert actions(cup).count("hand_recorded") == 7


def test_eight_rivals_are_one_201_and_seven_409_that_show_the_winner(new_cup):
    cup = new_cup(stage_of("heats", 1))
    for number in range(1, 8):
        rivals = [partial(cup.enter, "H1", number, [0, 1, 2, last]) for last in range(1, 9)]
        replies = together(*rivals)
        assert statuses(replies) == {201: 1, 409: 7}
        assert [reply["cards_left"] for _status, reply in replies] == [cup.hands("H1")[-1]] * 8


def test_of_eight_corrections_to_one_version_one_is_stored(new_cup):
    cup = new_cup(stage_of("heats", 1, [WON_BY_SEAT_4]))
    replies = together(*[partial(cup.correct, "H1", 1, [0, 1, 2, last]) for last in range(1, 9)])
    assert statuses(replies) == {200: 1, 409: 7}
    assert [each["version"] for each in cup.get("tables/H1/hands/1/versions/")] == [1, 2]


def test_eight_copies_of_a_void_or_a_penalty_count_once(new_cup):
    cup = new_cup(stage_of("heats", 1, [WON_BY_SEAT_1] * 2))
    void = partial(cup.send, "POST", "tables/H1/hands/2/void/", {"replaces": 1, "reason": "Seen"})
    incident = {"id": str(uuid4()), "team": "Y09", "reason": "A hint"}
    penalty = partial(cup.send, "POST", "penalties/", incident)
    assert statuses(together(*[void, void, penalty, penalty] * 4)) == {200: 8, 201: 8}
    assert cup.hands("H1") == [WON_BY_SEAT_1]
    assert [actions(cup).count(each) for each in ("hand_voided", "penalty_given")] == [1, 1]


def test_sixteen_tables_enter_their_hands_together(new_cup):
    cup = new_cup(stage_of("heats", 16))
    referees = Referees(cup, tables=16, hands=7)
    with referees.at_work():
        referees.wait_until(16 * 7)
    referees.check_nothing_is_lost()


def test_a_void_and_the_next_hand_never_leave_a_gap(new_cup):
    for turn in ROUNDS:
        cup = new_cup(stage_of("heats", 1, [WON_BY_SEAT_1]))
        void, hand = staggered(
            turn,
            partial(cup.send, "POST", "tables/H1/hands/1/void/", {"replaces": 1, "reason": "Seen"}),
            partial(cup.enter, "H1", 2, WON_BY_SEAT_4),
        )
        assert (void[0], hand[0], cup.hands("H1")) in [
            (200, 409, []),
            (409, 201, [WON_BY_SEAT_1, WON_BY_SEAT_4]),
        ]


def test_a_stage_that_eight_organisers_seat_at_once_is_seated_once(new_cup):
    cup = new_cup(HEATS_OVER, hands=1)
    [four] = cup.get("stages/final/proposal/")["seating"]
    orders = [four[turn:] + four[:turn] for turn in range(4)] * 2
    replies = together(
        *[partial(cup.send, "PUT", "stages/final/seating/", {"seating": [o]}) for o in orders]
    )
    assert statuses(replies) == {200: 1, 409: 7}
    [winner] = [order for order, (status, _) in zip(orders, replies, strict=True) if status == 200]
    assert [seat["occupants"][0]["id"] for seat in cup.get("tables/F1/")["seats"]] == winner


def test_a_seating_that_a_correction_overtakes_is_refused_or_else_marked(new_cup):
    for turn in ROUNDS:
        cup = new_cup(HEATS_OVER, hands=1)
        seating, correction, *_readers = staggered(
            turn,
            partial(cup.send, "PUT", "stages/final/seating/", cup.get("stages/final/proposal/")),
            partial(cup.correct, "H1", 1, WON_BY_SEAT_4),
            partial(cup.get, "board/"),
        )
        marks = [stage["marked"] for stage in cup.get("board/")["stages"]]
        assert (correction[0], seating[0], marks) in [
            (200, 409, [False]),
            (200, 200, [False, True]),
        ]


def test_a_stage_is_never_seated_ahead_of_the_last_hand_before_it(new_cup):
    for turn in ROUNDS:
        cup = new_cup(stage_of("heats", 1), hands=1)
        first, second = [seat["occupants"][0]["id"] for seat in cup.get("tables/H1/")["seats"][:2]]
        body = {"seating": [[first, second, None, None]]}
        seating, hand = staggered(
            turn,
            partial(cup.send, "PUT", "stages/final/seating/", body),
            partial(cup.enter, "H1", 1, WON_BY_SEAT_1),
        )
        log = actions(cup)
        assert (hand[0], seating[0], log[log.index("hand_recorded") + 1 :][-1:]) in [
            (201, 409, []),
            (201, 200, ["stage_seated"]),
        ]


def test_a_hand_meant_for_the_old_players_never_reaches_a_reseated_table(new_cup):
    for turn in ROUNDS:
        cup = new_cup(stage_of("heats", 1))
        table = cup.get("tables/H1/")
        four = [seat["occupants"][0]["id"] for seat in table["seats"]]
        seating, hand = staggered(
            turn,
            partial(
                cup.send, "PUT", "stages/heats/seating/", {"seating": [four[::-1]], "replaces": 1}
            ),
            partial(cup.enter, "H1", 1, WON_BY_SEAT_1, sheet=table["sheet"]),
        )
        assert (seating[0], cup.hands("H1")) == (200, [])
        assert (hand[0], actions(cup).count("hand_recorded")) in [(201, 1), (409, 0)]


def test_eight_organisers_who_publish_at_once_make_one_publication(new_cup):
    cup = new_cup(stage_of("final", 1, [WON_BY_SEAT_1]), hands=1)
    assert statuses(together(*[partial(cup.send, "POST", "publications/", {})] * 8)) == {201: 8}
    assert [each["number"] for each in cup.get("publications/")] == [1]


def test_a_publication_shows_exactly_the_changes_that_were_logged_before_it(new_cup):
    for turn in ROUNDS:
        cup = new_cup(stage_of("final", 1, [WON_BY_SEAT_1]), hands=2)
        publish = partial(cup.send, "POST", "publications/", {})
        staggered(
            turn,
            partial(cup.enter, "F1", 2, [0, 2, 2, 2]),
            partial(cup.correct, "F1", 1, WON_BY_SEAT_4),
            publish,
            partial(cup.send, "POST", "penalties/", {"team": "Y09", "reason": "A hint"}),
            publish,
        )
        publish()
        log = actions(cup)
        moments = [index for index, action in enumerate(log) if action == "published"]
        assert log[-1] == "published"
        for number, moment in enumerate(moments, 1):
            board = cup.get(f"publications/{number}/")
            first = WON_BY_SEAT_4 if "hand_corrected" in log[:moment] else WON_BY_SEAT_1
            hands = board["stages"][0]["tables"][0]["hands"]
            assert [hand["cards_left"] for hand in hands] == [first, [0, 2, 2, 2]]
            penalties = sum(team["penalties"] for team in board["teams"])
            assert penalties == log[:moment].count("penalty_given")


def test_a_final_is_published_or_reseated_but_never_published_empty(new_cup):
    for turn in ROUNDS:
        cup = new_cup(stage_of("final", 1, [WON_BY_SEAT_1]), hands=1)
        four = [seat["occupants"][0]["id"] for seat in cup.get("tables/F1/")["seats"]]
        publishing, seating = staggered(
            turn,
            partial(cup.send, "POST", "publications/", {}),
            partial(
                cup.send, "PUT", "stages/final/seating/", {"seating": [four[::-1]], "replaces": 1}
            ),
        )
        assert (seating[0], publishing[0], len(cup.get("publications/"))) in [
            (200, 201, 1),
            (200, 409, 0),
        ]
        if publishing[0] == 201:
            assert cup.get("publications/1/")["teams"][0]["team"] == "Y08+"


def test_a_team_is_penalised_or_removed_but_not_both(new_cup):
    for turn in ROUNDS:
        cup = new_cup()
        team = cup.get("teams/")[0]
        penalty, removal = staggered(
            turn,
            partial(cup.send, "POST", "penalties/", {"team": team["name"], "reason": "A hint"}),
            partial(cup.send, "DELETE", f"teams/{team['id']}/"),
        )
        assert (penalty[0], removal[0]) in [(201, 409), (400, 204)]

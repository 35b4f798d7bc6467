"""What rests on a hand or a tie, once that is voided or changed."""

import pytest

from scoring.deals import read_hand
from scoring.hands import store_void
from scoring.models import Recording
from scoring.refusals import ConflictError, ForbiddenError
from tests.builders import (
    ADMIN,
    attach,
    correct,
    enter,
    fresh,
    play_table,
    recorded_hand,
    report,
    report_after_round_trip,
    seat,
    stage,
    standings,
    substitute,
    table,
    void_latest,
)
from tournament.access import Actor
from tournament.changes.dealing import DeskVersion, record_deal, shuffle_deal
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.events import change_rules
from tournament.changes.format import change_format
from tournament.changes.hands import void_hand
from tournament.changes.moves import finish_moves, log_moves
from tournament.standings.public import PublicView
from tournament.standings.recorded import judged_hands_at

RECORD, RESULT = recorded_hand(number=2, leader=1)
TIE = (0, 4, 4, 9)


def hand(event, number):
    return read_hand(table(event, "H1").sheet, number)


def shuffle(event, number):
    seen = DeskVersion(number, hand(event, number).deal_version)
    shuffle_deal(table=table(event, "H1"), seen=seen, by=ADMIN)


def log(event, moves):
    version = hand(event, 2).log.version
    log_moves(table=table(event, "H1"), number=2, moves=moves, replaces=version, by=ADMIN)


def draw(event, *cards):
    record_draw(table=table(event, "H1"), cards=cards or [None, "KS", "4D", None], by=ADMIN)


def h1(event):
    return standings(event).tables["H1"]


@pytest.fixture
def drawn(heats):
    play_table(heats, "H1", TIE)
    draw(heats)
    assert h1(heats).through == (1, 2)
    return heats


def test_a_void_throws_in_the_next_hands_deal_and_moves(heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    shuffle(heats, 2)
    log(heats, RECORD["moves"][:4])
    void_latest(heats, "H1")
    correct(heats, "H1", 1, 1, 0, 2, 3, replaces=2)
    assert (hand(heats, 2).deal, hand(heats, 2).log.moves) == (None, [])
    shuffle(heats, 2)
    assert hand(heats, 2).cards != hand(heats, 2).deals[0].cards


def test_a_void_takes_the_record_off_the_next_hand_and_keeps_its_old_version(heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    attach(heats, "H1", 2, RECORD)
    void_latest(heats, "H1")
    correct(heats, "H1", 1, 0, 1, 2, 3, replaces=2)
    assert judged_hands_at(table(heats, "H1")) == {}
    assert Recording.objects.get(version=1).record["moves"]


def test_a_second_void_throws_in_the_replay_that_the_first_called_for(heats):
    play_table(heats, "H1")
    void_latest(heats, "H1")
    shuffle(heats, 2)
    void_latest(heats, "H1")
    correct(heats, "H1", 1, 0, 1, 2, 3, replaces=2)
    assert hand(heats, 2).deal is None


def test_a_late_retry_of_a_void_throws_in_nothing(heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    void_latest(heats, "H1")
    correct(heats, "H1", 1, 0, 1, 2, 3, replaces=2)
    shuffle(heats, 2)
    void_hand(table=table(heats, "H1"), number=1, replaces=1, reason="Misdeal", by=ADMIN)
    assert hand(heats, 2).deal


def test_a_correction_that_changes_the_leader_loses_no_move_and_ends_in_a_dispute(heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    record_deal(table=table(heats, "H1"), seen=DeskVersion(2, 0), cards=RECORD["deal"], by=ADMIN)
    log(heats, RECORD["moves"][:4])
    correct(heats, "H1", 1, 1, 0, 2, 3)
    log(heats, RECORD["moves"])
    finish_moves(table=table(heats, "H1"), number=2, version=2, by=ADMIN)
    assert h1(heats).results[1] == RESULT
    assert judged_hands_at(table(heats, "H1"))[2].differences == [
        "In the record seat 1 leads, but seat 2 was due to."
    ]


def test_a_substitute_who_came_in_after_a_voided_hand_plays_its_replay(heats):
    substitute(heats, "Y08+", name="First")
    enter(heats, "H1", 1, 0, 1, 2, 3)
    second = substitute(heats, "Y08+", name="Second", from_hand=2).player
    void_latest(heats, "H1")
    assert [(each.player, each.from_hand) for each in h1(heats).seats[0].occupants[1:]] == [
        (second.pk, 1)
    ]


def test_a_replay_that_ends_in_the_same_tie_is_drawn_again(drawn):
    assert PublicView(fresh(drawn)).whole.tables["H1"].through
    void_latest(drawn, "H1")
    correct(drawn, "H1", 2, *TIE, replaces=2)
    assert h1(drawn).needs_draw
    assert PublicView(fresh(drawn)).whole == standings(drawn)
    assert report_after_round_trip(drawn) == report(drawn)
    draw(drawn, None, "3D", "2S", None)
    assert h1(drawn).through == (1, 3)


def test_a_draw_that_0_1_0_left_standing_through_a_void_still_stands(drawn):
    store_void(table(drawn, "H1").sheet, 2, replaces=1, reason="Misdeal", by="0.1.0")
    correct(drawn, "H1", 2, *TIE, replaces=2)
    assert h1(drawn).through == (1, 2)


def test_a_late_retry_does_not_bring_a_cancelled_draw_back(drawn):
    void_latest(drawn, "H1")
    with pytest.raises(ConflictError, match="The draw at H1 was cancelled"):
        draw(drawn)


def test_a_correction_that_leaves_the_tie_or_brings_it_back_keeps_the_draw(drawn):
    correct(drawn, "H1", 1, 0, 5, 5, 9)
    assert h1(drawn).through == (1, 2)
    correct(drawn, "H1", 1, 0, 6, 5, 9, replaces=2)
    correct(drawn, "H1", 1, *TIE, replaces=3)
    assert h1(drawn).through == (1, 2)


def test_a_correction_that_makes_another_tie_needs_a_new_draw(heats):
    play_table(heats, "H1", (0, 4, 4, 4))
    draw(heats, None, "KS", "4D", "5D")
    correct(heats, "H1", 1, 0, 5, 4, 4)
    assert h1(heats).needs_draw
    assert [each.drawn for each in h1(heats).seats] == [None] * 4


def test_a_referee_may_not_cancel_a_draw_that_a_seating_rests_on(heats, referee):
    play_table(heats, "H1", (0, 4, 4, 4))
    draw(heats, None, "KS", "4D", "5D")
    seat(heats, "semis", override="Early")
    with pytest.raises(ForbiddenError):
        correct(heats, "H1", 1, 0, 4, 4, 5, by=Actor.of(referee))
    assert h1(heats).through == (1, 2)


def test_a_reopened_table_that_ends_level_again_draws_again(heats):
    enter(heats, "H1", 1, *TIE)
    close_table(table=table(heats, "H1"), reason="The bell", by=ADMIN)
    draw(heats)
    reopen_table(table=table(heats, "H1"), reason="Time was found", by=ADMIN)
    enter(heats, "H1", 2, *TIE)
    assert h1(heats).needs_draw


@pytest.mark.parametrize("whole_event", [True, False])
def test_more_hands_to_play_cancel_a_draw(drawn, whole_event):
    if whole_event:
        change_rules(event=drawn, rules={"hands_played": 3}, reason="Time", by=ADMIN)
    else:
        longer = {"table_count": 4, "advance": 2, "hands_played": 3, "hands_counted": 2}
        change_format(stage=stage(drawn, "heats"), reason="Time", by=ADMIN, **longer)
    enter(drawn, "H1", 3, *TIE)
    assert h1(drawn).needs_draw

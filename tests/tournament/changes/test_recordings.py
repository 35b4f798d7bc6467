import json

import pytest

from games.cards import PACK
from scoring.refusals import ConflictError, InvalidError
from tests.builders import (
    ADMIN,
    attach,
    correct,
    enter,
    exported,
    fresh,
    imported,
    official,
    recorded_hand,
    standings,
    table,
)
from tests.page_text import submit, text_of
from tournament.changes.events import change_rules
from tournament.changes.hands import void_hand
from tournament.changes.recordings import take_recorded_result, uphold_result
from tournament.models import Role
from tournament.standings.recorded import judged_hands_at

RECORD, RESULT = recorded_hand()
# Seat 1 holds the diamonds, seat 2 the clubs, seat 3 the hearts and seat 4 the spades.
SUITS = {"game": "big-two", "deal": [list(PACK[suit::4]) for suit in range(4)]}


def judged(event, number=1):
    return judged_hands_at(table(event, "H1")).get(number)


def results(event):
    return standings(event).tables["H1"].results


def test_a_record_fills_in_the_result_only_when_asked(heats):
    attach(heats, "H1", 1, RECORD)
    assert results(heats) == ()
    attach(heats, "H1", 1, RECORD, fill_in=True)
    assert results(heats) == (RESULT,)
    assert not judged(heats).is_disputed


def test_a_record_that_disagrees_flags_the_hand_and_changes_nothing(heats):
    entered = enter(heats, "H1", 1, 13, 13, 13, 0).hand.result
    attach(heats, "H1", 1, RECORD, fill_in=True)
    assert results(heats) == (entered,)
    assert "but 13, 13, 13, 0 were entered" in judged(heats).differences[0]

    take_recorded_result(table=table(heats, "H1"), number=1, replaces=1, reason="Record", by=ADMIN)
    assert results(heats) == (RESULT,)
    assert not judged(heats).is_disputed


def test_a_result_entered_after_its_record_is_checked_too(heats):
    moves = [{"seat": 1, "cards": ["3D"]}, {"seat": 2, "timeout": True}]
    attach(heats, "H1", 1, SUITS | {"moves": moves})
    enter(heats, "H1", 1, 12, 13, 13, 13, timed_out=3)
    assert judged(heats).differences == ["Timed out: seat 2 in the record, but seat 3 as entered."]


def test_a_record_that_stops_early_disagrees_only_if_it_must(heats):
    attach(heats, "H1", 1, SUITS | {"moves": [{"seat": 1, "cards": ["3D"]}]})
    enter(heats, "H1", 1, 12, 0, 13, 13)
    assert not judged(heats).is_disputed
    correct(heats, "H1", 1, 13, 0, 13, 13)
    assert judged(heats).is_disputed


def test_a_ruling_settles_one_version_of_the_hand_and_survives_an_export(heats):
    enter(heats, "H1", 1, 13, 13, 13, 0)
    attach(heats, "H1", 1, RECORD)
    uphold_result(table=table(heats, "H1"), number=1, version=1, reason="Recorder erred", by=ADMIN)
    copy = imported(exported(heats) | {"slug": "copy"})
    assert judged(heats).is_upheld
    assert judged(copy).is_upheld
    assert judged(copy).record == judged(heats).record
    correct(heats, "H1", 1, 13, 13, 0, 13)
    assert judged(heats).is_disputed


def test_the_events_rules_judge_a_record_not_its_own(heats):
    moves = [{"seat": 1, "cards": ["3D"]}, {"seat": 2, "timeout": True}]
    attach(heats, "H1", 1, SUITS | {"moves": moves, "rules": {"double_from": 13}})
    assert judged(heats).verdict.points[0] == 24
    change_rules(event=heats, rules={"double_from": 13}, by=ADMIN)
    assert judged(fresh(heats)).verdict.points[0] == 12


def test_the_sheet_supplies_the_hands_number_and_leader_and_a_wrong_leader_is_flagged(heats):
    enter(heats, "H1", 1, 1, 1, 0, 1)
    attach(
        heats, "H1", 2, SUITS | {"moves": [{"seat": 3, "cards": ["4H"]}, {"seat": 2, "cards": []}]}
    )
    assert (judged(heats, 2).verdict.status, judged(heats, 2).differences) == ("unfinished", [])
    correct(heats, "H1", 1, 0, 1, 1, 1)
    assert judged(heats, 2).differences == ["In the record seat 3 leads, but seat 1 was due to."]


def test_the_record_of_a_voided_hand_does_not_speak_for_its_replay(heats):
    attach(heats, "H1", 1, RECORD, fill_in=True)
    void_hand(table=table(heats, "H1"), number=1, replaces=1, reason="Misdeal", by=ADMIN)
    assert judged(heats) is None
    record, result = recorded_hand(seed=2)
    attach(heats, "H1", 1, record, fill_in=True)
    assert results(heats) == (result,)


def test_the_same_record_twice_is_stored_once_and_a_rival_never_overwrites_it(heats):
    attach(heats, "H1", 1, RECORD)
    revision = fresh(heats).revision
    attach(heats, "H1", 1, RECORD | {"id": "again"})
    with pytest.raises(ConflictError, match="already has a different record"):
        attach(heats, "H1", 1, recorded_hand(seed=2)[0])
    assert fresh(heats).revision == revision


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([RECORD], "one record"),
        (RECORD | {"game": "jiaxing-atom"}, "one record"),
        (RECORD | {"hand": 3, "leader": 1}, "record of hand 3, not of hand 1"),
        (RECORD | {"deal": RECORD["deal"][:3]}, "4 seats"),
        (RECORD | {"mooves": []}, "mooves"),
    ],
)
def test_a_record_that_cannot_be_judged_is_refused(heats, record, message):
    with pytest.raises(InvalidError, match=message):
        attach(heats, "H1", 1, record)


@pytest.mark.parametrize(
    "path", ["/e/cup/replays/H1/1/", "/api/v1/events/cup/tables/H1/hands/1/replay/"]
)
def test_until_a_hand_is_over_only_its_dealer_and_the_organisers_see_its_cards(
    client, heats, organiser, referee, path
):
    attach(heats, "H1", 1, RECORD)
    assert client.get(path).status_code == 404
    assert "replays/" not in client.get("/e/cup/").text
    dealer = official(heats, Role.DEALER, "H1")
    other_dealer = official(heats, Role.DEALER, "H2", name="other")
    for user, status in [(referee, 404), (other_dealer, 404), (dealer, 200), (organiser, 200)]:
        client.force_login(user)
        assert client.get(path).status_code == status
    client.logout()
    attach(heats, "H1", 1, RECORD, fill_in=True)
    assert client.get(path).status_code == 200
    assert "/e/cup/replays/H1/1/" in client.get("/e/cup/").text


def test_a_dispute_is_raised_and_settled_through_the_pages(client, heats, organiser):
    client.force_login(organiser)
    enter(heats, "H1", 1, 13, 13, 13, 0)
    form = client.get("/e/cup/referee/H1/hands/1/record/")
    refused = submit(form, record='{"game": "big-two",\n oops}')
    assert "line 2, column 2" in refused.text
    assert "oops" in refused.text
    dispute = submit(form, record=json.dumps(RECORD, indent=2))
    assert "H1 hand 1 is disputed." in text_of(client.get("/e/cup/control/"))
    assert "Hand 1, disputed" in client.get("/e/cup/").text
    submit(submit(dispute, decision="take", reason="The cards settle it"))
    assert results(heats) == (RESULT,)
    assert "disputed" not in client.get("/e/cup/").text

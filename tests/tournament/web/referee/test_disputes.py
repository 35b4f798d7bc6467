import json
import re

import pytest

from tests.builders import ADMIN, attach, correct, enter, fresh, recorded_hand, table
from tests.page_text import form_values, submit, text_of
from tournament.changes.hands import void_hand
from tournament.changes.recordings import take_recorded_result, uphold_result
from tournament.standings.recorded import judged_hands_at

PAGE = "/e/cup/referee/H1/hands/1/record/"
RECORD, RESULT = recorded_hand()
DECISIONS = ["take", "uphold", "withdraw"]
MEANWHILE = {
    "attached a record to hand 1": lambda event, about: attach(
        event, "H1", 1, recorded_hand(seed=2)[0], replaces=1, reason="Wrong one"
    ),
    "took the record off hand 1": lambda event, about: attach(
        event, "H1", 1, None, replaces=1, reason="Wrong one"
    ),
    "let hand 1 stand": lambda event, about: uphold_result(version=1, **about),
    "entered hand 1 anew": lambda event, about: take_recorded_result(replaces=1, **about),
    "voided hand 1": lambda event, about: void_hand(replaces=1, **about),
}


@pytest.fixture
def dispute(client, heats, referee):
    """The page, as the referee has it open."""
    enter(heats, "H1", 1, 13, 13, 13, 0)
    attach(heats, "H1", 1, RECORD)
    client.force_login(referee)
    return client.get(PAGE)


@pytest.mark.parametrize("decision", DECISIONS)
@pytest.mark.parametrize("change", MEANWHILE)
def test_an_old_page_decides_nothing_and_says_what_has_happened(heats, dispute, change, decision):
    about = {"table": table(heats, "H1"), "number": 1, "reason": "First", "by": ADMIN}
    MEANWHILE[change](heats, about)
    revision = fresh(heats).revision
    said = text_of(submit(dispute, decision=decision, reason="Second"))
    assert f"{ADMIN.name} {change}" in said
    assert "Nothing was saved" in said
    assert "paste the JSON" not in said
    assert fresh(heats).revision == revision


def test_having_been_shown_the_change_one_can_decide_again(heats, dispute):
    correct(heats, "H1", 1, 13, 13, 0, 13)
    shown = submit(dispute, decision="uphold", reason="We counted")
    assert "Your decision is saved." in submit(shown).text
    assert judged_hands_at(table(heats, "H1"))[1].recording.reason == "We counted"


def test_a_reason_alone_decides_nothing(heats, dispute):
    assert '<button name="decision"' not in dispute.text
    assert form_values(submit(dispute, reason="Half a thought"))["reason"] == "Half a thought"
    assert judged_hands_at(table(heats, "H1"))[1].is_disputed


def test_a_void_is_offered_only_while_it_would_be_made(client, heats, dispute):
    assert "/hands/1/void/" in dispute.text
    enter(heats, "H1", 2, 0, 1, 2, 3)
    assert "/hands/1/void/" not in client.get(PAGE).text


def test_a_dispute_with_no_result_yet_leads_to_entering_one(admin_client, heats):
    attach(heats, "H1", 1, RECORD | {"moves": RECORD["moves"][1:]})
    assert 'href="/e/cup/referee/H1/hands/1/">Enter the result' in admin_client.get(PAGE).text


def test_a_decision_sent_twice_is_made_once_and_both_are_told_so(heats, dispute):
    revision = fresh(heats).revision
    for _sending in range(2):
        said = text_of(submit(dispute, decision="withdraw", reason="Wrong hand"))
        assert "Your decision is saved." in said
    assert fresh(heats).revision == revision + 1


def test_a_record_meant_for_a_hand_that_was_voided_is_not_attached(admin_client, heats):
    enter(heats, "H1", 1, 13, 13, 13, 0)
    page = admin_client.get(PAGE)
    void_hand(table=table(heats, "H1"), number=1, replaces=1, reason="Misdeal", by=ADMIN)
    assert "voided hand 1" in text_of(submit(page, record=json.dumps(RECORD)))
    assert not judged_hands_at(table(heats, "H1"))


def test_the_verdict_names_the_players_and_is_escaped_once(admin_client, heats):
    lead = RECORD["moves"][0]
    out_of_turn = lead | {"seat": lead["seat"] % 4 + 1}
    attach(heats, "H1", 1, RECORD | {"moves": [out_of_turn]})
    verdict = text_of(admin_client.get(PAGE)).partition("Verdict")[2]
    assert re.search(r"1's turn", verdict)
    assert not re.search(r"[Ss]eat \d|&", verdict.replace("P&T", ""))

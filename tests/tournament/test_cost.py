"""A page's cost follows what has changed. Counts show that here, and `benchmarks/cost.py` times."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from tests.builders import (
    ADMIN,
    attach,
    correct,
    document,
    enter,
    fresh,
    imported,
    recorded_hand,
    seats,
    standings,
    table,
    void_latest,
)
from tournament.changes.events import change_rules
from tournament.changes.recordings import uphold_result
from tournament.standings import findings, reading
from tournament.standings.explanations import explain_team
from tournament.standings.public import PublicView
from tournament.standings.recorded import disputes, judged_hands, judged_hands_at, open_disputes

pytestmark = pytest.mark.django_db

TABLES = ("H1", "H2", "H3", "H4")
PAGES = ("/e/cup/", "/e/cup/control/", "/e/cup/tables/H1/")
RECORD, RESULT = recorded_hand()


@pytest.fixture
def recorded(heats):
    for name in TABLES:
        enter(heats, name, 1, *RESULT.cards_left, failed_to_block=RESULT.failed_to_block)
        attach(heats, name, 1, RECORD)
    return heats


@pytest.fixture
def judged(monkeypatch):
    """Grows by one for each record that is judged."""
    calls, examine = [], findings.examine
    monkeypatch.setattr(findings, "examine", lambda *args: calls.append(1) or examine(*args))
    return calls


def test_a_record_is_judged_once_until_the_rules_change(recorded, judged, client, organiser):
    client.force_login(organiser)

    def newly_judged():
        judged.clear()
        assert [client.get(page).status_code for page in PAGES] == [200] * 3
        return len(judged)

    assert newly_judged() == 4
    enter(recorded, "H1", 2, 0, 1, 2, 3)
    assert newly_judged() == 0
    attach(recorded, "H1", 2, recorded_hand(2, leader=1)[0])
    assert newly_judged() == 1
    change_rules(event=recorded, rules={"double_from": 5}, reason="Agreed", by=ADMIN)
    assert newly_judged() == 5


def test_after_a_hand_the_board_reads_only_that_tables_records(recorded, client):
    client.get("/e/cup/")
    enter(recorded, "H2", 2, 0, 1, 2, 3)
    with CaptureQueriesContext(connection) as queries:
        client.get("/e/cup/")
    [read] = [each["sql"].replace("-", "") for each in queries if "_recording" in each["sql"]]
    assert [name for name in TABLES if table(recorded, name).sheet_id.hex in read] == ["H2"]


def test_a_hand_rescores_its_own_table_alone(recorded, monkeypatch):
    standings(recorded)
    scored, tally = [], reading.tally_sheet
    monkeypatch.setattr(reading, "tally_sheet", lambda *of: scored.append(of[0]) or tally(*of))
    enter(recorded, "H2", 2, 0, 1, 2, 3)
    assert [standings(recorded).tables["H2"].results] == scored


def test_what_is_remembered_follows_every_change_to_a_record_or_its_hand(recorded):
    def marks():
        event = fresh(recorded)
        view = PublicView(event)
        assert open_disputes(event, view.whole) == disputes(judged_hands(event))
        own = view.record_marks(*view.standings.tables.values())["H1"]
        return [(each.is_over, each.is_disputed, each.is_upheld) for each in own]

    assert marks() == [(True, False, False)]
    correct(recorded, "H1", 1, 0, 13, 13, 13)
    assert marks() == [(True, True, False)]
    uphold_result(table=table(recorded, "H1"), number=1, version=2, reason="Seen", by=ADMIN)
    assert marks() == [(True, False, True)]
    # Back to the result that was upheld, but as a version that nobody has ruled on.
    correct(recorded, "H1", 1, 0, 13, 13, 12, replaces=2)
    correct(recorded, "H1", 1, 0, 13, 13, 13, replaces=3)
    assert marks() == [(True, True, False)]
    attach(recorded, "H1", 1, None, replaces=2, reason="Another table's")
    assert marks() == []
    void_latest(recorded, "H1")
    attach(recorded, "H1", 1, RECORD)
    assert marks() == [(False, False, False)]


def test_a_remembered_verdict_is_in_its_readers_language(heats):
    attach(heats, "H1", 1, RECORD | {"moves": RECORD["moves"][1:]})
    [english] = judged_hands_at(table(heats, "H1"))[1].differences
    with translation.override("zh-hant"):
        chinese = judged_hands_at(table(heats, "H1"))[1].verdict.error.message
    assert chinese not in english


def finished_with(count):
    teams = [f"Team {number:03}" for number in range(count)]
    hands = [{"cards_left": [0, 1, 2, 3]}]
    tables = [{"seats": seats(*teams[at : at + 4]), "hands": hands} for at in range(0, count, 4)]
    stages = [
        {"kind": "heats", "tables": tables},
        {"kind": "final", "tables": tables[:1], "override": "Made up"},
    ]
    rules = {"hands_played": 1, "hands_counted": 1}
    return imported(document(*stages, slug=f"t{count}", teams=teams, rules=rules, public=True))


def test_a_few_level_teams_are_named_and_many_are_counted():
    few, many = standings(finished_with(8)), standings(finished_with(16))
    assert explain_team(few.teams[4], few)[1] == (
        "Shares the place with Team 005, Team 006, Team 007."
    )
    assert explain_team(many.teams[4], many)[1] == "Shares the place with 11 other teams."


def test_results_grow_no_faster_than_the_teams(client):
    few, many = finished_with(32), finished_with(96)
    for page in ("/e/{}/results/", "/e/{}/results.csv", "/api/v1/events/{}/board/"):
        small, large = (client.get(page.format(event.slug)) for event in (few, many))
        assert (small.status_code, large.status_code) == (200, 200)
        assert len(large.content) < 3.1 * len(small.content)

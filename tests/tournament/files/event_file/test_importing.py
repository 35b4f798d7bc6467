import json

import pytest

from scoring.models import Sheet
from scoring.refusals import InvalidError
from tests.builders import document, exported, imported, report, report_after_round_trip, seats
from tests.event_files import ONE_HAND, REFUSALS, WON, final, heat
from tournament.models import Event

pytestmark = pytest.mark.django_db


def test_a_file_with_every_kind_of_ruling():
    table = {
        "seats": seats("Y08+", "Y09", "Y10", None),
        "hands": [
            {"cards_left": [0, 3, 10, 13]},
            {"cards_left": [5, 6, 2, 9], "timed_out": 2},
            {"cards_left": [0, 4, 4, 7], "failed_to_block": 4},
        ],
        "substitutions": [{"seat": 1, "from_hand": 3, "player": "何五", "team": "Y08+"}],
        "draw": [None, "KS", "4D", None],
        "closed_early": "The bell rang",
    }
    penalties = [{"team": "Y09", "reason": "A spectator called out a card"}]
    event = imported(document({"kind": "heats", "tables": [table]}, penalties=penalties))
    assert report(event)["stages"] == [
        {"kind": "heats", "tables": [{"table": "H1", "totals": [5, 21, 22, 63], "through": [1, 2]}]}
    ]
    assert exported(event)["stages"][0]["tables"] == [table]
    assert exported(event)["penalties"] == penalties


def test_an_event_may_stop_after_its_teams_and_is_then_private_with_the_sheets_format():
    event = imported({"format": 1, "slug": "bare", "name": "Bare", "teams": ["A"]})
    assert not event.public
    assert [stage.table_count for stage in event.stages.all()] == [4, 2, 1]


def test_the_roster_and_the_planned_format_survive_a_round_trip():
    keys = {
        "roster": [{"player": "陳一", "team": "Y09"}] * 2 + [{"player": "莊員", "team": None}],
        "planned_stages": [
            {"kind": "semis", "advance": 1, "rules": ONE_HAND, "table_count": 3},
            {"kind": "final", "advance": 2},
        ],
    }
    assert exported(imported(document(**keys))).items() >= keys.items()


def test_namesakes_team_mates_and_a_needless_draw_are_allowed():
    same = [{"player": "陳一", "team": "Y09"}] * 4
    event = imported(document(heat(WON, seats=same, draw=["3D", "4D", "5D", "2S"]), rules=ONE_HAND))
    assert report(event)["stages"][0]["tables"][0]["through"] == [1, 2]
    assert event.players.count() == 4
    assert report_after_round_trip(event) == report(event)


def test_an_override_lets_a_stage_be_seated_early():
    event = imported(document(heat(), final(override="Short of time")))
    assert report_after_round_trip(event) == report(event)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_or_powershell(encoding):
    text = json.dumps(document(name="班際"), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert imported(text.encode(encoding)).name == "班際"


@pytest.mark.parametrize(("source", "message"), REFUSALS, ids=[each[1] for each in REFUSALS])
def test_a_bad_file_is_refused_whole_with_the_place_and_the_cause(source, message):
    with pytest.raises(InvalidError, match=message):
        imported(source)
    assert not Event.objects.exists()
    assert not Sheet.objects.exists()


def test_a_slug_that_is_taken_is_refused():
    imported(document())
    with pytest.raises(InvalidError, match="“file” is taken"):
        imported(document(name="Another"))
    assert Event.objects.get().name == "From a file"

import json

import pytest

from scoring.models import Sheet
from scoring.refusals import InvalidError
from tests.builders import document, exported, imported, report, report_after_round_trip, seats
from tournament.models import Event

pytestmark = pytest.mark.django_db

ONE_HAND = {"hands_played": 1, "hands_counted": 1}
WON = {"cards_left": [0, 1, 2, 3]}


def heat(*hands, **keys):
    return {"kind": "heats", "tables": [{"seats": seats(), "hands": list(hands)} | keys]}


def final(*teams, **keys):
    return {"kind": "final", "tables": [{"seats": seats(*teams)}]} | keys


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


SUBSTITUTE = {"seat": 1, "from_hand": 2, "player": "何五", "team": None}
REFUSALS = [
    (document(heat(WON, {"cards_left": [0, 1, 0, 3]})), r"H1: Hand 2: More than one .*seats 1, 3"),
    (document(heat({"cards_left": [1, 1, 1, 1]})), "H1: Hand 1: Nobody has 0"),
    (document(heat({"cards_left": [0, 14, 1, 1]})), "Seat 2 has 14 cards"),
    (document(heat({"cards_left": [0, 1, 1]})), "four seats, not 3"),
    (document(heat({"cards_left": [0, True, 1, 1]})), "H1 hand 1: Expected `int`"),
    (document(heat(WON | {"timed_out": 2})), "time-out ends a hand with no winner"),
    (document(heat(WON, WON | {"failed_to_block": 4})), "Hand 2: Seat 4 cannot be liable.*seat 2"),
    (document(heat(WON | {"timedout": 2})), "H1 hand 1: .*unknown field `timedout`"),
    (document(heat(*[WON] * 8)), "H1: There is no hand 8"),
    (document(heat(seats=seats("Y08+", "Y99", None, None))), "H1 seat 2: The team “Y99”"),
    (document(heat(seats=seats("Y08+", "Y09"))), "H1: Expected `array` of length >= 4"),
    (document(heat(seats=[{"player": "No team"}] * 4)), "H1 seat 1: .*missing .*`team`"),
    (document(heat(seats=[{"player": " ", "team": None}] * 4)), "H1 seat 1: Name: .*blank"),
    (document(heat(draw=["KS", "♠K", None, None])), "H1: draw: K♠ is drawn twice"),
    (document(heat(draw=["BIG", None, None, None])), "H1: draw: “BIG” is not a card"),
    (document(heat(closed_early="")), "H1: closed_early: Give a reason"),
    (document(heat(substitutions=[SUBSTITUTE | {"seat": 5}])), "H1: Substitute 何五: .*no seat 5"),
    (document(heat(substitutions=[SUBSTITUTE | {"from_hand": 8}])), "1 to 7, not at 8"),
    (document(heat(), final()), "Final: Not settled yet: H1"),
    (document(heat(WON), final(), rules=ONE_HAND), "Final: Y10 has more seats"),
    (document(final(None, None, None, None)), "Final: .*at least one team"),
    (document(final() | {"tables": [{"seats": seats()}] * 2}), "The final is one table"),
    (document(final(), heat()), "in that order"),
    (document(heat(), heat()), "once each"),
    (document(heat() | {"advance": 0}), "Heats: Go through from each table"),
    (document(heat() | {"rules": {"double_from": 11}}), "unknown field `double_from`"),
    (document(heat() | {"tables": [{"seats": seats()}] * 257}), "<= 256"),
    (document(rules={"hands_played": 3}), r"^hands_counted: Hands counted \(5\).*played \(3\)"),
    (document(rules={"hands_played": 100}), "Hands played"),
    (document(rules={"rewards": [5, -3]}), "Rewards"),
    (document(rules={"double_from": 14}), "double_from"),
    (document(penalties=[{"team": "Y99", "reason": "A hint"}]), "Penalty 1: The team “Y99”"),
    (document(teams=["Y09", "y09"]), "Two teams"),
    (document(teams=[]), "at least one team"),
    (document(slug="not a slug"), "Slug"),
    (document(name="a\x00b"), "not text"),
    (document(name="\ud800"), "not text"),
    (document(time_zone="Mars/Olympus"), "time zone"),
    (document(format=3, future=True), "newer Daidee"),
    (document(publik=True), "unknown field `publik`"),
    (b'{"format": 1,\n "slug": }', "Line 2, column 10"),
    (b'{"public": true, "public": false}', "'public' is given twice"),
    (json.dumps(document(name="班際"), ensure_ascii=False).encode("big5"), "Save it as UTF-8"),
    (b"", "not JSON"),
    (b"[]", "Expected `object`"),
    (b"[" * 500_000, "nested too deeply"),
    (b"1" * 5000, "too many digits"),
    (b" " * (20 * 1024 * 1024 + 1), "at most 20 MB"),
]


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

"""The documented answers to `PUT …/hands/{n}/`, row by row."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Hand
from tests.builders import ADMIN, enter, official, seat, set_up, stranger, table, totals
from tournament.changes.endings import close_table
from tournament.models import Role
from tournament.web.api.hands import HandSerializer

HAND = {"cards_left": [0, 3, 10, 13]}
OTHER = {"cards_left": [4, 0, 1, 1]}


def url(number=1, name="H1", slug="cup"):
    return f"/api/v1/events/{slug}/tables/{name}/hands/{number}/"


@pytest.fixture
def put(api, heats, referee):
    client = api(referee)
    return lambda body, *where: client.put(url(*where), body)


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer \xff\xfe", "Token abc"])
def test_no_or_a_wrong_token_is_401_before_anything_else(api, header):
    assert api().put(url(slug="missing"), {}, headers={"Authorization": header}).status_code == 401


@pytest.mark.parametrize("name", ["H5", "S1", "X1", "H01", "H" + "9" * 30])
def test_no_such_table_is_404(put, name):
    assert put({}, 1, name).status_code == 404


def test_a_hidden_event_answers_like_a_missing_one(api):
    seat(set_up("private", public=False), "heats")
    client = api(stranger())
    hidden, missing = (client.put(url(slug=slug), HAND) for slug in ("private", "missing"))
    assert (hidden.status_code, hidden.content) == (404, missing.content)


def test_another_referees_table_is_403_before_the_body_is_read(put):
    assert put({"nonsense": 1}, 1, "H2").status_code == 403


@pytest.mark.parametrize(
    ("body", "number", "field"),
    [
        ({"cards_left": [0, 0, 1, 1]}, 1, "cards_left"),
        ({"cards_left": [0, 1, 1]}, 1, "cards_left"),
        ({"cards_left": [0, "1", 1, 1]}, 1, "cards_left"),
        ({"cards_left": [0, 1.5, 1, 1]}, 1, "cards_left"),
        ({"cards_left": [0, 10**30, 1, 1]}, 1, "cards_left"),
        ({}, 1, "cards_left"),
        (HAND | {"timed_out": 2}, 1, "timed_out"),
        ({"cards_left": [1, 1, 1, 1], "timed_out": 0}, 1, "timed_out"),
        (HAND | {"failed_to_block": 2}, 1, "failed_to_block"),
        (HAND | {"timeout": 2}, 1, "timeout"),
        (HAND | {"replaces": 1}, 1, "reason"),
        (HAND | {"replaces": 1, "reason": " "}, 1, "reason"),
        (HAND | {"sheet": "stale"}, 0, "number"),
        (HAND, -1, "number"),
        (HAND, 3, "number"),
        (HAND, 10**30, "number"),
    ],
)
def test_an_impossible_hand_is_400_and_names_the_field(put, body, number, field):
    response = put(body, number)
    assert response.status_code == 400
    assert {field, "detail"} == response.json().keys()
    assert not Hand.objects.exists()


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"\xff", b"[" * 500_000, b" " * 2**21, b'{"\\ud800": 1}'],
    ids=range(8),
)
def test_a_body_that_is_no_json_object_is_400(api, heats, referee, body):
    assert api(referee).put(url(), body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("sheet", ["another", 7])
def test_a_hand_meant_for_another_sheet_is_409_even_if_it_is_stored(put, sheet):
    put(HAND)
    assert put(HAND | {"sheet": sheet}).status_code == 409


def test_the_next_hand_is_201_and_its_retry_gets_the_same_answer(put, heats):
    body = HAND | {"sheet": str(table(heats, "H1").sheet_id)}
    first, again = put(body), put(body)
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()
    assert first.json().items() >= (body | {"points": [0, 3, 20, 39], "version": 1}).items()
    assert Hand.objects.count() == 1


def test_a_correction_is_200_with_the_next_version_and_safe_to_repeat(put):
    put(HAND)
    for _ in range(2):
        response = put(OTHER | {"replaces": 1, "reason": "Misread"})
        assert (response.status_code, response.json()["version"]) == (200, 2)
    assert Hand.objects.count() == 2


@pytest.mark.parametrize("extra", [{}, {"replaces": 2, "reason": "Misread"}])
def test_a_rival_result_is_409_with_the_stored_hand(put, heats, extra):
    put(HAND)
    response = put(OTHER | extra)
    assert response.status_code == 409
    assert response.json().items() >= (HAND | {"version": 1}).items()
    assert totals(heats, "H1") == [0, 3, 20, 39]


def test_a_late_retry_of_a_voided_hand_is_409_and_its_replay_replaces_the_void(put, api, referee):
    put(HAND)
    voided = api(referee).post(url() + "void/", {"replaces": 1, "reason": "Misdeal"}).json()
    assert (voided["void"], voided["version"], voided["points"]) == (True, 2, None)
    assert put(HAND).status_code == 409
    assert put(OTHER, 2).status_code == 409
    replay = put(HAND | {"replaces": 2, "reason": "Dealt again"})
    assert (replay.status_code, replay.json()["version"]) == (200, 3)


def test_a_hand_entered_before_a_void_is_409_even_once_the_void_is_replayed(put, api, referee):
    put(HAND)
    api(referee).post(url() + "void/", {"replaces": 1, "reason": "Misdeal"})
    put(OTHER | {"replaces": 2, "reason": "Dealt again", "voids_seen": 1})
    late = put(HAND | {"voids_seen": 0}, 2)
    assert (late.status_code, late.json().keys()) == (409, {"voids_seen", "detail"})
    assert put(HAND | {"voids_seen": 1}, 2).status_code == 201


def test_a_gap_or_a_closed_table_is_409(put, heats):
    assert put(HAND, 2).status_code == 409
    close_table(table=table(heats, "H1"), reason="Out of time", by=ADMIN)
    assert put(HAND).status_code == 409


def test_a_preview_shows_the_effect_and_stores_nothing(api, semis, organiser):
    body = {"cards_left": [0, 9, 2, 3], "replaces": 1, "reason": "Misread"}
    effects = api(organiser).put(url() + "?preview=true", body).json()["effects"]
    assert [each["sentence"] for each in effects][:2] == [
        "H1: the total of Y09 1 goes from 2 to 10.",
        "H1: going through: Y08+ 1 (Y08+), Y10 1 (Y10). Before: Y08+ 1 (Y08+), Y09 1 (Y09).",
    ]
    assert totals(semis, "H1") == [0, 2, 4, 6]


def test_a_misspelt_preview_is_refused_rather_than_stored(api, heats, organiser):
    assert api(organiser).put(url() + "?preview=yes", HAND).status_code == 400
    assert not Hand.objects.exists()


@pytest.mark.parametrize("body", [OTHER, OTHER | {"replaces": 1, "reason": "Misread"}])
def test_storing_a_hand_takes_at_most_15_queries(api, body):
    event = set_up(public=False)
    seat(event, "heats")
    enter(event, "H1", 1, 0, 1, 2, 3)
    client = api(official(event, Role.REFEREE, "H1"))
    with CaptureQueriesContext(connection) as queries:
        client.put(url(1 if "replaces" in body else 2), body)
    assert len(queries) <= 15
    assert Hand.objects.count() == 2


def test_the_reply_is_as_the_schema_says(api, heats, referee):
    url = "/api/v1/events/cup/tables/H1/hands/1/"
    reply = api(referee).put(url, {"cards_left": [0, 1, 2, 13]}).json()
    assert reply == HandSerializer(reply).data
    assert reply["entered_at"].endswith("+08:00")

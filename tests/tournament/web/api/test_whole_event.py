"""One event, run from start to finish through the API alone."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest

from games.cards import PACK
from tests.builders import recorded_hand
from tests.crests import picture
from tests.processes import PASSWORD
from tournament.models import Action, AuditEntry
from tournament.web.api.results import StandingsSerializer


@pytest.fixture
def call(api, admin_user):
    client = api(admin_user)

    def call(method, path, body=None, status=None):
        path = path if path.startswith("/") else f"/api/v1/events/api/{path}"
        raw = {"content_type": "image/png"} if isinstance(body, bytes) else {}
        response = getattr(client, method)(path, body, **raw)
        assert response.status_code in ([status] if status else [200, 201, 204]), response.content
        return response.json() if response.content else None

    return call


def create_the_event(call):
    rules = {"hands_played": 2, "hands_counted": 2}
    event = {"slug": "api", "name": "API", "teams": ["A", "B", "C"], "heats": 1, "rules": rules}
    assert call("post", "/api/v1/events/", event)["rules"]["rewards"] == [5, 3, 2, 1]
    assert call("patch", "", {"public": True})["name"] == "API"
    assert call("post", "entrants/", {"teams": []})["individuals"] is True
    for _sending in range(2):
        assert call("post", "entrants/", {"teams": ["A", "B", "C"]})["individuals"] is False
    call("post", "entrants/", {"teams": ["D"]}, status=409)
    call("patch", "rules/", {"rewards": [10, 6, 3]})
    assert call("patch", "announcement/", {"host": "A school"})["starts_on"] is None
    heats = {"stage": "heats", "starts_at": "2027-03-04T14:00:00+08:00", "minutes": 45}
    [sitting] = call("post", "schedule/", {"sittings": [heats]})["sittings"]
    assert datetime.fromisoformat(sitting["ends_at"]) == datetime(2027, 3, 4, 6, 45, tzinfo=UTC)
    for notice in ("Lunch", ""):
        assert call("put", "notice/", {"notice": notice}) == {"notice": notice}
    colours = {"colours": [{"team": call("get", "teams/")[0]["id"], "colour": "#ffee00"}]}
    assert call("put", "colours/", colours) == colours
    assert call("put", "crest/", picture())["url"].startswith("/e/api/crest.png?v=")
    call("put", "stages/semis/", {"table_count": 0, "advance": 2})
    extra = call("post", "teams/", {"name": "X"})["id"]
    call("put", f"teams/{extra}/", {"name": "Y"})
    call("delete", f"teams/{extra}/")


def enter_the_people(call):
    people = [{"player": f"{team}1", "team": team} for team in "ABCC"]
    *_, spare = call("post", "players/", {"players": people})["players"]
    assert call("put", f"players/{spare['id']}/", {"player": "Z", "team": None})["team"] is None
    for present in (True, False):
        call("post", "check-in/", {"players": [spare["id"]], "present": present})
    call("delete", f"players/{spare['id']}/")
    assert call("put", "sign-up/settings/", {"open": True, "cap": 16})["cap"] == 16
    assert call("patch", "privacy/", {"name_display": "short"})["name_display"] == "short"
    assert call("post", "copy/", {"slug": "next", "name": "Next"})["rules"]["rewards"] == [10, 6, 3]
    referee = call("post", "officials/", {"username": "r", "password": PASSWORD, "role": "referee"})
    assert call("put", f"officials/{referee['id']}/", {"tables": ["F1"]})["tables"] == ["F1"]
    call("put", f"officials/{referee['id']}/password/", {"password": PASSWORD[::-1]})
    call("delete", f"officials/{referee['id']}/")


def seat_the_heats_and_think_again(call):
    assert call("get", "next-step/")["code"] == "seat_stage"
    call("put", "stages/heats/seating/", call("get", "stages/heats/proposal/"))
    call("post", "stages/heats/seating/clear/", {"reason": "Too soon"})
    version = call("put", "stages/heats/seating/", call("get", "stages/heats/proposal/"))[
        "seating_version"
    ]
    call(
        "put",
        "stages/heats/seating/",
        call("get", "stages/heats/proposal/") | {"replaces": version},
    )


def let_phones_in_and_out(call, api):
    slip = call("post", "slips/", {"label": "One", "tables": []})
    call("put", f"slips/{slip['id']}/", {"tables": ["H1"]})
    call("post", "slips/printed/", {"address": "http://192.168.1.5:8000"})
    first, second = (
        api().post("/api/v1/join/", {"code": slip["code"], "name": n}).json() for n in "AB"
    )
    assert (first["state"], second["state"]) == ("approved", "waiting")
    call("put", f"phones/{second['id']}/", {"approve": True})
    call("put", f"phones/{first['id']}/", {"approve": False})
    call("delete", f"slips/{slip['id']}/")
    call("post", "tables/H1/calls/", {})
    call("post", f"calls/{call('get', 'calls/')[0]['id']}/answer/")


def deal_at_the_desk(call):
    assert call("post", "tables/H1/desk/shuffle/", {"number": 1, "version": 0})["next_hand"][
        "leader"
    ]
    call("post", "tables/H1/desk/misdeal/", {"number": 1, "version": 1, "reason": "Dropped"})
    by_rank = [list(PACK[start : start + 13]) for start in range(0, 52, 13)]
    call("post", "tables/H1/desk/deal/", {"number": 1, "version": 2, "cards": by_rank})
    claims = [{"seat": 4}, {"seat": 1, "play_has_begun": True}, {"seat": 1}]
    rulings = [
        call("post", "tables/H1/desk/redeal/", {"number": 1, "version": 3} | c) for c in claims
    ]
    assert [ruling["is_allowed"] for ruling in rulings] == [False, False, True]


def play_the_heat_to_a_draw(call):
    call("put", "tables/H1/hands/1/", {"cards_left": [0, 9, 9, 9]})
    call("post", "tables/H1/hands/1/void/", {"replaces": 1, "reason": "Misdeal"})
    call(
        "put", "tables/H1/hands/1/", {"cards_left": [0, 4, 4, 9], "replaces": 2, "reason": "Again"}
    )
    assert [each["void"] for each in call("get", "tables/H1/hands/1/versions/")] == [
        False,
        True,
        False,
    ]
    substitute = {"id": str(uuid4()), "seat": 1, "from_hand": 2, "player": "A2", "team": "a"}
    assert call("post", "tables/H1/substitutions/", substitute)["substitutions"] == [
        substitute | {"team": "A"}
    ]
    call("post", f"tables/H1/substitutions/{substitute['id']}/withdraw/", {"reason": "Stayed"})
    call("post", "tables/H1/close/", {"reason": "Bell"})
    call("post", "tables/H1/reopen/", {"reason": "False alarm"})
    assert call("post", "tables/H1/close/", {"reason": "Bell"})["tied"] == [2, 3]
    assert call("get", "next-step/")["code"] == "enter_draw"
    assert call("put", "tables/H1/draw/", {"cards": [None, "3d", "2s", None]})["through"] == [1, 3]


def play_the_final_and_publish(call):
    call("put", "stages/final/seating/", call("get", "stages/final/proposal/"))
    call("post", "stages/final/seating/keep/", {"reason": "Checked"})
    for number in (1, 2):
        call("put", f"tables/F1/hands/{number}/", {"cards_left": [5, 0, 1, 1]})
    assert call("put", "tables/F1/hands/1/record/", {"record": recorded_hand()[0]})["is_disputed"]
    assert call("post", "tables/F1/hands/1/record/uphold/", {"version": 1, "reason": "Seen"})[
        "is_upheld"
    ]
    call("put", "tables/F1/hands/1/record/", {"record": None, "replaces": 2, "reason": "Not ours"})
    call("post", "penalties/", {"team": "C", "reason": "A hint"})
    mistake = call("post", "penalties/", {"team": "A", "reason": "A hint"})["id"]
    call("post", f"penalties/{mistake}/withdraw/", {"reason": "Wrong team"})
    assert call("post", "publications/", {})["number"] == 1


@pytest.fixture
def played(call, api):
    create_the_event(call)
    enter_the_people(call)
    seat_the_heats_and_think_again(call)
    let_phones_in_and_out(call, api)
    deal_at_the_desk(call)
    play_the_heat_to_a_draw(call)
    play_the_final_and_publish(call)
    call("post", "/api/v1/event-files/", call("get", "file/") | {"slug": "copy"}, 201)


def test_the_standings_the_board_the_publication_and_a_copy_agree(played, call):
    expected = [("C", 1, 9), ("A", 2, 6), ("B", 3, 3)]
    for path in ("standings/", "board/", "publications/1/"):
        assert [(t["team"], t["place"], t["total"]) for t in call("get", path)["teams"]] == expected
    assert (
        call("get", "/api/v1/events/copy/standings/")["teams"] == call("get", "standings/")["teams"]
    )


CLUB = "/api/v1/events/club/"


@pytest.fixture
def club(call):
    """Of six individuals one leaves, and two stay level across the cut. Returns ids by name."""
    rules, rounds = {"hands_played": 1, "hands_counted": 1}, {"count": 1, "cut": 2}
    event = {"slug": "club", "name": "Club", "teams": [], "rules": rules, "rounds": rounds}
    assert call("post", "/api/v1/events/", event)["individuals"]
    assert call("patch", f"{CLUB}rounds/", {"count": 2})["rounds"]["cut"] == 2
    people = [*({"player": name} for name in "ABCDEF"), {"player": "S", "stand_in": True}]
    roster = call("post", f"{CLUB}players/", {"players": people})["players"]
    ids = {each["player"]: each["id"] for each in roster}
    for withdrawn in (True, False, True):
        call("put", f"{CLUB}players/{ids['F']}/", {"player": "F", "withdrawn": withdrawn})
    for absent in (True, False, True):
        body = {"players": [ids["E"]], "absent": absent}
        call("post", f"{CLUB}stages/round-2/sitting-out/", body)
    assert call("get", f"{CLUB}stages/round-2/sitting-out/") == {"players": [ids["E"]]}
    for number, byes in ((1, [ids["E"]]), (2, [])):
        seating = {"seating": [[ids[name] for name in "ABCD"]], "byes": byes}
        call("put", f"{CLUB}stages/round-{number}/seating/", seating)
        call("put", f"{CLUB}tables/R{number}-1/hands/1/", {"cards_left": [0, 2, 2, 4]})
    assert call("get", f"{CLUB}cut/draw/")["tied"] == [ids["B"], ids["C"]]
    cards = [{"player": ids["B"], "card": "3D"}, {"player": ids["C"], "card": "2S"}]
    assert call("put", f"{CLUB}cut/draw/", {"cards": cards})["cards"] == cards
    call("post", f"{CLUB}penalties/", {"player": ids["A"], "reason": "A hint"})
    return ids


def let_a_player_query_and_confirm(call, api):
    event = {"slug": "own", "name": "Own", "teams": [], "rounds": {"count": 1}}
    own = f"/api/v1/events/{call('post', '/api/v1/events/', event)['slug']}/"
    call("patch", f"{own}self-service/", {"players_keep_score": True})
    roster = call("post", f"{own}players/", {"players": [{"player": name} for name in "ABCD"]})
    call("put", f"{own}stages/round-1/seating/", call("get", f"{own}stages/round-1/proposal/"))
    link, table = f"{own}players/{roster['players'][0]['id']}/link/", f"{own}tables/R1-1/"
    player = api()
    player.credentials(HTTP_AUTHORIZATION=f"Bearer {call('post', link)['token']}")
    for chosen in ({}, {"deal": [PACK[seat::4] for seat in range(4)]}):
        call("post", f"{table}play/", chosen)
        call("post", f"{table}play/1/void/", {"reason": "We have cards after all"})
    player.put(f"{table}hands/1/", {"cards_left": [0, 1, 2, 3]})
    query = player.post(f"{table}hands/1/queries/", {"words": "Was it 3?"}).json()
    call("post", f"{table}queries/{query['id']}/close/", {"answer": "Yes"})
    call("post", f"{table}hands/1/confirm/", {"version": 1})
    call("delete", link)


def test_rounds_of_individuals_are_run_and_read_through_the_api(club, call):
    board, standings = call("get", f"{CLUB}board/"), call("get", f"{CLUB}standings/")
    rows = [(r["player"], r["rank"], r["table_points"], r["through"]) for r in board["ranking"]]
    assert rows == [
        ("A", 1, 10, True),
        ("B", 2, 5, False),
        ("C", 2, 5, True),
        ("E", 4, 2.75, False),
        ("D", 5, 2, False),
    ]
    bye = {"round": 1, "table": None, "table_points": 2.75, "net": 0}
    assert board["ranking"][3]["results"] == [bye]
    assert [[each["player"] for each in stage["byes"]] for stage in board["stages"]] == [["E"], []]
    assert board["cut"] == {"size": 2, "tied": [club["B"], club["C"]], "needs_draw": False}
    assert [each["player"] for each in board["players"]] == list("ABCDEF")
    assert StandingsSerializer(standings).data == standings
    [penalty] = call("get", f"{CLUB}penalties/")
    assert (penalty["team"], penalty["player"]) == (None, club["A"])
    call("post", f"{CLUB}penalties/{penalty['id']}/withdraw/", {"reason": "Not theirs"})


def test_what_does_not_fit_rounds_is_refused_by_field_and_stores_nothing(club, call):
    new = {"slug": "new", "name": "New", "teams": []}
    twice = [{"player": club["B"], "card": card} for card in ("3D", "4D")]
    revision = call("get", CLUB)["revision"]
    for method, path, body, field in [
        ("post", "/api/v1/events/", new | {"rounds": {"count": 2}, "heats": 2}, "heats"),
        ("post", "/api/v1/events/", new | {"rounds": {"count": 2, "table_points": []}}, "detail"),
        ("patch", f"{CLUB}rounds/", {"rank_by": "net"}, "reason"),
        ("patch", f"{CLUB}rounds/", {"team_players": 10**30, "reason": "Why"}, "team_players"),
        ("put", f"{CLUB}cut/draw/", {"cards": twice}, "cards"),
        ("post", f"{CLUB}stages/round-2/sitting-out/", {"players": [10**30]}, "players"),
        ("post", f"{CLUB}penalties/", {"player": club["S"], "reason": "A hint"}, "player"),
        ("post", f"{CLUB}penalties/", {"reason": "A hint"}, "player"),
    ]:
        assert field in call(method, path, body, 400), body
    call("delete", f"{CLUB}rounds/", status=409)
    call("get", "/api/v1/events/new/", status=404)
    assert call("get", CLUB)["revision"] == revision


def test_the_api_makes_every_kind_of_change_and_the_history_tells_them(played, club, call, api):
    let_a_player_query_and_confirm(call, api)
    sentences = [entry["sentence"] for entry in call("get", "history/")["results"]]
    assert "H1: admin voided hand 1 (cards left 0, 9, 9, 9). Reason: Misdeal" in sentences
    assert "admin changed the rules: rewards: 10, 6, 3." in sentences

    player = call("get", "players/")["players"][0]["id"]
    call("post", f"players/{player}/erase/", {"name": "API"}, 202)
    call("post", "erase/", {"name": "API"}, 202)
    erased = [entry["sentence"] for entry in call("get", "history/")["results"]]
    assert "H1: (erased) voided hand 1 (cards left 0, 9, 9, 9). Reason: (erased)" in erased
    made = set(AuditEntry.objects.values_list("action", flat=True))
    # Only the sign-in form knows that a phone has been here before, under another name.
    assert set(Action.values) - made == {Action.PHONE_RENAMED}

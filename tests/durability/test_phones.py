"""Moves at real servers: sent together, waited for at another process, and after `kill -9`."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

import pytest

from tests.durability.cup import Cup, stage_of, together
from tests.phone_tables import BY_SUIT
from tests.processes import http, wait_for

pytestmark = pytest.mark.service

PLAY = "tables/H1/play/"


def links(cup):
    """Each seat's token."""
    players = cup.get("players/")["players"]
    return {
        seat: cup.send("POST", f"players/{player['id']}/link/")[1]["token"]
        for seat, player in enumerate(players, 1)
    }


def move(cup, token, number, *cards):
    return cup.send("PUT", f"{PLAY}1/moves/{number}/", {"cards": cards}, token=token)[0]


def test_moves_sent_at_once_store_one_and_wake_phones_at_both_servers(new_cup):
    cup = new_cup(stage_of("heats", 1))
    tokens = links(cup)
    waiting = partial(cup.send, "GET", f"{PLAY}?after=0", token=tokens[2])
    with ThreadPoolExecutor(40) as pool:
        # Far more than there are threads. Were each to hold one, the deal could not get in.
        phones = [pool.submit(waiting) for _ in range(40)]
        assert cup.get(PLAY)["step"] == 0
        assert not any(each.done() for each in phones)
        step = cup.send("POST", PLAY, {"deal": BY_SUIT})[1]["step"]
        assert [each.result()[1]["cards"] for each in phones] == [BY_SUIT[1]] * 40

        askers = [tokens[2], tokens[2], tokens[3], tokens[3], "", ""]
        path = f"{PLAY}?after={step}"
        phones = [pool.submit(cup.send, "GET", path, token=each) for each in askers]
        assert Counter(together(*[partial(move, cup, tokens[1], 1, "3D")] * 6)) == {201: 1, 200: 5}
        views = [each.result()[1] for each in phones]
    assert [view["seat"] for view in views] == [2, 2, 3, 3, None, None]
    assert {view["turn"] for view in views} == {2}

    rivals = [partial(move, cup, tokens[2], 2, card) for card in BY_SUIT[1][:6]]
    assert Counter(together(*rivals)) == {201: 1, 409: 5}
    assert cup.get(PLAY)["cards_left"] == [12, 12, 13, 13]


def test_a_revoked_link_is_not_answered_for_having_waited_before(new_cup):
    cup = new_cup(stage_of("heats", 1))
    token, player = links(cup)[1], cup.get("players/")["players"][0]["id"]
    step = cup.send("POST", PLAY, {})[1]["step"]
    for _server in range(2):
        assert cup.send("GET", f"{PLAY}?after=0", token=token)[0] == 200
    with ThreadPoolExecutor() as pool:
        phone = pool.submit(cup.send, "GET", f"{PLAY}?after={step}", token=token)
        cup.send("DELETE", f"players/{player}/link/")
        assert phone.result()[0] == 401


def test_a_view_that_is_redrawn_is_the_one_that_django_gives(daidee):
    token, server = daidee.superuser_token(), daidee.serve()
    cup = Cup([server], token, stage_of("heats", 1))
    tokens, step = links(cup), cup.send("POST", PLAY, {"deal": BY_SUIT})[1]["step"]

    def ask(query, **headers):
        with closing(HTTPConnection("127.0.0.1", server.port)) as phone:
            path = f"/api/v1/events/{cup.slug}/{PLAY}{query}"
            phone.request("GET", path, headers=headers | {"Accept-Language": "zh-HK"})
            reply = phone.getresponse()
            kept = [reply.getheader(name) for name in ("Cache-Control", "Content-Type", "Vary")]
            return reply.status, kept, json.load(reply) | {"clock": None}

    askers = [
        {},
        {"Authorization": f"Bearer {tokens[2]}"},
        {"Authorization": f"Bearer {tokens[3]}"},
    ]
    for asker in askers:
        ask("?after=0", **asker)
    assert move(cup, tokens[1], 1, "3D") == 201
    redrawn = [ask(f"?after={step}", **asker) for asker in askers]
    assert redrawn == [ask("", **asker) for asker in askers]
    assert [view["cards"] for _status, _headers, view in redrawn] == [None, *BY_SUIT[1:3]]

    assert cup.send("PATCH", "privacy/", {"name_display": "hidden"})[0] == 200
    assert "Y09 1" not in str(ask(f"?after={step}"))
    assert cup.send("PATCH", "", {"public": False})[0] == 200
    assert ask(f"?after={step}")[0] == 404


def test_a_server_that_is_told_to_stop_answers_those_who_wait(daidee):
    token, server = daidee.superuser_token(), daidee.serve()
    cup = Cup([server], token, stage_of("heats", 1))
    with closing(HTTPConnection("127.0.0.1", server.port)) as phone:
        phone.request("GET", f"/api/v1/events/{cup.slug}/{PLAY}?after=0")
        assert cup.get(PLAY)["step"] == 0
        server.stop()
        assert json.load(phone.getresponse())["status"] == "waiting"


def test_kill_9_loses_no_move_and_the_computer_goes_on(either_daidee):
    token, server = either_daidee.superuser_token(), either_daidee.serve(killable=True)
    heats = stage_of("heats", 1)
    heats["tables"][0]["seats"][3]["team"] = None
    cup = Cup([server], token, heats)
    tokens = links(cup)
    cup.send("POST", PLAY, {"deal": BY_SUIT, "computer_plays": True})
    assert [move(cup, tokens[seat], seat, BY_SUIT[seat - 1][0]) for seat in (1, 2, 3)] == [201] * 3
    server.kill()

    server = either_daidee.serve()
    cup.move_to(server)
    assert [each["cards"] for each in cup.get(PLAY)["moves"][:3]] == [["3D"], ["3C"], ["3H"]]
    wait_for(lambda: len(cup.get(PLAY)["moves"]) == 4)
    status, view = http(f"{server.url}/api/v1/events/{cup.slug}/{PLAY}?after=soon")
    assert (status, "after" in json.loads(view)) == (400, True)

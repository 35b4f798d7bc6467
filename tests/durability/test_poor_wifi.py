"""Phones that fall silent half-way through a request hold nobody else up."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.durability.cup import Cup, stage_of
from tests.processes import http
from tournament.server.running import THREADS

LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


@pytest.fixture
def hall(daidee):
    """The server, a cup on it, and `phone(line, headers, body)`, which sends that and no more."""
    token, server = daidee.superuser_token(), daidee.serve()
    with ExitStack() as stack:

        def phone(line, headers=(), body="", times=1):
            connection = stack.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.settimeout(60)
            connection.connect(("127.0.0.1", server.port))
            head = [f"{line} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {token}"]
            connection.sendall("\r\n".join([*head, *headers, "", body]).encode() * times)
            return connection

        yield server, Cup([server], token, stage_of("heats", 1)), phone
    assert "Traceback" not in server.output


def reply_to(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


def test_bodies_that_stop_arriving_hold_no_thread_and_count_once_they_are_whole(hall):
    _server, cup, phone = hall
    body = json.dumps({"cards_left": [0, 1, 2, 13]})
    line = f"PUT /api/v1/events/{cup.slug}/tables/H1/hands/2/"
    headers = [f"Content-Length: {len(body)}", "Content-Type: application/json"]
    stalled = [phone(line, headers, body[:-3]) for _ in range(5 * THREADS)]
    assert cup.enter("H1", 1, [0, 1, 2, 3])[0] == 201
    for connection in stalled:
        connection.sendall(body[-3:].encode())
    assert sorted(reply_to(each)[0] for each in stalled) == [200] * (len(stalled) - 1) + [201]


def test_a_body_that_breaks_off_is_not_taken_for_the_whole(hall):
    _server, cup, phone = hall
    line, roster = f"POST /api/v1/events/{cup.slug}/roster/", "Name,Team\n{},Y09\n"
    broken = phone(line, ["Content-Length: 99"], roster.format("Ada"))
    broken.shutdown(socket.SHUT_WR)
    broken.recv(1)
    assert reply_to(phone(line, ["Content-Length: 18"], roster.format("Bea")))[0] == 200
    names = {each["player"] for each in cup.get("players/")["players"]}
    assert names & {"Ada", "Bea"} == {"Bea"}


def test_phones_that_stop_taking_a_download_hold_no_thread(hall):
    server, cup, phone = hall
    for _ in range(THREADS + 1):
        assert phone(f"GET {LARGE_FILE}", times=8).recv(12) == b"HTTP/1.1 200"
    assert cup.enter("H1", 1, [0, 1, 2, 3])[0] == 201
    assert http(f"{server.url}/e/{cup.slug}/")[0] == 200


def test_an_upload_past_its_limit_is_refused_before_the_rest_is_sent(hall):
    _server, cup, phone = hall
    line, headers = f"POST /api/v1/events/{cup.slug}/roster/", ["Content-Length: 100000000"]
    status, body = reply_to(phone(line, headers, "a" * (5 * 1024 * 1024 + 8192)))
    assert (status, b"at most 5 MB" in body) == (400, True)


def test_uploads_that_stall_hold_up_no_hand_and_go_on_afterwards(hall):
    _server, cup, phone = hall
    body = "Name,Team\nAda,Y09\n" + "\n" * 2_000_000
    line, headers = f"POST /api/v1/events/{cup.slug}/roster/", [f"Content-Length: {len(body)}"]
    stalled = [phone(line, headers, body[:-1]) for _ in range(THREADS)]
    assert cup.enter("H1", 1, [0, 1, 2, 3])[0] == 201
    for connection in stalled:
        connection.sendall(b"\n")
        assert reply_to(connection)[0] == 200

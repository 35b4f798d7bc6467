"""What granian hands over reaches Django as it was sent, and a poll is never answered stale."""

import asyncio
import json
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from django.core.handlers.wsgi import WSGIHandler

from tests.builders import document
from tests.durability.cup import Cup, stage_of
from tests.processes import http
from tournament.server import bodies
from tournament.server.gateway import Gateway
from tournament.server.lanes import WHOLE_BYTES

SCOPE = {"server": "127.0.0.1:80", "client": "127.0.0.1:9", "scheme": "http", "query_string": ""}


class SilentPhone:
    def __aiter__(self):
        return self

    async def __anext__(self):
        await asyncio.Event().wait()

    def response_bytes(self, status, headers, content):
        self.reply = status, content.decode()


def send_nothing(path, length, *, phones=1):
    """The replies of a gateway that has room for one request."""
    headers = {"host": "testserver", "content-length": str(length)}
    headers |= {
        "content-type": "multipart/form-data; boundary=x",
        "cookie": "csrftoken=" + "a" * 32,
    }
    scope = SimpleNamespace(method="POST", path=path, headers=headers, **SCOPE)
    silent = [SilentPhone() for _ in range(phones)]

    async def together():
        gateway = Gateway(WSGIHandler(), threads=1, most_waiting=1)
        await asyncio.gather(*(gateway(scope, phone) for phone in silent))

    asyncio.run(together())
    return [phone.reply for phone in silent]


@pytest.mark.parametrize("length", [9, 2 * WHOLE_BYTES])
@pytest.mark.parametrize("path", ["/api/v1/replays/", "/sign-in/"])
def test_a_body_that_never_comes_is_given_up_on(monkeypatch, path, length):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.01)
    [(status, text)] = send_nothing(path, length)
    assert (status, "nothing was stored" in text) == (408, True)


def test_requests_do_not_pile_up_without_bound(monkeypatch):
    monkeypatch.setattr(bodies, "PATIENCE_SECONDS", 0.01)
    assert [status for status, _ in send_nothing("/sign-in/", 9, phones=3)] == [408, 503, 503]


def test_unusual_requests_get_the_answers_that_django_gives_them(daidee):
    daidee.run("demo")
    server = daidee.serve()

    def get(path, *headers, method="GET"):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.putrequest(method, path)
        for header in headers:
            connection.putheader(*header)
        connection.endheaders()
        with connection.getresponse() as response:
            response.read()
            connection.close()
            return response

    for _built_then_kept in range(2):
        assert get("/e/%E9%99%B3/").status == get("/e/%FF/").status == 404
        assert get("/e/demo/?" + "a=1&" * 2000).status == 400
        assert get("/e/demo/", method="HEAD").status == 200
        board = get("/e/demo/", ("Cookie", "a=陳".encode()), ("Cookie", "django_language=zh-hant"))
        assert board.headers["Content-Language"] == "zh-hant"
        assert get("/e/demo/", ("Accept_Language", "zh")).headers["Content-Language"] == "en"
        unchanged = get("/e/demo/?lang=zh-hant", ("If-None-Match", board.headers["ETag"]))
        assert unchanged.status == 304
        for name in ("Content-Security-Policy", "X-Content-Type-Options", "X-Frame-Options"):
            assert unchanged.headers[name] == board.headers[name] is not None
    for odd in ("a*=bogus''%41", "charset=hex", "charset=idna", "charset=undefined"):
        assert get("/e/demo/?a=%41", ("Content-Type", f"text/plain; {odd}")).status == 400
    assert get("/sign-in/", ("Content-Length", "300000000"), method="POST").status == 413
    assert get("/sign-in/", ("Transfer-Encoding", "chunked"), method="POST").status == 411


def test_among_other_polls_the_very_next_one_shows_a_hand_or_a_private_event(either_daidee):
    token, server = either_daidee.superuser_token(), either_daidee.serve()
    cup = Cup([server], token, stage_of("heats", 1), hands=30)
    url, is_watching = f"{server.url}/api/v1/events/{cup.slug}/standings/", True

    def watch():
        while is_watching:
            assert http(url)[0] in (200, 404)

    with ThreadPoolExecutor() as hall:
        screens = [hall.submit(watch) for _ in range(4)]
        try:
            for number in range(1, 31):
                assert cup.enter("H1", number, [0, 1, 2, 3])[0] == 201
                assert json.loads(http(url)[1])["stages"][0]["tables"][0]["totals"][1] == number
            for public in (False, True, False):
                assert cup.send("PATCH", "", {"public": public})[0] == 200
                assert http(url)[0] == (200 if public else 404)
        finally:
            is_watching = False
    assert [screen.exception() for screen in screens] == [None] * 4


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.thorough
def test_ctrl_c_or_a_closed_terminal_stops_the_server_without_a_word(daidee, name):
    # Under `nohup`, or in a shell's background, a child would inherit that the signal is ignored.
    inherited = signal.signal(signal.Signals[name], signal.SIG_DFL)
    try:
        server = daidee.serve()
    finally:
        signal.signal(signal.Signals[name], inherited)
    said = server.output
    unfinished = HTTPConnection("127.0.0.1", server.port)
    unfinished.request("POST", "/sign-in/", headers={"Content-Length": "9"})
    assert server.answers()
    server.process.send_signal(signal.Signals[name])
    assert server.process.wait(timeout=60) == (-signal.SIGHUP if name == "SIGHUP" else 0)
    assert server.output == said
    unfinished.close()


def test_a_request_that_is_stuck_on_the_database_does_not_keep_the_server_up(daidee):
    token, server = daidee.superuser_token(), daidee.serve()
    with closing(sqlite3.connect(daidee.data_dir / "daidee.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")
        with closing(HTTPConnection("127.0.0.1", server.port)) as stuck:
            file = json.dumps(document())
            stuck.request(
                "POST", "/api/v1/event-files/", file, {"Authorization": f"Bearer {token}"}
            )
            assert server.answers()
        server.process.terminate()
        # Sooner than SQLite, which would wait for half a minute.
        assert server.process.wait(timeout=25) == 0
    assert "Traceback" not in server.output


def test_a_comma_in_the_content_type_is_kept(daidee):
    server, token = daidee.serve(), "a" * 32
    body = (
        '--x,y\r\nContent-Disposition: form-data; name="csrfmiddlewaretoken"\r\n\r\n'
        f"{token}\r\n--x,y--\r\n"
    )
    kind = 'multipart/form-data; boundary="x,y"'
    with closing(HTTPConnection("127.0.0.1", server.port)) as client:
        client.request(
            "POST", "/judge/", body, {"Content-Type": kind, "Cookie": f"csrftoken={token}"}
        )
        assert client.getresponse().status == 200


@pytest.mark.parametrize(
    ("cookie", "cause"), [("other=陳", "characters outside ASCII"), ("other=1", "had expired")]
)
def test_a_sign_in_that_fails_for_its_cookies_names_the_cause(daidee, cookie, cause):
    with closing(HTTPConnection("127.0.0.1", daidee.serve().port)) as client:
        client.request("POST", "/sign-in/", "username=head", {"Cookie": cookie.encode()})
        assert cause in client.getresponse().read().decode()

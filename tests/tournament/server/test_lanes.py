"""Whatever else the server is asked, a hand does not queue behind it."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import get_resolver

from tournament.server.gateway import MOST_SLOW_EACH, UPLOAD_THREADS, Gateway
from tournament.server.lanes import PASSWORD_ROUTES, SLOW_ROUTES, WHOLE_BYTES, Work, work_of

TABLE = "/api/v1/events/cup/tables/H1/"
HAND = f"{TABLE}hands/1/"
PRACTICE = "/api/v1/practice/ABC123/"


@pytest.mark.parametrize(
    ("method", "path", "length", "work"),
    [
        ("PUT", HAND, 40, Work.TABLE_WRITE),
        ("PUT", f"{HAND}moves/", 3000, Work.TABLE_WRITE),
        ("POST", "/e/cup/referee/H1/hands/1/", 200, Work.TABLE_WRITE),
        ("POST", "/admin/tournament/table/1/change/", 200, Work.TABLE_WRITE),
        ("GET", TABLE, 0, Work.TABLE_READ),
        ("GET", "/e/cup/referee/H1/pad/", 0, Work.TABLE_READ),
        ("GET", "/healthz", 0, Work.TABLE_READ),
        ("GET", "/e/cup/tables/H1/", 0, Work.PAGE),
        ("GET", "/sign-in/", 0, Work.PAGE),
        ("GET", "/nowhere/", 0, Work.PAGE),
        ("POST", "/sign-in/", 40, Work.PASSWORD),
        ("POST", "/admin/login/", 40, Work.PASSWORD),
        ("GET", f"{HAND}replay/", 0, Work.SLOW),
        ("GET", "/e/cup/results.xlsx", 0, Work.SLOW),
        ("POST", "/e/cup/referee/H1/hands/1/", 900_000, Work.SLOW),
        ("POST", "/practice/", 200, Work.PRACTICE),
        ("PUT", f"{PRACTICE}1/moves/1/", 40, Work.PRACTICE),
        ("GET", "/practice/ABC123/replays/1/", 0, Work.SLOW),
        ("PUT", HAND, 2 * WHOLE_BYTES, Work.UPLOAD),
    ],
)
def test_a_request_takes_the_lane_of_its_work(method, path, length, work):
    assert work_of(RequestFactory().generic(method, path, CONTENT_LENGTH=str(length))) is work


@pytest.mark.parametrize("name", sorted(SLOW_ROUTES | PASSWORD_ROUTES))
def test_a_route_that_has_a_lane_exists(name):
    namespace, route = name.split(":")
    assert route in get_resolver().namespace_dict[namespace][1].reverse_dict


class Phone:
    def __init__(self, length, *, is_silent=False):
        self.length, self.is_silent = length, is_silent

    async def __aiter__(self):
        if self.is_silent:
            await asyncio.Event().wait()
        yield bytes(self.length)

    def response_bytes(self, status, headers, content):
        self.reply = SimpleNamespace(status=status, headers=dict(headers), content=content)


class Hall:
    """A gateway to views that, but for a hand's, go on until `finish` is set."""

    def __init__(self):
        self.finish, self.begun = threading.Event(), []
        self.gateway = Gateway(self.views, threads=2, most_waiting=4096)

    def views(self, environ, start_response):
        environ["wsgi.input"].read()
        self.begun.append(environ["REMOTE_ADDR"])
        if environ["PATH_INFO"] != HAND:
            self.finish.wait(30)
        return HttpResponse()

    def ask(self, method, path, *, length=0, address="10.0.0.1", language="en", **options):
        headers = {"host": "testserver", "content-length": str(length)}
        scope = SimpleNamespace(
            method=method,
            path=path,
            headers=headers | {"accept-language": language},
            server="127.0.0.1:80",
            client=f"{address}:9",
            scheme="http",
            query_string="",
        )

        async def reply():
            phone = Phone(length, **options)
            await self.gateway(scope, phone)
            return phone.reply

        return asyncio.create_task(reply())


def in_a_hall(story):
    hall = Hall()
    try:
        asyncio.run(asyncio.wait_for(story(hall), 20))
    finally:
        hall.finish.set()


@pytest.mark.parametrize(
    ("method", "path", "length"),
    [
        ("GET", "/e/cup/results.xlsx", 0),
        ("GET", "/e/cup/control/", 0),
        ("GET", TABLE, 0),
        ("PUT", f"{PRACTICE}1/moves/1/", 40),
        ("POST", "/sign-in/", 40),
        ("POST", "/judge/", 2 * WHOLE_BYTES),
    ],
)
def test_a_hand_is_answered_while_another_lane_is_stuck(method, path, length):
    async def story(hall):
        others = [hall.ask(method, path, length=length) for _ in range(6)]
        assert (await hall.ask("PUT", HAND, length=40)).status == 200
        assert not any(each.done() for each in others)
        hall.finish.set()
        assert [each.status for each in await asyncio.gather(*others)] == [200] * 6

    in_a_hall(story)


def test_practice_does_not_begin_while_a_table_has_work(monkeypatch):
    monkeypatch.setattr("tournament.server.lanes.GIVE_WAY_SECONDS", 30)

    async def story(hall):
        asked = [hall.ask("GET", TABLE), hall.ask("GET", PRACTICE, address="10.0.0.2")]
        await asyncio.sleep(0.2)
        assert "10.0.0.2" not in hall.begun
        hall.finish.set()
        assert [each.status for each in await asyncio.gather(*asked)] == [200, 200]

    in_a_hall(story)


def test_one_address_with_too_much_waiting_is_told_when_to_try_again_and_another_goes_next():
    async def story(hall):
        waiting = [hall.ask("POST", "/api/v1/verdicts/") for _ in range(MOST_SLOW_EACH)]
        refused = await hall.ask("POST", "/api/v1/verdicts/")
        assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        assert "Try again" in json.loads(refused.content)["detail"]
        waiting.append(hall.ask("GET", "/judge/", address="10.0.0.2"))
        assert "再試" in (await hall.ask("GET", "/judge/", language="zh-HK")).content.decode()
        hall.finish.set()
        assert {each.status for each in await asyncio.gather(*waiting)} == {200}
        assert hall.begun.index("10.0.0.2") == 1
        assert (await hall.ask("POST", "/api/v1/verdicts/")).status == 200

    in_a_hall(story)


def test_an_upload_that_has_stopped_arriving_holds_up_no_other():

    async def story(hall):
        hall.finish.set()
        upload = {"method": "POST", "path": "/judge/", "length": 2 * WHOLE_BYTES}
        silent = [hall.ask(**upload, is_silent=True) for _ in range(UPLOAD_THREADS - 1)]
        assert (await hall.ask(**upload)).status == 200
        assert not any(each.done() for each in silent)

    in_a_hall(story)

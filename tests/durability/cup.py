"""An event on real servers, driven through the API as a hall of phones would."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import cycle
from threading import Barrier, Event
from uuid import uuid4

from tests.builders import document
from tests.processes import http, wait_for
from tournament.rules import DEFAULT_TEAMS


def stage_of(kind, tables, hands=()):
    """Each table has a player of every team, in the teams' order."""
    return {
        "kind": kind,
        "tables": [
            {
                "seats": [{"player": f"{team} {number}", "team": team} for team in DEFAULT_TEAMS],
                "hands": [{"cards_left": cards} for cards in hands],
            }
            for number in range(1, tables + 1)
        ],
    }


def cards_for(table, number):
    """A hand that no other near it equals, so that one in the wrong place shows."""
    return [0, 1 + table % 13, 1 + number % 13, 1 + number // 13]


def together(*actions):
    """What each action returns, when all are let go at the same moment."""
    start = Barrier(len(actions))

    def act(action):
        start.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


class Cup:
    """Its requests go to each of the servers in turn."""

    def __init__(self, servers, token, *stages, hands=7, counted=None):
        self.token, self.slug = token, f"cup-{uuid4().hex[:8]}"
        self.move_to(*servers)
        rules = {"hands_played": hands, "hands_counted": counted or hands}
        file = document(*stages, slug=self.slug, public=True, rules=rules)
        status, reply = http(f"{servers[0].url}/api/v1/event-files/", file, token=token)
        assert status == 201, reply

    def move_to(self, *servers):
        self._servers = cycle(servers)

    def send(self, method, path, body=None, *, token=None):
        """As the superuser, unless another token is given. An empty one is nobody's."""
        url = f"{next(self._servers).url}/api/v1/events/{self.slug}/{path}"
        status, reply = http(url, body, token=self.token if token is None else token, method=method)
        assert status != 500, (method, path)
        return status, json.loads(reply or "null")

    def get(self, path):
        status, reply = self.send("GET", path)
        assert status == 200, reply
        return reply

    def enter(self, table, number, cards_left, **more):
        body = {"cards_left": cards_left, **more}
        return self.send("PUT", f"tables/{table}/hands/{number}/", body)

    def correct(self, table, number, cards_left, replaces=1):
        return self.enter(table, number, cards_left, replaces=replaces, reason="Misread")

    def hands(self, table):
        return [hand["cards_left"] for hand in self.get(f"tables/{table}/")["hands"]]

    def history(self):
        """Oldest first."""
        page = self.get("history/")
        entries = page["results"]
        while page["next"]:
            page = self.get(f"history/?{page['next'].partition('?')[2]}")
            entries += page["results"]
        return entries[::-1]


class Referees:
    """One at each heat, entering hand after hand until told to stop or the server is gone."""

    def __init__(self, cup, tables, hands=99):
        self.cup, self.hands = cup, hands
        self.acknowledged = dict.fromkeys(range(1, tables + 1), 0)

    @contextmanager
    def at_work(self, pause=0.0):
        stop = Event()
        with ThreadPoolExecutor(len(self.acknowledged)) as pool:
            running = [pool.submit(self._play, table, stop, pause) for table in self.acknowledged]
            try:
                yield
            finally:
                stop.set()
        for each in running:
            each.result()

    def _play(self, table, stop, pause):
        first = self.acknowledged[table] + 1
        for number in range(first, self.hands + 1):
            try:
                status, reply = self.cup.enter(f"H{table}", number, cards_for(table, number))
            except (OSError, HTTPException):
                return
            if status == 503:
                return
            # The first may be one whose reply was lost.
            assert status == 201 or (status, number) == (200, first), reply
            self.acknowledged[table] = number
            if stop.wait(pause):
                return

    @property
    def total(self):
        return sum(self.acknowledged.values())

    def wait_until(self, total):
        wait_for(lambda: self.total >= total)

    def check_nothing_is_lost(self):
        """A table may have one hand more than its referee knows of, and each has its entry."""
        stored = {table: self.cup.hands(f"H{table}") for table in self.acknowledged}
        for table, hands in stored.items():
            assert len(hands) - self.acknowledged[table] in (0, 1)
            assert hands == [cards_for(table, number) for number in range(1, len(hands) + 1)]
        actions = [entry["action"] for entry in self.cup.history()]
        assert actions.count("hand_recorded") == sum(map(len, stored.values()))

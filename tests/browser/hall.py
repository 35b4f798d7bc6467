"""A running event for the tests of phones and desks, set up and inspected through the API."""

import json

from tests.processes import http
from tournament.rules import DEFAULT_TEAMS

NAMES = ["陳一", "Bea", "Christopher Lau", "黃老師"]
TEAMS = ["Y08+", "Y09", "Y10", "P&T"]


class Hall:
    people = list(zip(NAMES, TEAMS, strict=True))
    details = {"name": "班際鋤大DEE"}

    def __init__(self, server, token, slug, **rules):
        self.server, self.token, self.slug = server, token, slug
        tables = [
            {"seats": [{"player": name + mark, "team": team} for name, team in self.people]}
            for mark in ("", " II")
        ]
        file = {"format": 1, "slug": slug, "teams": DEFAULT_TEAMS, "rules": rules, **self.details}
        file["stages"] = [{"kind": "heats", "tables": tables}]
        assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
        self.pad = f"/e/{slug}/referee/H1/pad/?lang=en"

    def call(self, method, path, body=None):
        url = f"{self.server.url}/api/v1/events/{self.slug}/{path}"
        status, reply = http(url, body, token=self.token, method=method)
        assert status < 300, reply
        return json.loads(reply) if reply else None

    def slip(self, *tables):
        return self.call("POST", "slips/", {"label": "Referee 1", "tables": tables or ["H1"]})

    def join(self, referee, slip=None, name="Mei"):
        referee.go(f"/join/#{(slip or self.slip())['code']}")
        referee.fill("Your name", name)
        referee.click("Sign in")
        return referee

    def hands(self):
        return [hand["cards_left"] for hand in self.call("GET", "tables/H1/")["hands"]]

    def history(self):
        return [entry["sentence"] for entry in reversed(self.call("GET", "history/")["results"])]


class AtomHall(Hall):
    people = [*Hall.people, ("Anastasia Wolfeschlegelsteinhausen", "Y09")]
    details = {"name": "嘉興原子", "game": "jiaxing-atom", "format": 2}

    def hands(self):
        return [hand["winners"] for hand in self.call("GET", "tables/H1/")["hands"]]

"""Keeps what this version stores, and its names: `python -m tests.released.keep NAME`."""

import gzip
import json
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import django
from django.test import override_settings

from tests.crests import picture
from tests.processes import ROOT, Daidee, http
from tests.released.names import UNUSED_REDIS, public_names, ways_in

CORRECTION = {"cards_left": [0, 13, 12, 1], "replaces": 1, "reason": "數錯牌"}
LIVE, ATOM, SERIES = "events/demo-live/", "events/demo-atom/", "series/year/"
FACE = ("announcement", "notice", "crest")
# What standings and event files leave out.
ASKED = [
    *(f"{LIVE}{part}/" for part in (*FACE, "self-service", "doubts", "sign-up/entries")),
    *(f"{SERIES}{part}/" for part in ("table", "contests")),
]
ON_PHONES = [f"{LIVE}tables/H4/play/", f"{ATOM}tables/R3-1/play/"]
OF_A_VIEW = ("game", "hand", "status", "turn", "cards_left", "moves", "seat", "cards")


class Api:
    def __init__(self, server, token):
        self.url, self.token = f"{server.url}/api/v1/", token

    def __call__(self, method, path, body=None, token=None):
        status, reply = http(self.url + path, body, token=token or self.token, method=method)
        assert status < 300, (path, reply)
        return json.loads(reply)


def announce(api):
    api("PATCH", f"{LIVE}announcement/", {"host": "示範中學", "starts_on": "2026-12-18"})
    api("PUT", f"{LIVE}notice/", {"notice": "Semis in Room 204"})
    api("PUT", f"{LIVE}crest/", picture())
    api("PUT", f"{LIVE}sign-up/settings/", {"open": True, "cap": 30})
    for name in ("黎家欣", "Noor Ali"):
        api("POST", f"{LIVE}sign-up/", {"id": str(uuid4()), "name": name, "team": "Y09"})


def add_up_the_year(api):
    api("POST", "series/", {"slug": "year", "name": "全年總分", "public": True})
    api("POST", f"{SERIES}events/", {"event": "demo"})
    api("POST", f"{SERIES}contests/", {"name": "足球", "awards": [{"name": "Y09", "points": 5}]})


def links_at(api, event, table):
    """The token of each seat."""
    ids = {each["player"]: each["id"] for each in api("GET", f"{event}players/")["players"]}
    seats = api("GET", f"{event}tables/{table}/play/")["seats"]
    return [api("POST", f"{event}players/{ids[seat['name']]}/link/")["token"] for seat in seats]


def keep_the_score(api):
    api("PATCH", f"{LIVE}self-service/", {"players_keep_score": True})
    first, second, *_others = links_at(api, LIVE, "H3")
    api("PUT", f"{LIVE}tables/H3/hands/5/", {"cards_left": [2, 0, 5, 11]}, first)
    api("POST", f"{LIVE}tables/H3/hands/5/queries/", {"words": "我剩一張"}, second)


def play(api, path, tokens, moves):
    """Deal, make that many moves or end the hand, and leave any clock stopped."""
    view = api("POST", path, {})
    while view["turn"] and len(view["moves"]) < moves:
        token = tokens[view["turn"] - 1]
        cards = api("GET", f"{path}hint/", token=token)["cards"]
        step, body = f"moves/{len(view['moves']) + 1}", {"cards": cards}
        if view["status"] == "calling":
            step, body = "call", {"card": cards[0]}
        view = api("PUT", f"{path}{view['hand']}/{step}/", body, token)
    if view["turn"]:
        api("PUT", f"{path}{view['hand']}/pause/", {"paused": True})


def use_and_ask(api):
    """Store one of everything. Each reply comes with the link that asked, if one did."""
    announce(api)
    add_up_the_year(api)
    keep_the_score(api)
    links = links_at(api, LIVE, "H4"), links_at(api, ATOM, "R3-1")
    play(api, ON_PHONES[0], links[0], moves=1000)
    for path, tokens in zip(ON_PHONES, links, strict=True):
        play(api, path, tokens, moves=6)
        view = api("GET", path, token=tokens[0])
        yield {"path": path, "token": tokens[0], "reply": {key: view[key] for key in OF_A_VIEW}}
    api("PUT", f"{LIVE}tables/H2/hands/1/", CORRECTION)
    yield from ({"path": path, "token": None, "reply": api("GET", path)} for path in ASKED)


def keep(folder):
    folder.mkdir()
    lists = {"names.txt": public_names(ROOT), "ways_in.txt": sorted(set(ways_in()))}
    with tempfile.TemporaryDirectory() as scratch:
        with Daidee(Path(scratch, "data")) as daidee:
            token = daidee.superuser_token()
            daidee.run("demo")
            replies = use_and_ask(Api(daidee.serve(), token))
            lists["replies.jsonl"] = [json.dumps(each, ensure_ascii=False) for each in replies]
        daidee.run("backup", folder / "backup.zip")
        lists["standings.jsonl"] = daidee.run("standings", "--json").stdout.splitlines()
        for slug in (json.loads(line)["slug"] for line in lists["standings.jsonl"]):
            lists[f"{slug}.json"] = daidee.run("export_event", slug).stdout.splitlines()
        with closing(sqlite3.connect(daidee.data_dir / "daidee.sqlite3")) as database:
            database.execute("PRAGMA journal_mode = DELETE")
            (folder / "daidee.sqlite3.gz").write_bytes(gzip.compress(database.serialize()))
    for name, lines in lists.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with override_settings(REDIS_URL=UNUSED_REDIS):
        keep(Path(__file__).resolve().parent / sys.argv[1])

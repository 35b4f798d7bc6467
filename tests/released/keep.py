"""Keeps what this version stores, and its names: `python -m tests.released.keep NAME`."""

import gzip
import os
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django
from django.test import override_settings

from tests.processes import ROOT, Daidee, http
from tests.released.names import UNUSED_REDIS, public_names, ways_in

CORRECTION = {"cards_left": [0, 13, 12, 1], "replaces": 1, "reason": "數錯牌"}


def keep(folder):
    folder.mkdir()
    lists = {"names.txt": public_names(ROOT), "ways_in.txt": sorted(set(ways_in()))}
    for name, lines in lists.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        with Daidee(Path(scratch, "data")) as daidee:
            daidee.run("demo")
            token = daidee.superuser_token()
            hand = f"{daidee.serve().url}/api/v1/events/demo-live/tables/H2/hands/1/"
            assert http(hand, CORRECTION, token=token, method="PUT")[0] == 200
        daidee.run("backup", folder / "backup.zip")
        for name, command in {
            "demo.json": ["export_event", "demo"],
            "standings.jsonl": ["standings", "--json"],
        }.items():
            (folder / name).write_text(daidee.run(*command).stdout, encoding="utf-8")
        with closing(sqlite3.connect(daidee.data_dir / "daidee.sqlite3")) as database:
            database.execute("PRAGMA journal_mode = DELETE")
            (folder / "daidee.sqlite3.gz").write_bytes(gzip.compress(database.serialize()))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with override_settings(REDIS_URL=UNUSED_REDIS):
        keep(Path(__file__).resolve().parent / sys.argv[1])

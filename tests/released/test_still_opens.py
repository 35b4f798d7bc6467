"""Each folder here holds what a released version stored. Add folders; never change one."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.processes import http

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def like(old, new):
    """`new`, without the keys that were added since `old`."""
    if isinstance(old, dict):
        return {key: like(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [like(*pair) for pair in zip(old, new, strict=True)]
    return new


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def check_standings(daidee, release, slugs=None):
    old = {each["slug"]: each for each in lines_of(release / "standings.jsonl")}
    printed = daidee.run("standings", "--json").stdout.splitlines()
    new = {each["slug"]: each for each in map(json.loads, printed)}
    assert new.keys() == set(slugs or old)
    assert all(like(old[slug], new[slug]) == old[slug] for slug in new)


def check_pages(daidee, release):
    server = daidee.serve()
    token = daidee.run("token", "head").stdout.strip()
    assert b"Publication 1" in http(f"{server.url}/e/demo/results/")[1]
    history = http(f"{server.url}/api/v1/events/demo-live/history/", token=token)[1]
    assert "數錯牌" in json.loads(history)["results"][0]["sentence"]
    for slug in ("demo", "demo-live"):
        roster = json.loads(http(f"{server.url}/api/v1/events/{slug}/players/", token=token)[1])
        numbers = [player["number"] for player in roster["players"]]
        assert numbers == list(range(1, len(numbers) + 1))
    for old in lines_of(release / "replies.jsonl"):
        new = json.loads(http(f"{server.url}/api/v1/{old['path']}", token=old["token"] or token)[1])
        assert like(old["reply"], new) == old["reply"]


def count_rows(path):
    with closing(sqlite3.connect(path)) as database:
        listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        ours = [name for [name] in listed if name.startswith(("tournament_", "scoring_"))]
        return {name: database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in ours}


def test_its_database(daidee, release):
    daidee.data_dir.mkdir()
    path = daidee.data_dir / "daidee.sqlite3"
    path.write_bytes(gzip.decompress((release / "daidee.sqlite3.gz").read_bytes()))
    rows = count_rows(path)
    check_standings(daidee, release)
    assert like(rows, count_rows(path)) == rows
    check_pages(daidee, release)


@pytest.mark.thorough
def test_its_backup(either_daidee, release):
    either_daidee.run("restore", release / "backup.zip")
    check_standings(either_daidee, release)
    check_pages(either_daidee, release)


def test_its_event_files(either_daidee, release):
    files = sorted(release.glob("*.json"))
    either_daidee.run("import_event", *files)
    check_standings(either_daidee, release, slugs=[file.stem for file in files])
    for file in files:
        old = json.loads(file.read_bytes())
        assert like(old, json.loads(either_daidee.run("export_event", file.stem).stdout)) == old

"""An erased name is in no byte of the data folder, and no other event loses its backups."""

import gzip
import io
import json
import shutil
from zipfile import ZipFile, is_zipfile

import psycopg
import pytest
import redis

from tests.builders import document
from tests.processes import ROOT, Daidee, http, wait_for

pytestmark = pytest.mark.thorough

RELEASED = ROOT / "tests/released/0.1.0"
NAMES = ["梁淑嫻", "Quentin Zebedee", "Xanthe Removed", "7Z 99"]
OLD_BACKUP = "automatic-2026-01-05T010000Z.zip"


def contents_of(data):
    """The bytes themselves, and those of all that is zipped within them."""
    yield data
    if is_zipfile(io.BytesIO(data)):
        with ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents_of(archive.read(member))


def names_in(data, names):
    spellings = {name: (name.encode(), json.dumps(name)[1:-1].encode()) for name in names}
    return {
        name
        for content in contents_of(data)
        for name in names
        if any(spelling in content for spelling in spellings[name])
    }


def found_in(daidee, names=NAMES):
    files = (path for path in daidee.data_dir.rglob("*") if path.is_file())
    found = {path.name: names_in(path.read_bytes(), names) for path in files}
    if url := daidee.environment.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("CHECKPOINT")
            stored = database.execute(
                "SELECT relname, pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class "
                "WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')"
            )
            found |= {name: names_in(data, names) for name, data in stored}
    return {where: which for where, which in found.items() if which}


def school_file(folder):
    people = [
        {"player": NAMES[0], "tag": NAMES[3], "team": "Y09"},
        {"player": NAMES[1], "team": "Y10"},
    ]
    seats = [
        *people,
        {"player": "Stand-in 1", "team": None},
        {"player": "Stand-in 2", "team": None},
    ]
    final = {"kind": "final", "tables": [{"seats": seats, "hands": [{"cards_left": [0, 1, 2, 3]}]}]}
    roster = [*people, {"player": NAMES[2], "team": "Y09"}]
    path = folder / "school.json"
    file = document(final, format=2, slug="school", public=True, roster=roster)
    path.write_text(json.dumps(file))
    return path


def restored_events(backup, folder):
    with Daidee(folder) as scratch:
        scratch.run("restore", backup)
        slugs = [
            json.loads(line)["slug"]
            for line in scratch.run("standings", "--json").stdout.splitlines()
        ]
        return {slug: scratch.run("export_event", slug).stdout for slug in slugs}


@pytest.mark.parametrize("command", ["erase_names", "delete_event"])
def test_a_command_leaves_no_name_on_the_disk_while_serving(either_daidee, tmp_path, command):
    daidee = either_daidee
    daidee.run("import_event", RELEASED / "demo.json", school_file(tmp_path))
    token = daidee.superuser_token()
    server = daidee.serve()
    api = f"{server.url}/api/v1/events/school"
    backups = daidee.data_dir / "backups"
    [backup] = wait_for(lambda: list(backups.glob("automatic-*.zip")))
    removed = json.loads(http(f"{api}/players/", token=token)[1])["players"][2]
    assert http(f"{api}/players/{removed['id']}/", token=token, method="DELETE")[0] == 204
    assert http(f"{api}/pack/", {}, token=token)[0] == 202
    wait_for(lambda: list((daidee.data_dir / "files/jobs").glob("*")))
    assert NAMES[0].encode() in http(f"{server.url}/e/school/")[1]
    assert found_in(daidee)[backup.name] == set(NAMES)
    demo, standings = (
        daidee.run(*each).stdout
        for each in (["export_event", "demo"], ["standings", "school", "--json"])
    )

    done = daidee.run(command, "school", "--yes")
    assert found_in(daidee) == {}
    assert not names_in((done.stderr + server.output).encode(), NAMES)
    status, board = http(f"{server.url}/e/school/")
    restored = restored_events(backup, tmp_path / "restored")
    assert restored.pop("demo") == demo
    if command == "erase_names":
        assert (status, b"Player 1" in board) == (200, True)
        assert daidee.run("standings", "school", "--json").stdout == standings
        assert json.loads(restored["school"])["roster"][0]["player"] == "Player 1"
    else:
        assert (status, restored) == (404, {})
        assert done.stderr.count("daidee delete_event deleted event") == 1


def test_a_series_is_backed_up_and_what_leaves_it_leaves_the_disk(either_daidee, tmp_path):
    daidee, typed = either_daidee, ["Zephyr House", "Tiddlywinks"]
    daidee.run("import_event", school_file(tmp_path))
    token, server = daidee.superuser_token(), daidee.serve()
    backups = daidee.data_dir / "backups"

    def post(path, body):
        status, reply = http(f"{server.url}/api/v1/series/{path}", body, token=token)
        assert status < 300, reply
        return json.loads(reply)

    post("", {"slug": "year", "name": "The year"})
    post("year/events/", {"event": "school"})
    post("year/contests/", {"name": typed[1], "awards": [{"name": typed[0], "points": 5}]})
    wait_for(lambda: list(backups.glob("automatic-*.zip")))
    daidee.run("backup", backups / OLD_BACKUP)
    daidee.run("delete_event", "school", "--yes")
    assert found_in(daidee, ["From a file"]) == {}
    assert found_in(daidee, typed)[OLD_BACKUP] == set(typed)
    assert restored_events(backups / OLD_BACKUP, tmp_path / "restored") == {}
    with Daidee(tmp_path / "restored") as restored:
        assert "a series here" in restored.run("restore", backups / OLD_BACKUP, status=2).stderr
    job = f"{server.url}/api/v1/jobs/{post('year/delete/', {'name': 'The year'})['id']}/"
    wait_for(lambda: json.loads(http(job, token=token)[1])["state"] == "done")
    assert found_in(daidee, typed) == {}


def test_the_api_erases_a_player_in_the_background_and_from_redis(daidee, tmp_path, redis_server):
    daidee.run("import_event", school_file(tmp_path))
    token = daidee.superuser_token()
    with Daidee(daidee.data_dir, REDIS_URL=redis_server.url) as hosted:
        server, cache = hosted.serve(), redis.Redis.from_url(redis_server.url)
        http(f"{server.url}/e/school/")
        assert any(NAMES[0].encode() in cache.get(key) for key in cache.keys("default:*"))
        api = f"{server.url}/api/v1/events/school"
        status, job = http(f"{api}/players/1/erase/", {"name": "From a file"}, token=token)
        assert status == 202
        assert not any(NAMES[0].encode() in cache.get(key) for key in cache.keys("default:*"))
    # No worker was running. The job outlives that, and a laptop's own thread takes it up.
    address = f"{daidee.serve().url}/api/v1/jobs/{json.loads(job)['id']}/"
    wait_for(lambda: json.loads(http(address, token=token)[1])["state"] == "done")
    assert set().union(*found_in(daidee).values()) == {NAMES[1], NAMES[2]}


def test_a_backup_of_the_first_release_is_rewritten_in_its_own_form(daidee, tmp_path):
    backups = daidee.data_dir / "backups"
    backups.mkdir(parents=True)
    stored = gzip.decompress((RELEASED / "daidee.sqlite3.gz").read_bytes())
    (daidee.data_dir / "daidee.sqlite3").write_bytes(stored)
    for name in (OLD_BACKUP, "mine.zip"):
        shutil.copy(RELEASED / "backup.zip", backups / name)
    names = {each["player"] for each in json.loads((RELEASED / "demo.json").read_bytes())["roster"]}
    before = restored_events(backups / OLD_BACKUP, tmp_path / "before")

    daidee.run("erase_names", "demo", "--yes")
    after = restored_events(backups / OLD_BACKUP, tmp_path / "after")
    assert after["demo-live"] == before["demo-live"]
    assert after["demo"] == daidee.run("export_event", "demo").stdout
    daidee.run("delete_event", "demo-live", "--yes")
    assert list(found_in(daidee, names)) == ["mine.zip"]
    manifests = (
        ZipFile(backups / name).read("daidee-backup.json") for name in (OLD_BACKUP, "mine.zip")
    )
    rewritten, original = (json.loads(each)["migrations"] for each in manifests)
    assert rewritten == original


def test_a_damaged_backup_is_named_and_left_as_it_is(daidee, tmp_path):
    daidee.run("import_event", school_file(tmp_path))
    damaged = daidee.data_dir / "backups" / OLD_BACKUP
    damaged.parent.mkdir(exist_ok=True)
    damaged.write_bytes(b"PK half a backup")
    (daidee.data_dir / "damaged-1a").mkdir()
    said = daidee.run("delete_event", "school", "--yes", status=1).stderr
    assert f"may still hold the names: damaged-1a, {OLD_BACKUP}" in said
    assert damaged.read_bytes() == b"PK half a backup"
    assert found_in(daidee) == {}


def test_a_command_asks_first(daidee, tmp_path):
    daidee.run("import_event", school_file(tmp_path))
    for answer in ("", "n\n", "y\n"):
        asked = daidee.run("delete_event", "school", input=answer, status=2).stderr
        assert "Nothing was changed" in asked
    assert (
        "No player has the number 9"
        in daidee.run("erase_names", "school", "--player", 9, status=2).stderr
    )
    daidee.run("erase_names", "school", "--player", 2, input="From a file\n")
    roster = json.loads(daidee.run("export_event", "school").stdout)["roster"]
    assert [each["player"] for each in roster[:3]] == [NAMES[0], "Player 2", NAMES[2]]

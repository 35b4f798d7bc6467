"""A killed server, a crashed database and a full disk."""

import json
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.builders import document
from tests.durability.cup import Cup, Referees, stage_of
from tests.processes import Daidee, http, wait_for
from tests.services import DATABASES, Postgres

pytestmark = pytest.mark.service

TABLES = 8


def referees_at(server, token):
    return Referees(Cup([server], token, stage_of("heats", TABLES), hands=99), TABLES)


def check_file_is_sound(daidee):
    if "DATABASE_URL" not in daidee.environment:
        with closing(sqlite3.connect(daidee.data_dir / "daidee.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_every_acknowledged_hand_outlives_kill_9(either_daidee):
    token = either_daidee.superuser_token()
    server = either_daidee.serve(killable=True)
    referees = referees_at(server, token)
    for hands in (11, 23, 17):
        with referees.at_work():
            referees.wait_until(referees.total + hands)
            server.kill()
        server = either_daidee.serve(killable=True)
        referees.cup.move_to(server)
        referees.check_nothing_is_lost()
    check_file_is_sound(either_daidee)


@pytest.mark.thorough
def test_while_postgresql_is_down_the_answer_is_503_and_afterwards_nothing_is_lost(tmp_path):
    with Postgres() as postgres, Daidee(tmp_path / "data", DATABASE_URL=postgres.url) as daidee:
        token = daidee.superuser_token()
        server = daidee.serve()
        referees = referees_at(server, token)
        board = f"{server.url}/e/{referees.cup.slug}/"
        assert http(board)[0] == 200
        with referees.at_work():
            referees.wait_until(20)
            postgres.crash()

        down = "The database is not answering. Try again in a moment."
        assert referees.cup.send("GET", "standings/") == (503, {"detail": down})
        for page in (board, f"{server.url}/"):
            status, text = http(page)
            assert (status, down in text.decode()) == (503, True)
        assert down in daidee.run("standings", status=2).stderr
        assert server.answers()

        postgres.restart()
        referees.check_nothing_is_lost()
        with referees.at_work():
            referees.wait_until(referees.total + TABLES)


@pytest.mark.parametrize("database", DATABASES)
@pytest.mark.thorough
def test_a_full_disk_is_explained_harms_nothing_and_is_over_once_there_is_room(
    database, small_disk, tmp_path
):
    with ExitStack() as stack:
        daidee = Daidee(small_disk.path / "data", logs=tmp_path)
        if database == "postgres":
            daidee.environment["DATABASE_URL"] = stack.enter_context(Postgres(small_disk.path)).url
        stack.enter_context(daidee)
        token = daidee.superuser_token()
        server = daidee.serve()
        referees = referees_at(server, token)
        cup = referees.cup
        backup = small_disk.path / "backup.zip"
        daidee.run("backup", backup)
        earlier = backup.read_bytes()

        small_disk.fill()
        # A database has some room within its own files, and uses that up first.
        with referees.at_work():
            wait_for(lambda: "is full" in server.output)
        assert referees.total < 99 * TABLES
        referees.check_nothing_is_lost()
        assert http(f"{server.url}/e/{cup.slug}/")[0] == 200

        full = "The disk that Daidee writes to is full."
        file = document(stage_of("heats", 256, [[0, 1, 2, 3]] * 7))
        status, reply = http(f"{server.url}/api/v1/event-files/", file, token=token)
        assert (status, full in json.loads(reply)["detail"]) == (503, True)
        assert full in daidee.run("import_event", "-", input=json.dumps(file), status=2).stderr
        assert "No space left" in daidee.run("backup", backup, status=2).stderr
        assert backup.read_bytes() == earlier
        assert not list(small_disk.path.glob("*.partial"))

        small_disk.make_room()
        with referees.at_work():
            referees.wait_until(referees.total + TABLES)
        referees.check_nothing_is_lost()
        daidee.run("import_event", "-", input=json.dumps(file))
        check_file_is_sound(daidee)

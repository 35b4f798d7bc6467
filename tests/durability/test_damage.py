"""A database that is lost, damaged, read-only or too new, and backups and jobs that fail."""

import json
import os
import re
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from tests.builders import ADMIN, document, enter, fresh
from tests.durability.cup import stage_of
from tests.processes import PASSWORD, Daidee, http, signed_in, wait_for
from tournament.jobs.pack_requests import is_current, latest_pack, request_pack
from tournament.jobs.running import run_job

pytestmark = [pytest.mark.service, pytest.mark.thorough]

# Root may write to anything, unless it gives up that power.
BOUND_BY_PERMISSIONS = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
AUTOMATIC = "backups/automatic-2026-06-15T040000Z-n7.zip"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A data folder with an event and its backup, a token, and the event's standings."""
    daidee = Daidee(tmp_path_factory.mktemp("sound") / "data")
    token = daidee.superuser_token()
    file = document(stage_of("heats", 1, [[0, 1, 2, 3]])) | {"slug": "cup"}
    daidee.run("import_event", "-", input=json.dumps(file))
    (daidee.data_dir / "backups").mkdir()
    daidee.run("backup", daidee.data_dir / AUTOMATIC)
    # Earlier, though the clock said otherwise.
    (daidee.data_dir / "backups/automatic-2031-01-01T000000Z-n6.zip").touch()
    return daidee.data_dir, token, daidee.run("standings", "--json").stdout


@pytest.fixture
def laptop(daidee, sound):
    folder, daidee.token, daidee.standings = sound
    shutil.copytree(folder, daidee.data_dir)
    daidee.database = daidee.data_dir / "daidee.sqlite3"
    if os.name == "posix" and os.geteuid() == 0:
        daidee.command = [*BOUND_BY_PERMISSIONS, *daidee.command]
    return daidee


def sql(laptop, statement):
    with closing(sqlite3.connect(laptop.database, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def zero_a_page_of(laptop, table):
    [[page]] = sql(laptop, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'") or [[1]]
    [[size]] = sql(laptop, "PRAGMA page_size")
    with laptop.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def readiness(server):
    return json.loads(http(f"{server.url}/readyz")[1])


def control(server):
    browser = signed_in(server, "head", PASSWORD)
    return browser.open(f"{server.url}/e/cup/control/").read().decode()


def next_hand(laptop, server):
    url = f"{server.url}/api/v1/events/cup/tables/H1/hands/2/"
    status, reply = http(url, {"cards_left": [0, 1, 2, 3]}, token=laptop.token, method="PUT")
    return status, json.loads(reply).get("detail")


def refusal_to_serve(laptop):
    # Should it get past the database, this port stops it with another message.
    return laptop.run("serve", "--port", "0", status=2).stderr


def test_backups_that_cannot_be_written_are_a_warning_until_one_is_made(laptop):
    (laptop.data_dir / "backups").chmod(0o500)
    server = laptop.serve()
    wait_for(lambda: readiness(server)["backups"] == "down")
    assert readiness(server)["status"] == "degraded"
    assert f"failed. Let Daidee write to the folder {laptop.data_dir}" in control(server)
    assert "Traceback" not in server.output
    assert next_hand(laptop, server)[0] == 201
    server.stop()

    (laptop.data_dir / "backups").chmod(0o700)
    sql(laptop, "UPDATE tournament_job SET created_at = datetime('now', '-1 minute')")
    server = laptop.serve()
    wait_for(lambda: readiness(server)["status"] == "ok")
    assert "backup has failed" not in control(server)
    assert list(laptop.data_dir.glob("backups/automatic-*-n8.zip"))


def test_damage_while_serving_stops_a_backup_and_a_hand_and_is_said(laptop):
    server = laptop.serve()
    wait_for(lambda: sql(laptop, "SELECT 1 FROM tournament_job WHERE state = 'done'"))
    sql(laptop, "PRAGMA wal_checkpoint(TRUNCATE)")
    zero_a_page_of(laptop, "tournament_auditentry")
    # As if five minutes had passed. A write also makes the server read its pages afresh.
    sql(laptop, "DELETE FROM tournament_job")
    wait_for(lambda: readiness(server)["backups"] == "down")
    assert readiness(server).items() >= {"status": "degraded", "storage": "down"}.items()
    damaged = "The database is damaged. Stop Daidee, and restore the latest backup."
    assert f"The automatic backup has failed. {damaged}" in control(server)
    assert next_hand(laptop, server) == (503, damaged)
    assert "Traceback" not in server.output
    assert "still running" in laptop.run("restore", laptop.data_dir / AUTOMATIC, status=2).stderr


def test_a_database_of_a_newer_version_is_left_alone(either_daidee):
    row = "MigrationRecorder(connection).record_applied('tournament', '9999_from_the_future')"
    imports = "from django.db import connection; from django.db.migrations.recorder import *"
    either_daidee.run("shell", "-c", f"{imports}; {row}")
    assert "A newer Daidee has changed this database" in refusal_to_serve(either_daidee)
    assert "A newer Daidee" in either_daidee.run("migrate", status=2).stderr


@pytest.mark.parametrize(
    ("harm", "diagnosis", "kept"),
    [
        (lambda laptop: laptop.database.write_bytes(b""), "is empty or missing", 0),
        (lambda laptop: laptop.database.unlink(), "is empty or missing", 0),
        (lambda laptop: zero_a_page_of(laptop, "scoring_hand"), "is damaged", 1),
        (lambda laptop: zero_a_page_of(laptop, "sqlite_master"), "is damaged", 1),
        (lambda laptop: os.truncate(laptop.database, 50_000), "is damaged", 1),
    ],
    ids=["emptied", "deleted", "a page zeroed", "the first page zeroed", "cut short"],
)
def test_a_lost_database_stops_the_start_with_advice_that_works(laptop, harm, diagnosis, kept):
    harm(laptop)
    said = refusal_to_serve(laptop)
    assert diagnosis in said
    [backup] = re.findall(r'daidee restore "(.+)"', said)
    assert Path(backup) == laptop.data_dir / AUTOMATIC
    laptop.run("restore", backup)
    assert laptop.run("standings", "--json").stdout == laptop.standings
    assert len(list(laptop.data_dir.glob("damaged-*/daidee.sqlite3"))) == kept


def test_a_failed_restore_does_not_turn_a_lost_database_into_a_new_one(laptop, tmp_path):
    laptop.database.write_bytes(b"")
    whole = (laptop.data_dir / AUTOMATIC).read_bytes()
    (tmp_path / "bad.zip").write_bytes(whole.replace(b"scoring_hand.", b"scoring_hanD.", 1))
    assert "backup is damaged" in laptop.run("restore", tmp_path / "bad.zip", status=2).stderr
    assert "is empty or missing" in refusal_to_serve(laptop)


def test_a_read_only_database_is_named_and_can_still_be_backed_up(laptop, tmp_path):
    laptop.database.chmod(0o400)
    assert f"read-only: {laptop.database}." in refusal_to_serve(laptop)
    laptop.run("backup", tmp_path / "saved.zip")


def test_a_read_only_folder_is_named(laptop):
    laptop.data_dir.chmod(0o500)
    assert f"read-only: {laptop.data_dir}." in refusal_to_serve(laptop)
    for path in laptop.data_dir.iterdir():
        path.chmod(0o500)
    said = refusal_to_serve(laptop)
    assert f"{laptop.data_dir}, cannot be written to (Permission denied)" in said
    assert "Errno" not in said


def test_a_database_that_turns_read_only_while_serving_is_not_taken_for_a_full_disk(laptop):
    # So that no backup is due. SQLite would hand its writable file on to the next connection.
    sql(laptop, "UPDATE tournament_event SET revision = 0")
    server = laptop.serve()
    laptop.database.chmod(0o400)
    status, detail = next_hand(laptop, server)
    assert (status, "is read-only" in detail) == (503, True)
    assert readiness(server).items() >= {"status": "degraded", "storage": "down"}.items()


def test_a_read_only_postgresql_is_said_to_be_so(daidee, postgres_url):
    daidee.environment |= {"DATABASE_URL": postgres_url}
    daidee.run("standings")
    daidee.environment["PGOPTIONS"] = "-c default_transaction_read_only=on"
    assert "Let Daidee write to it" in daidee.run("demo", status=2).stderr


def test_a_superusers_token_fetches_a_backup_that_restores(laptop, tmp_path):
    status, backup = http(f"{laptop.serve().url}/api/v1/backup/", token=laptop.token)
    assert status == 200
    (tmp_path / "fetched.zip").write_bytes(backup)
    elsewhere = Daidee(tmp_path / "elsewhere")
    elsewhere.run("restore", tmp_path / "fetched.zip")
    assert elsewhere.run("standings", "--json").stdout == laptop.standings


def test_a_job_that_kills_its_process_fails_after_three_tries(laptop):
    sweep = (
        "import os; from tournament.jobs import running, sweeping;"
        "running.WORK['backup'] = lambda job: os.kill(os.getpid(), 9);"
        "sweeping.sweep(running.run_job)"
    )
    # Its silence ends as surely when the clock has been put back.
    for silence in ("-1 minute", "+1 year", "-1 minute"):
        laptop.run("shell", "-c", sweep, status=-signal.SIGKILL)
        sql(laptop, f"UPDATE tournament_job SET heard_at = datetime('now', '{silence}')")
    assert "died 3 times" in laptop.run("shell", "-c", sweep).stderr
    assert sql(laptop, "SELECT state FROM tournament_job") == [("failed",)]


def test_the_pack_that_was_built_last_is_served_whatever_the_clock_said(heats):
    old = request_pack(event=heats, by=ADMIN)
    run_job(old.pk)
    heats.jobs.update(created_at=timezone.now() + timedelta(days=1))
    enter(heats, "H1", 1, 0, 1, 2, 3)
    new = request_pack(event=heats, by=ADMIN)
    run_job(new.pk)
    assert latest_pack(heats) == new
    assert is_current(latest_pack(heats), fresh(heats))

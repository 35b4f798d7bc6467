"""`backup` and `restore`, as real processes beside a real server."""

import json
import zipfile

import pytest

from tests.builders import document
from tests.durability.cup import Cup, Referees, stage_of
from tests.processes import Daidee, http, wait_for
from tests.services import DATABASES, daidee_on

pytestmark = [pytest.mark.service, pytest.mark.thorough]


def everything_in(daidee):
    """Every row of ours, as Django itself dumps it."""
    dumped = daidee.run("dumpdata", "tournament", "scoring", "auth.user", "-e", "tournament.job")
    return sorted(json.loads(dumped.stdout), key=lambda row: (row["model"], str(row["pk"])))


@pytest.fixture(scope="module")
def demo_backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    daidee = Daidee(folder / "data")
    daidee.run("demo")
    daidee.run("backup", folder / "demo.zip")
    return folder / "demo.zip", daidee


@pytest.mark.parametrize("target", DATABASES)
def test_a_backup_made_under_load_holds_one_moment_and_can_be_played_on(
    either_daidee, target, tmp_path
):
    token = either_daidee.superuser_token()
    cup = Cup([either_daidee.serve()], token, stage_of("heats", 8), hands=99)
    referees = Referees(cup, tables=8)
    with referees.at_work(pause=0.15):
        referees.wait_until(16)
        before = dict(referees.acknowledged)
        either_daidee.run("backup", tmp_path / "cup.zip")
        assert sum(before.values()) < referees.total

    with daidee_on(target, tmp_path / "restored") as restored:
        restored.run("restore", tmp_path / "cup.zip")
        cup.move_to(restored.serve())
        held = {table: len(cup.hands(f"H{table}")) for table in before}
        assert all(before[table] <= held[table] <= referees.acknowledged[table] for table in held)
        referees.acknowledged = held
        referees.check_nothing_is_lost()
        with referees.at_work(pause=0.05):
            referees.wait_until(referees.total + 8)
        referees.check_nothing_is_lost()


def test_a_restored_backup_has_every_row_and_the_same_standings(demo_backup, either_daidee):
    path, source = demo_backup
    either_daidee.run("restore", path)
    assert everything_in(either_daidee) == everything_in(source)
    standings = source.run("standings", "--json").stdout
    assert standings.count("\n") == 4
    assert either_daidee.run("standings", "--json").stdout == standings
    assert "There are events here already" in either_daidee.run("restore", path, status=2).stderr


def rewritten(source, target, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return target


def test_a_backup_that_cannot_be_used_says_why_and_leaves_nothing(demo_backup, daidee, tmp_path):
    path, _ = demo_backup
    token = daidee.superuser_token()
    cut = tmp_path / "cut.zip"
    cut.write_bytes(path.read_bytes()[:-200])
    hands, manifest = "tables/scoring_hand.jsonl", "daidee-backup.json"
    short = rewritten(path, tmp_path / "short.zip", hands, lambda rows: rows.partition(b"\n")[2])
    newer = rewritten(
        path, tmp_path / "new.zip", manifest, lambda text: text.replace(b'at": 1', b'at": 2')
    )
    for file, why in [
        (cut, "only a part of one"),
        (short, "damaged"),
        (newer, "newer Daidee"),
        (tmp_path / "absent.zip", "No such file"),
    ]:
        said = daidee.run("restore", file, status=2).stderr
        assert why in said
        assert "Nothing was restored" in said
    assert daidee.run("standings", "--json").stdout == ""

    daidee.run("restore", path)
    assert http(f"{daidee.serve().url}/api/v1/events/demo/history/", token=token)[0] == 200


def test_a_backup_never_replaces_the_database(daidee):
    said = daidee.run("backup", daidee.data_dir / "daidee.sqlite3", status=2).stderr
    assert "Choose another name" in said


def test_serving_backs_up_without_being_asked(either_daidee, tmp_path):
    either_daidee.run("demo")
    either_daidee.serve()
    [made] = wait_for(lambda: list(either_daidee.data_dir.glob("backups/automatic-*.zip")))
    elsewhere = Daidee(tmp_path / "elsewhere")
    elsewhere.run("restore", made)
    assert everything_in(elsewhere) == everything_in(either_daidee)


def test_an_older_database_is_backed_up_before_it_is_migrated(either_daidee, tmp_path):
    # The older tables can hold only an event of the school's kind.
    school = document(stage_of("heats", 2, [[0, 1, 2, 3]]))
    either_daidee.run("import_event", "-", input=json.dumps(school))
    standings = either_daidee.run("standings", "--json").stdout
    either_daidee.run("migrate", "tournament", "0003")
    [before_going_back] = either_daidee.data_dir.glob("backups/before-migration-*.zip")
    before_going_back.unlink()

    assert either_daidee.run("standings", "--json").stdout == standings
    [made] = either_daidee.data_dir.glob("backups/before-migration-*.zip")
    with zipfile.ZipFile(made) as archive:
        assert b"0004_privacy" not in archive.read("daidee-backup.json")
    elsewhere = Daidee(tmp_path / "elsewhere")
    elsewhere.run("restore", made)
    assert elsewhere.run("standings", "--json").stdout == standings

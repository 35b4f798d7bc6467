"""The command as a shell runs it."""

import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command

from tests.builders import document, imported, seats
from tests.processes import http, wait_for
from tournament.models import Event
from tournament.standings.reading import read_standings
from tournament.standings.recorded import disputes, judged_hands


def test_files_are_stored_one_by_one_and_read_back(daidee, tmp_path):
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    final = {"kind": "final", "tables": [{"seats": seats("Y09", None, None, None)}]}
    good.write_text(json.dumps(document(final, name="班際")), encoding="utf-8")
    bad.write_text(json.dumps(document(slug="bad", teams=[])), encoding="utf-8")
    done = daidee.run("import_event", bad, tmp_path / "missing.json", good, status=2)
    assert "bad.json: An event needs at least one team" in done.stderr
    assert "missing.json: No such file" in done.stderr
    assert done.stdout == ""

    daidee.environment["PYTHONIOENCODING"] = "cp1252"
    copy = json.loads(daidee.run("export_event", "file").stdout) | {"slug": "copy"}
    assert copy["name"] == "班際"
    daidee.run("import_event", "-", input=json.dumps(copy))
    first, second = map(json.loads, daidee.run("standings", "--json").stdout.splitlines())
    assert first["teams"][0] == {"team": "Y09", "place": 1, "reward": 5, "penalties": 0, "total": 5}
    assert second == first | {"slug": "copy"}


def test_input_that_cannot_be_used_is_exit_status_2(daidee):
    for arguments in ["standings nothing", "token nobody", "frobnicate", "serve --port 99999"]:
        done = daidee.run(*arguments.split(), status=2)
        assert (done.stdout, bool(done.stderr)) == ("", True)


def test_a_damaged_database_or_an_unusable_folder_is_a_message(daidee):
    daidee.data_dir.write_text("a file, not a folder")
    assert str(daidee.data_dir) in daidee.run("standings", status=2).stderr
    daidee.data_dir.unlink()
    daidee.data_dir.mkdir()
    (daidee.data_dir / "daidee.sqlite3").write_text("not a database" * 100)
    assert "daidee.sqlite3, is damaged" in daidee.run("standings", status=2).stderr


def test_commands_that_start_together_share_one_new_database_and_a_private_key(daidee):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: daidee.run("standings"), range(3)))
    assert all("no events" in done.stderr for done in runs)
    if os.name == "posix":
        assert stat.S_IMODE((daidee.data_dir / "secret-key").stat().st_mode) == 0o600


def test_adjudicate_loads_no_django_and_writes_nothing(daidee):
    daidee.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    done = daidee.run("adjudicate", "-", "--json", input="{}", status=2)
    assert json.loads(done.stdout)["status"] == "invalid"
    assert "games.cli" in done.stderr
    assert "django" not in done.stderr
    assert not daidee.data_dir.exists()


def test_a_token_enters_a_hand_on_a_real_server_and_a_killed_server_frees_its_port(daidee):
    token = daidee.superuser_token()
    daidee.run("demo")
    server = daidee.serve()
    assert "/welcome/" not in server.output
    url = f"{server.url}/api/v1/events/demo-live/tables/H1/hands/5/"
    hand = {"cards_left": [0, 3, 10, 13]}
    assert http(url, hand, token=token, method="PUT")[0] == 201
    assert "already running" in daidee.run("serve", "--port", server.port, status=2).stderr

    server.process.kill()
    wait_for(lambda: not server.answers())
    daidee.serve(port=server.port)
    assert http(url, hand, token=token, method="PUT")[0] == 200


def test_only_with_lan_does_the_server_answer_to_any_name(daidee):
    def status(server):
        try:
            with urlopen(Request(f"{server.url}/", headers={"Host": "laptop.local"})) as response:
                return response.status
        except HTTPError as error:
            with error:
                return error.code

    assert status(daidee.serve()) == 400
    assert status(daidee.serve("--lan")) == 200


@pytest.mark.django_db
def test_the_demo_has_one_published_event_and_one_in_its_heats(capsys):
    for _ in range(2):
        call_command("demo")
    call_command("standings", "demo", "demo-live", "--json")
    demo, live = map(json.loads, capsys.readouterr().out.splitlines())
    assert (demo["finished"], live["finished"]) == (True, False)
    assert [table["through"] for table in live["stages"][0]["tables"]] == [None] * 4
    club, atom = (
        read_standings(Event.objects.get(slug=f"demo-{each}")) for each in ("open", "atom")
    )
    assert (len(club.ranking), club.finished, club.players[0].place) == (37, True, 1)
    assert (len(atom.ranking), atom.finished, len(atom.tables["R3-1"].seats)) == (17, False, 5)
    for event in Event.objects.filter(individuals=False):
        recorded = judged_hands(event)
        assert len(recorded["H1"]) > 1
        assert [(table, judged.number) for table, judged in disputes(recorded)] == [("H1", 3)]


@pytest.mark.django_db
def test_a_name_cannot_restyle_the_terminal(capsys):
    imported(document(teams=["[red]A\x1b[2J"]))
    call_command("standings")
    assert "[red]A\\x1b[2J" in capsys.readouterr().out

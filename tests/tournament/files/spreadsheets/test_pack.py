"""The results pack: asked for, built as a job, and fetched by organisers alone."""

import io
import json
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from games.judging import judge
from tests.builders import ADMIN, attach, correct, imported, recorded_hand, report
from tests.page_text import submit, text_of
from tests.processes import http, wait_for
from tournament.changes.publishing import publish_standings
from tournament.files.rosters.reading import read_roster
from tournament.jobs.running import run_job
from tournament.models import Event, Job

PAGE = "/e/cup/control/downloads/"
ROUTE = "/api/v1/events/cup/pack/"


@pytest.fixture
def client(client, organiser):
    client.force_login(organiser)
    return client


def build(client):
    submit(client.get(PAGE))
    run_job(Job.objects.last().pk)
    return ZipFile(io.BytesIO(client.get(f"{PAGE}pack/").getvalue()))


def rows_of(pack, name, sheet):
    return list(load_workbook(io.BytesIO(pack.read(name)))[sheet].values)


def test_the_pack_holds_everything_whatever_the_public_may_see(finished, client):
    record, result = recorded_hand()
    attach(finished, "H2", 1, record)
    publish_standings(event=finished, note="=First", by=ADMIN)
    correct(finished, "F1", 1, 0, 1, 2, 9)
    Event.objects.update(name_display="hidden", final_held_back=True, double_from=2)
    pack = build(client)

    assert "It holds full names" in pack.read("README.txt").decode()
    assert rows_of(pack, "results.xlsx", "Tables")[1][3] == "Y08+ 1"
    assert rows_of(pack, "results.xlsx", "Tables")[-1][6] == 18 + 6
    assert rows_of(pack, "publications/1.xlsx", "Tables")[-1][6] == 3 + 3
    assert rows_of(pack, "publications/1.xlsx", "Publication")[1][3] == "=First"
    history = pack.read("csv/history.csv").decode().splitlines()
    assert len(history) == 1 + finished.audit_entries.count()
    assert "F1: daidee test entered hand 1 anew: cards left 0, 1, 2, 9." in history[-1]

    [line] = pack.read("recorded-hands.jsonl").splitlines()
    assert (judge(line).id, judge(line).result) == ("H2-1", result)
    assert json.loads(line)["rules"]["double_from"] == 2
    copy = imported(json.loads(pack.read("event.json")) | {"slug": "copy"})
    assert report(copy) == report(finished) | {"slug": "copy"}
    listed = read_roster(pack.open("csv/roster.csv"), finished).players
    assert listed == [(each.name, each.team) for each in finished.players.all()]


def test_the_page_follows_the_job_and_says_when_the_pack_is_out_of_date(semis, client):
    assert client.get(f"{PAGE}pack/").status_code == 404
    page = client.get(PAGE)
    assert "Waiting · 0%" in text_of(submit(page))
    submit(page)
    assert client.get(f"{PAGE}pack/").status_code == 404
    run_job(Job.objects.get().pk)
    assert "Download the pack" in text_of(client.get(PAGE))
    assert "has changed since" not in text_of(client.get(PAGE))
    correct(semis, "H1", 1, 0, 1, 2, 9)
    assert "has changed since" in text_of(client.get(PAGE))


def test_a_pack_whose_file_is_gone_can_be_built_again(client):
    build(client)
    pack = Job.objects.get()
    pack.report.storage.delete(pack.report.name)
    assert client.get(f"{PAGE}pack/").status_code == 404
    assert "Build the pack" in text_of(client.get(PAGE))
    assert "event.json" in build(client).namelist()


def test_the_routes_serve_organisers_and_nobody_else(api, organiser, referee):
    assert api(organiser).get(ROUTE).status_code == 404
    asked = api(organiser).post(ROUTE)
    assert (asked.status_code, asked.json()["state"]) == (202, "waiting")
    run_job(Job.objects.get().pk)
    assert api(organiser).get(ROUTE).json() == {"state": "done", "percent": 100, "current": True}
    assert api(organiser).get(f"{ROUTE}file/").getvalue().startswith(b"PK")
    assert api(referee).get(f"{ROUTE}file/").status_code == 403
    assert api(referee).post(ROUTE).status_code == 403
    assert api().get(f"{ROUTE}file/").status_code == 401


@pytest.mark.service
@pytest.mark.thorough
def test_a_server_builds_the_pack_by_itself(either_daidee):
    token = either_daidee.superuser_token()
    either_daidee.run("demo")
    url = f"{either_daidee.serve().url}/api/v1/events/demo/pack/"
    assert http(url, token=token, method="POST")[0] == 202
    wait_for(lambda: json.loads(http(url, token=token)[1])["current"])
    pack = ZipFile(io.BytesIO(http(f"{url}file/", token=token)[1]))
    assert json.loads(pack.read("event.json"))["slug"] == "demo"

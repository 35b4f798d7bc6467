"""Two web processes, Celery's worker and beat, PostgreSQL and Redis: all of them real."""

import io
import json
import signal
import urllib.request
import zipfile
from http.client import HTTPConnection

import pytest

from tests.durability.cup import Cup, stage_of
from tests.processes import Daidee, http, wait_for
from tests.services import celery

pytestmark = pytest.mark.thorough

ALL_WELL = dict.fromkeys(
    ["status", "database", "backups", "storage", "cache", "worker", "beat"], "ok"
)


@pytest.fixture
def hosted(tmp_path, postgres_url, redis_server):
    with Daidee(tmp_path / "data", DATABASE_URL=postgres_url, REDIS_URL=redis_server.url) as daidee:
        yield daidee


def readiness(server):
    status, report = http(f"{server.url}/readyz")
    assert status == 200
    return json.loads(report)


def enter_and_see_everywhere(cup, servers, number):
    assert cup.enter("H1", number, [0, 1, 2, 3])[0] == 201
    boards = set()
    for server in servers:
        standings = json.loads(http(f"{server.url}/api/v1/events/{cup.slug}/standings/")[1])
        assert standings["stages"][0]["tables"][0]["totals"] == [0, number, 2 * number, 3 * number]
        with urllib.request.urlopen(f"{server.url}/e/{cup.slug}/") as board:
            boards.add((board.headers["ETag"], board.read()))
    assert len(boards) == 1


def test_hands_and_boards_are_right_throughout_and_jobs_wait_for_redis(hosted, redis_server):
    token = hosted.superuser_token()
    servers = [hosted.serve(), hosted.serve()]
    cup = Cup(servers, token, stage_of("heats", 1))
    without_celery = {"status": "degraded", "worker": "down", "beat": "down"}
    assert readiness(servers[0]) == ALL_WELL | without_celery
    enter_and_see_everywhere(cup, servers, 1)

    with celery(hosted, "worker", "--concurrency", "1"), celery(hosted, "beat"):
        wait_for(lambda: readiness(servers[1]) == ALL_WELL)
        enter_and_see_everywhere(cup, servers, 2)

        # Hung, which is worse than gone: the connection is accepted, and never answered.
        redis_server.process.send_signal(signal.SIGSTOP)
        enter_and_see_everywhere(cup, servers, 3)
        redis_server.stop()
        enter_and_see_everywhere(cup, servers, 4)
        assert readiness(servers[0])["cache"] == "down"
        status, pack = cup.send("POST", "pack/")
        assert (status, pack["state"]) == (202, "waiting")

        redis_server.start()
        wait_for(lambda: cup.get("pack/")["state"] == "done", seconds=120)
        file_url = f"{servers[1].url}/api/v1/events/{cup.slug}/pack/file/"
        pack = zipfile.ZipFile(io.BytesIO(http(file_url, token=token)[1]))
        assert any(name.endswith(".xlsx") for name in pack.namelist())
        wait_for(lambda: readiness(servers[0]) == ALL_WELL)
        enter_and_see_everywhere(cup, servers, 5)
    for server in servers:
        assert token not in server.output
        assert "Traceback" not in server.output


def test_behind_a_tls_proxy_the_deployment_checks_are_clean(hosted):
    hosted.environment["DAIDEE_URL"] = "https://daidee.example.org"
    assert "no issues" in hosted.run("check", "--deploy", "--fail-level", "WARNING").stdout
    port = hosted.serve().port

    def get(**headers):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", "/sign-in/", headers={"Host": "daidee.example.org", **headers})
        with connection.getresponse() as response:
            connection.close()
            return response

    assert get().headers["Location"] == "https://daidee.example.org/sign-in/"
    secure = get(**{"X-Forwarded-Proto": "https"})
    assert secure.status == 200
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "max-age" in secure.headers["Strict-Transport-Security"]
    assert get(Host="another.example.org").status != 200


def test_a_laptop_is_ready_by_itself(daidee):
    assert readiness(daidee.serve()) == ALL_WELL


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/daidee"),
        ("DATABASE_URL", "postgres://me:hunter2/x@127.0.0.1/daidee"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("DAIDEE_URL", "http://daidee.example.org"),
        ("DAIDEE_HOSTS", "https://daidee.example.org"),
        ("DAIDEE_LANGUAGE", "fr"),
        ("DAIDEE_DATA_DIR", __file__),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1:1/0"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(daidee, name, value):
    daidee.environment[name] = value
    said = daidee.run("serve", status=2).stderr
    assert name in said
    assert "hunter2" not in said

"""Judging uploads: on the spot, and as a job."""

import io
import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from tests.builders import recorded_hand, stranger
from tests.page_text import submit, text_of
from tests.processes import http, wait_for
from tests.services import celery
from tournament.jobs import judging
from tournament.jobs.running import WORK, forget_old_jobs, run_job
from tournament.models import Job, JobState

RECORD = recorded_hand()[0]
LEGAL = json.dumps(RECORD)
ILLEGAL = json.dumps(RECORD | {"id": "<b>late</b>", "moves": RECORD["moves"][1:]})
MANY = "\n".join([LEGAL] * 60 + ["oops", ILLEGAL]).encode()
STATUSES = {"finished": 60, "invalid": 1, "illegal": 1}


@pytest.fixture
def job(admin_client):
    submit(admin_client.get("/judge/"), file=io.BytesIO(MANY))
    return Job.objects.get()


@pytest.mark.django_db
def test_a_bad_record_does_not_stop_those_after_it(client):
    page = submit(client.get("/judge/"), record=f"\ufeff{LEGAL}\r\n\r\noops\r\n{ILLEGAL}")
    assert "<b>late" not in page.text
    shown = text_of(page)
    assert (
        shown.index("Line 1 Finished") < shown.index("Line 3 Invalid") < shown.index("Illegal move")
    )


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["big-two", "jiaxing-atom"])
def test_one_record_goes_straight_to_its_replay(client, game):
    assert "Verdict: finished" in submit(client.get("/judge/", {"example": game})).text


def test_the_route_judges_a_few_records_for_anybody_and_many_only_with_a_token(api):
    def post(client, body):
        return client.post("/api/v1/verdicts/", body, content_type="application/x-ndjson")

    verdicts = post(api(), f"{LEGAL}\n{ILLEGAL}").json()["verdicts"]
    assert [verdict["status"] for verdict in verdicts] == ["finished", "illegal"]
    assert post(api(), "").status_code == 400
    assert post(api(), MANY).status_code == 403
    assert post(api(stranger()), MANY).status_code == 202


def test_an_oversized_upload_is_refused_by_its_header(client):
    response = client.post("/api/v1/verdicts/", CONTENT_LENGTH=str(201 * 2**20))
    assert (response.status_code, "200 MB" in response.json()["detail"]) == (413, True)


def test_running_a_job_twice_does_no_harm(admin_client, job):
    run_job(job.pk)
    first = Job.objects.values().get()
    run_job(job.pk)
    assert Job.objects.values().get() == first
    assert first["summary"]["statuses"] == STATUSES
    page = admin_client.get(job.get_absolute_url())
    assert "Line 62 Illegal move" in text_of(page)
    assert "Verdict: illegal move" in submit(page).text
    report = admin_client.get(f"{job.get_absolute_url()}report/").getvalue()
    assert len(report.splitlines()) == 62


def test_a_job_is_left_to_a_live_run_and_taken_from_a_dead_one(job):
    Job.objects.update(state=JobState.RUNNING)
    run_job(job.pk)
    assert Job.objects.get().state == JobState.RUNNING
    Job.objects.update(heard_at=timezone.now() - timedelta(minutes=1))
    run_job(job.pk)
    assert Job.objects.get().state == JobState.DONE


def test_a_job_reports_progress_and_a_run_that_was_taken_over_stops(job, monkeypatch):
    monkeypatch.setattr(judging, "_REPORT_EVERY_SECONDS", -1)

    judge_upload = judging.judge_upload

    def taken_over_half_way(job):
        for percent in judge_upload(job):
            if percent > 50:
                Job.objects.update(run=7)
            yield percent

    monkeypatch.setitem(WORK, job.kind, taken_over_half_way)
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, job.report.name) == (JobState.RUNNING, "")
    assert 45 < job.percent <= 50


def test_a_job_that_cannot_run_says_so(admin_client, job):
    Path(job.upload.path).unlink()
    run_job(job.pk)
    assert "This job failed" in admin_client.get(job.get_absolute_url()).text


def test_a_job_and_its_files_are_forgotten_after_a_week(job):
    run_job(job.pk)
    files = [Path(each.path) for each in (job.upload, Job.objects.get().report)]
    forget_old_jobs()
    assert all(map(Path.exists, files))
    Job.objects.update(heard_at=timezone.now() - timedelta(days=8))
    forget_old_jobs()
    assert not any(map(Path.exists, files))
    assert not Job.objects.exists()


def upload(server, token):
    status, body = http(f"{server.url}/api/v1/verdicts/", MANY, token=token)
    assert status == 202
    return f"{server.url}/api/v1/jobs/{json.loads(body)['id']}/"


def summary_when_done(url, token):
    return wait_for(lambda: json.loads(http(url, token=token)[1])["summary"], seconds=90)


def test_on_a_laptop_a_thread_of_serve_runs_the_job(daidee):
    token = daidee.superuser_token()
    url = upload(daidee.serve(), token)
    assert summary_when_done(url, token)["statuses"] == STATUSES
    printed = daidee.run("adjudicate", "-", "--json", input=MANY.decode(), status=2).stdout
    report = http(f"{url}report/", token=token)[1]
    assert list(map(json.loads, report.splitlines())) == list(map(json.loads, printed.splitlines()))


def test_a_celery_worker_runs_jobs_also_one_uploaded_while_redis_was_down(daidee, redis_server):
    redis_server.stop()
    daidee.environment["REDIS_URL"] = redis_server.url
    token = daidee.superuser_token()
    server = daidee.serve()
    during_the_outage = upload(server, token)
    assert json.loads(http(during_the_outage, token=token)[1])["state"] == "waiting"

    redis_server.start()
    with celery(daidee, "worker", "--concurrency", "2"):
        with celery(daidee, "beat"):
            assert summary_when_done(during_the_outage, token)["statuses"] == STATUSES
        # With beat gone there is no sweep, so only the request's own message can start this one.
        assert summary_when_done(upload(server, token), token)["statuses"] == STATUSES

"""The Celery application and its tasks, which only pass work on."""

import os

from celery import Celery, signals

from tournament.jobs.liveness import Service

# Celery sets Django up in a worker only if it finds this.
os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"

app = Celery("daidee")
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.heartbeat_sent.connect  # type: ignore[untyped-decorator]
def note_heartbeat(**kwargs: object) -> None:
    """The worker's main process sends it, so it goes on while every child is busy."""
    Service.WORKER.note()


@signals.after_task_publish.connect(sender="daidee.sweep_jobs")  # type: ignore[untyped-decorator]
def note_beat(**kwargs: object) -> None:
    Service.BEAT.note()


# Django is not set up until the worker has loaded this module, hence the late imports.


@app.task(name="daidee.run_job")  # type: ignore[untyped-decorator]
def run_job_task(job_id: str) -> None:
    from tournament.jobs.running import run_job

    run_job(job_id)


@app.task(name="daidee.sweep_jobs")  # type: ignore[untyped-decorator]
def sweep_jobs_task() -> None:
    from tournament.jobs.sweeping import sweep

    sweep(run_job_task.delay)

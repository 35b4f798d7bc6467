"""Runs a job once, however many times it is asked to."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation

from tournament.config.storage import note_trouble
from tournament.jobs.backing_up import back_up
from tournament.jobs.erasing import finish_erasure
from tournament.jobs.judging import judge_upload
from tournament.jobs.packing import build_pack
from tournament.models import Job, JobKind, JobState

logger = logging.getLogger(__name__)

Work = Callable[[Job], Iterator[int]]
"""Sets the job's `report` and `summary`, yielding the per cent done every second or so."""

WORK: dict[str, Work] = {
    JobKind.JUDGE_RECORDS: judge_upload,
    JobKind.RESULTS_PACK: build_pack,
    JobKind.BACKUP: back_up,
    JobKind.ERASURE: finish_erasure,
}

# A run that has been silent this long died with its process.
SILENCE = timedelta(seconds=30)
# What killed a process once may do so every time, and on a laptop that process is the server.
MOST_RUNS = 3
KEPT = timedelta(days=7)


def due_jobs() -> QuerySet[Job]:
    now = timezone.now()
    # One that was last heard in the future was heard before the clock was set back.
    abandoned = Q(state=JobState.RUNNING) & ~Q(heard_at__range=(now - SILENCE, now + SILENCE))
    return Job.objects.filter(Q(state=JobState.WAITING) | abandoned)


def run_job(job_id: UUID | str) -> None:
    job = due_jobs().filter(pk=job_id).first()
    started = {"state": JobState.RUNNING, "run": F("run") + 1, "heard_at": timezone.now()}
    # Of two workers that get this far together, the update finds the row for only one.
    if job is None or not due_jobs().filter(pk=job.pk, run=job.run).update(**started):
        return
    this_run = Job.objects.filter(pk=job.pk, run=job.run + 1)
    if job.run >= MOST_RUNS:
        logger.error("Job %s failed. Its process died %s times.", job.pk, job.run)
        this_run.update(state=JobState.FAILED)
        return
    try:
        with translation.override(job.language):
            _work(job, this_run)
    except Exception as error:
        trouble = note_trouble(error)
        why = f"{trouble.label} ({error})" if trouble else ""
        logger.error("Job %s failed. %s", job.pk, why, exc_info=not trouble)
        this_run.update(state=JobState.FAILED, trouble=trouble or "")


def _work(job: Job, this_run: QuerySet[Job]) -> None:
    for percent in WORK[job.kind](job):
        if not this_run.update(percent=percent, heard_at=timezone.now()):
            return
    done = {"state": JobState.DONE, "percent": 100, "report": job.report, "summary": job.summary}
    if not this_run.update(**done):
        job.report.delete(save=False)


def forget_old_jobs() -> None:
    over = Job.objects.filter(state__in=[JobState.DONE, JobState.FAILED])
    # The last backup's job says what has been saved, however long ago that was.
    for job in over.filter(heard_at__lt=timezone.now() - KEPT).exclude(kind=JobKind.BACKUP):
        job.upload.delete(save=False)
        job.report.delete(save=False)
        job.delete()

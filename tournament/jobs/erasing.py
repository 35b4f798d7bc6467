"""The job that follows an erasure into the packs, the automatic backups and the free pages."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.utils import timezone

from scoring.refusals import InvalidError
from tournament.changes.erasing.erasure import Erasure
from tournament.changes.erasing.series import SeriesDeletion
from tournament.files.backups.folder import list_backups, remove_partial_backups, writing_backups
from tournament.files.backups.rewriting import rewrite_backup
from tournament.files.free_pages import clear_free_pages
from tournament.models import Job, JobKind, JobState

RETRY_AFTER = timedelta(minutes=5)


def finish_erasure(job: Job) -> Iterator[int]:
    """Every step is safe to repeat. The summary names each backup that could not be read."""
    erasure: Erasure | SeriesDeletion = (
        msgspec.convert(job.summary, SeriesDeletion)
        if "deleted_series" in job.summary
        else msgspec.convert(job.summary, Erasure)
    )
    _delete_reports(erasure)
    # What a restore set aside of a damaged database cannot be read either.
    rewritten, unreadable = 0, sorted(path.name for path in settings.DATA_DIR.glob("damaged-*"))
    # A backup that was begun before the erasure still has the names, so wait for it.
    with writing_backups():
        remove_partial_backups()
        backups = [backup.path for backup in list_backups()]
        for done, path in enumerate(backups):
            yield 90 * done // len(backups)
            try:
                rewritten += rewrite_backup(path, erasure.edits)
            except InvalidError:
                unreadable.append(path.name)
        clear_free_pages()
    job.summary = {"rewritten": rewritten, "unreadable": unreadable}


def retry_erasures() -> None:
    """Unlike other jobs, a failed one cannot be asked for again: its event may be gone."""
    now = timezone.now()
    failed = Job.objects.filter(kind=JobKind.ERASURE, state=JobState.FAILED)
    due = failed.exclude(heard_at__range=(now - RETRY_AFTER, now + RETRY_AFTER))
    # Even an update that finds nothing takes SQLite's write lock.
    if due.exists():
        due.update(state=JobState.WAITING, run=0, heard_at=now)


def _delete_reports(erasure: Erasure | SeriesDeletion) -> None:
    with suppress(FileNotFoundError):
        _folders, files = default_storage.listdir("jobs")
        for name in files:
            if name.startswith(tuple(map(str, erasure.jobs))):
                default_storage.delete(f"jobs/{name}")

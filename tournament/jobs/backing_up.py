"""The job that makes a backup every few minutes."""

import time
from collections.abc import Iterator
from datetime import timedelta
from uuid import NAMESPACE_OID, uuid5
from zlib import crc32

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.models import AuthToken

from tournament.files.backups.folder import next_path, thin_out, writing_backups
from tournament.files.backups.saving import save_in_steps
from tournament.models import Event, Job, JobKind, JobState, Series

EVERY = timedelta(minutes=5)
_AFTER_A_FAILURE = timedelta(seconds=30)
_OVER = [JobState.DONE, JobState.FAILED]
# On a laptop the backup shares the interpreter with the referees' requests, so it mostly rests.
_REST_FOR_EACH_SECOND = 9
_LONGEST_REST_SECONDS = 0.1
_REPORT_EVERY_SECONDS = 5


def schedule_backup() -> None:
    """Add a job, if the last one is some minutes old and something has changed since."""
    now = timezone.now()
    backups = Job.objects.filter(kind=JobKind.BACKUP)
    last = backups.last()
    pause = _AFTER_A_FAILURE if last and last.state == JobState.FAILED else EVERY
    if last and (not last.is_over or abs(now - last.created_at) < pause):
        return
    tally = _tally()
    if not tally["revisions"] or (last and last.state == JobState.DONE and last.summary == tally):
        return
    # Two servers that sweep together come to the same id, and so to one job.
    pk = uuid5(NAMESPACE_OID, f"backup after {last and last.pk}")
    details = {"title": _("Automatic backup"), "language": settings.LANGUAGE_CODE}
    backups.get_or_create(pk=pk, kind=JobKind.BACKUP, defaults={**details, "summary": tally})
    if last:
        # The last one stays, so that a warning stands until a backup has really been made.
        backups.filter(state__in=_OVER).exclude(pk__in=[pk, last.pk]).delete()


def failed_backup() -> Job | None:
    """The latest one to have ended, if it failed."""
    last = Job.objects.filter(kind=JobKind.BACKUP, state__in=_OVER).last()
    return last if last and last.state == JobState.FAILED else None


def _tally() -> dict[str, int]:
    """Every change to an event or a series raises its revision. Sign-ins have to be compared."""
    accounts = User.objects.order_by("pk").values_list("password", "is_active", "is_superuser")
    tokens = AuthToken.objects.order_by("pk").values_list("pk")
    return {
        "revisions": sum(
            model._default_manager.aggregate(all=Sum("revision", default=0))["all"]
            for model in (Event, Series)
        ),
        "accounts": crc32(repr(list(accounts)).encode()),
        "tokens": crc32(repr(list(tokens)).encode()),
    }


def back_up(job: Job) -> Iterator[int]:
    """The job's work. The file is not its report, because a backup outlives its job."""
    with writing_backups():
        path = next_path("automatic")
        reported = woke = time.monotonic()
        for percent in save_in_steps(path):
            if not settings.REDIS_URL:
                worked = time.monotonic() - woke
                time.sleep(min(_REST_FOR_EACH_SECOND * worked, _LONGEST_REST_SECONDS))
            if time.monotonic() - reported > _REPORT_EVERY_SECONDS:
                yield percent
                reported = time.monotonic()
            woke = time.monotonic()
        thin_out("automatic", newest=path)

"""A few records are judged on the spot. More become a job."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from django.core.files import File
from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.judging import judge
from games.records.schema import MAX_RECORD_BYTES
from games.records.splitting import split_records
from games.records.verdicts import Verdict
from scoring.refusals import ForbiddenError, InvalidError
from tournament.access import Actor
from tournament.jobs.dispatch import dispatch
from tournament.models import Job, JobKind

MOST_ON_THE_SPOT = 50


class Judged(NamedTuple):
    line: int | None
    text: bytes
    verdict: Verdict


def judge_batch(file: File[Any], *, title: str, by: Actor) -> list[Judged] | Job:
    outcome = judge_or_upload(file, title=title, by=by)
    return start(outcome) if isinstance(outcome, Job) else outcome


def start(job: Job) -> Job:
    job.save()
    transaction.on_commit(partial(dispatch, job.pk))
    return job


def judge_or_upload(file: File[Any], *, title: str, by: Actor) -> list[Judged] | Job:
    """The slow part, which stores no row. A job has yet to be started."""
    if file.size <= MAX_RECORD_BYTES:
        records = list(islice(split_records(file), MOST_ON_THE_SPOT + 1))
        if not records:
            raise InvalidError(_("There is no record in this."))
        if len(records) <= MOST_ON_THE_SPOT:
            return [Judged(line, text, judge(text, line=line)) for line, text in records]
    if by.user is None:
        raise ForbiddenError(
            _("Sign in to judge more than %(count)s records, or 1 MB, at once.")
            % {"count": MOST_ON_THE_SPOT}
        )
    job = Job(kind=JobKind.JUDGE_RECORDS, owner=by.user, title=title[:255], language=get_language())
    job.upload.save(f"jobs/{job.pk}-upload", file, save=False)
    return job

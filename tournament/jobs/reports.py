"""The file that a job leaves for its owner."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.core.files import File

from tournament.models import Job, JobState


@contextmanager
def writing_report(job: Job) -> Iterator[IO[bytes]]:
    """It is kept only if the block runs to its end."""
    with tempfile.TemporaryFile() as report:
        yield report
        job.report.save(f"jobs/{job.pk}-report", File(report), save=False)


def has_report(job: Job) -> bool:
    """A database can be moved to another computer without the files of its jobs."""
    name = job.report.name
    return job.state == JobState.DONE and bool(name and job.report.storage.exists(name))

"""The file that a job leaves for its owner."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.files import File
from django.http import FileResponse, Http404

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


def report_response(job: Job | None, *, filename: str, content_type: str) -> FileResponse:
    if job is None or not has_report(job):
        raise Http404
    # Opened by its path, a file is sent by granian itself, and never held in memory.
    return FileResponse(
        Path(job.report.path).open("rb"),
        as_attachment=True,
        filename=filename,
        content_type=content_type,
        headers={"Cache-Control": "no-store"},
    )

"""The job that builds a results pack."""

from collections.abc import Iterator

from tournament.files.pack import read_moment, write_pack
from tournament.jobs.reports import writing_report
from tournament.models import Job


def build_pack(job: Job) -> Iterator[int]:
    assert job.event_id is not None, "a pack is of an event"
    moment = read_moment(job.event_id)
    yield 10
    with writing_report(job) as report:
        yield from write_pack(moment, report)
    job.summary = {"revision": moment.event.revision}

"""The job that judges a large upload of records."""

import time
from collections import Counter
from collections.abc import Iterator

import msgspec

from games.judging import judge
from games.records.splitting import split_records
from tournament.jobs.reports import writing_report
from tournament.models import Job

# The job's page shows this many illegal or invalid records. The report has every verdict.
PROBLEMS_SHOWN = 20
_REPORT_EVERY_SECONDS = 0.5


def judge_upload(job: Job) -> Iterator[int]:
    statuses: Counter[str] = Counter()
    problems: list[dict[str, str | int | None]] = []
    reported = time.monotonic()
    with job.upload.open("rb") as upload, writing_report(job) as report:
        for line, text in split_records(upload):
            verdict = judge(text, line=line)
            report.write(msgspec.json.encode(verdict) + b"\n")
            statuses[verdict.status] += 1
            if verdict.error and len(problems) < PROBLEMS_SHOWN:
                problems.append(
                    {"line": line, "headline": verdict.headline, "detail": next(verdict.details())}
                    | ({"record": text.decode()} if verdict.status == "illegal" else {})
                )
            # On a laptop this thread shares the interpreter with the referees' requests.
            time.sleep(0)
            if time.monotonic() - reported > _REPORT_EVERY_SECONDS:
                reported = time.monotonic()
                yield 100 * upload.tell() // job.upload.size
    job.summary = {"statuses": statuses, "problems": problems}

"""What is done every few seconds, by Celery's beat or by a thread of `serve`."""

from collections.abc import Callable

from tournament.jobs.backing_up import schedule_backup
from tournament.jobs.erasing import retry_erasures
from tournament.jobs.running import due_jobs, forget_old_jobs
from tournament.models import PracticeTable
from tournament.models.receipts import forget_old_receipts


def sweep(start: Callable[[str], object]) -> None:
    """Start the jobs that wait, whose message was lost, or whose worker died."""
    schedule_backup()
    retry_erasures()
    for job_id in list(due_jobs().values_list("pk", flat=True)):
        start(str(job_id))
    forget_old_jobs()
    forget_old_receipts()
    PracticeTable.objects.forget_old()

"""Gets a stored job started, without the request waiting for anything."""

import logging
import threading
from uuid import UUID

from django.conf import settings
from django.db import close_old_connections

from tournament.config.storage import storage_trouble
from tournament.jobs.running import run_job
from tournament.jobs.sweeping import sweep

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 10
_THREAD = "jobs"
_wake = threading.Event()


def dispatch(job_id: UUID) -> None:
    if settings.REDIS_URL:
        threading.Thread(target=_send_to_celery, args=[job_id], daemon=True).start()
    else:
        _wake.set()


def _send_to_celery(job_id: UUID) -> None:
    # Imported here, because a laptop has no use for Celery's memory.
    from tournament.jobs.tasks import run_job_task

    try:
        run_job_task.delay(str(job_id))
    except Exception as error:
        logger.error("Job %s waits for the next sweep: %s", job_id, type(error).__name__)


def start_working() -> None:
    threading.Thread(target=_work_forever, name=_THREAD, daemon=True).start()


def works_in_this_process() -> bool:
    return any(thread.name == _THREAD for thread in threading.enumerate())


def _work_forever() -> None:
    """What Celery's worker and beat do, for a thread of `serve`."""
    while True:
        _wake.clear()
        try:
            close_old_connections()
            sweep(run_job)
        except Exception as error:
            why = storage_trouble(error) or ""
            logger.error("Background work will be tried again. %s", why, exc_info=not why)
        _wake.wait(SWEEP_SECONDS)

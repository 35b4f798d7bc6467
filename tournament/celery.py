"""What `celery -A tournament` loads, for a worker and for beat."""

import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from tournament.jobs.tasks import app, note_beat, note_heartbeat, run_job_task, sweep_jobs_task

__all__ = ["app", "note_beat", "note_heartbeat", "run_job_task", "sweep_jobs_task"]


try:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured("Celery needs REDIS_URL. Without it, `serve` runs the jobs.")
except ImproperlyConfigured as error:
    sys.exit(f"daidee: {error}")

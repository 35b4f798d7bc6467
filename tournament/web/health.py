"""`/healthz` and `/readyz`: whether the server answers, and which of its parts work."""

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.config.storage import lasting_trouble, note_trouble
from tournament.jobs.backing_up import failed_backup
from tournament.jobs.dispatch import works_in_this_process
from tournament.jobs.liveness import Service
from tournament.models import Event


@never_cache
@require_safe
def readyz(request: HttpRequest) -> JsonResponse:
    parts = _database_and_backups() | {"storage": not lasting_trouble()} | _cache_and_jobs()
    status = "ok" if all(parts.values()) else "degraded" if parts["database"] else "down"
    report = {"status": status} | {part: "ok" if up else "down" for part, up in parts.items()}
    # A proxy drops a copy that answers 503, and losing Redis must not drop them all.
    return JsonResponse(report, status=200 if parts["database"] else 503)


def _database_and_backups() -> dict[str, bool]:
    try:
        Event.objects.exists()
        return {"database": True, "backups": not failed_backup()}
    except DatabaseError as error:
        note_trouble(error)
        return {"database": False, "backups": False}


def _cache_and_jobs() -> dict[str, bool]:
    if not settings.REDIS_URL:
        return {"cache": True, "worker": works_in_this_process(), "beat": works_in_this_process()}
    return {
        "cache": cache.answers(),  # type: ignore[attr-defined]
        "worker": Service.WORKER.is_alive(),
        "beat": Service.BEAT.is_alive(),
    }


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")

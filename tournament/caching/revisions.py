"""Answers that are built once for each revision of an event, and so are never stale."""

from collections.abc import Callable
from threading import Lock, RLock
from typing import TYPE_CHECKING, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from tournament import __version__
from tournament.config.fingerprint import FINGERPRINT
from tournament.models import Event

if TYPE_CHECKING:
    from tournament.caching.shared_cache import SharedCache

KEPT_SECONDS = 3600
# After a hand, the whole hall asks at once. One thread builds, and the others wait for its page.
# A lock for each key: were they shared, a pad could wait for somebody's spreadsheet.
_build_locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
_finding_a_lock = Lock()

Built = TypeVar("Built")


class SharedResponse(HttpResponse):
    """The same for whoever may see `event`. `ResponseCache` keeps it, and turns it into a 304."""

    event: Event


def cached_response(
    request: HttpRequest, event: Event, name: str, build: Callable[[], bytes], *, content_type: str
) -> HttpResponse:
    """`build` must use nothing of the request: whoever may see the event gets the same bytes."""
    content = once_per_revision(event, name, build)
    response = SharedResponse(content, content_type=content_type)
    response.event = event
    response["ETag"] = f'"{_version(event)}"'
    response["Cache-Control"] = "no-cache" if event.public else "no-cache, private"
    return response


def once_per_revision(event: Event, name: str, build: Callable[[], Built]) -> Built:
    """What `build` returns, kept under `name` until the event changes."""
    version = _version(event)
    # One entry for all revisions, so that the cache does not fill up with old boards.
    key = f"{name}:{event.pk}:{get_language()}"
    with _finding_a_lock:
        build_lock = _build_locks.setdefault(key, RLock())
    with build_lock:
        entry: tuple[str, Built] | None = cache.get(key)
        if entry is None or entry[0] != version:
            entry = version, build()
            cache.set(key, entry, KEPT_SECONDS)
    return entry[1]


def forget_event(event_id: int) -> None:
    """Take an event's answers out of Redis, which may write them to its disk.

    Those in a process's memory are never served again, and go as others take their place.
    """
    if settings.REDIS_URL:
        shared = cast("SharedCache", cache)
        shared.delete_matching(f"*:{event_id}:*")
        shared.delete_matching("heartbeats:*")


def _version(event: Event) -> str:
    # A database restored from a copy counts through the same revisions again, at other times.
    stamp = int(event.revised_at.timestamp() * 1_000_000)
    return f"{event.revision}-{stamp:x}-{get_language()}-{__version__}-{FINGERPRINT}"

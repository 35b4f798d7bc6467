"""Public pages kept whole in each process, headers and all.

A full hall asks a thousand times a second, which is about all that Django's handler can carry.
To answer from here costs one question to the database.
"""

import gzip
import re
from threading import RLock

from cachetools import LRUCache
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers

from tournament.caching.revisions import SharedResponse
from tournament.config.languages import language_of
from tournament.config.storage import unless_in_trouble

MOST_BYTES = 16 * 1024 * 1024
# About what Python needs for an entry's objects and headers.
_ENTRY_BYTES = 2000
# Every route of the API reads these, if only to refuse them.
_API_OPTIONS = ("format", "preview")
_BODY_HEADERS = {"Content-Encoding", "Content-Length", "Content-Type"}
# A weight of zero means "not this one".
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_IS_CURRENT = (
    "SELECT 1 FROM tournament_event WHERE id = %s AND revision = %s AND revised_at = %s AND public"
)

Key = tuple[str, ...]


class CachedResponse:
    """One page, plain and gzipped, and the revision that it shows."""

    def __init__(self, response: SharedResponse) -> None:
        event = response.event
        revised_at = connection.ops.adapt_datetimefield_value(event.revised_at)
        self._revision = (event.pk, event.revision, revised_at)
        patch_vary_headers(response, ["Accept-Encoding", "Cookie"])
        self.etag = response["ETag"]
        self.content, self.headers = response.content, dict(response.headers)
        # A board is a sixth of the size like this, and the wifi is the narrowest part.
        self.zipped = gzip.compress(self.content, compresslevel=5)
        self.zipped_headers = self.headers | {
            "Content-Encoding": "gzip",
            "Content-Length": str(len(self.zipped)),
            "ETag": f"W/{self.etag}",
        }
        self.size = len(self.content) + len(self.zipped) + _ENTRY_BYTES

    def is_current(self) -> bool:
        return unless_in_trouble(self._find_revision) is not None

    def _find_revision(self) -> object:
        with connection.cursor() as cursor:
            cursor.execute(_IS_CURRENT, self._revision)
            return cursor.fetchone()

    def answer(self, request: HttpRequest) -> HttpResponse:
        takes_gzip = _TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        headers = self.zipped_headers if takes_gzip else self.headers
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            unchanged = {name: headers[name] for name in headers if name not in _BODY_HEADERS}
            return HttpResponseNotModified(headers=unchanged)
        return HttpResponse(self.zipped if takes_gzip else self.content, headers=headers)


class ResponseCache(LRUCache[Key, CachedResponse]):
    """Bounded in bytes, dropping what was least recently asked for. Any thread may use it."""

    def __init__(self) -> None:
        super().__init__(MOST_BYTES, lambda cached: cached.size)
        self._lock = RLock()

    @property
    def size(self) -> float:
        return self.currsize

    def keep(self, key: Key, response: SharedResponse) -> CachedResponse:
        cached = CachedResponse(response)
        cached.size += sum(map(len, key))
        with self._lock:
            self.discard(key)
            if cached.size <= self.maxsize:
                self[key] = cached
        return cached

    def find(self, key: Key) -> CachedResponse | None:
        with self._lock:
            return self.get(key)

    def discard(self, key: Key) -> None:
        with self._lock:
            self.pop(key, None)


response_cache = ResponseCache()


def key_of(request: HttpRequest) -> Key | None:
    """All of a request that can change a shared page, or None if it is never answered from here.

    Most of the query string is left out, so that `?x=1`, `?x=2` and so on are one page.
    """
    sent = request.META
    is_api = request.path.startswith("/api/")
    # The API checks every token, and a NUL is refused wherever it is.
    is_checked = (is_api and "HTTP_AUTHORIZATION" in sent) or "%00" in sent.get("QUERY_STRING", "")
    if request.method != "GET" or is_checked:
        return None
    options = [f"{name}={request.GET[name]}" for name in _API_OPTIONS if name in request.GET]
    # The scheme and the host were checked when their answer was kept.
    where = (str(request.scheme), sent.get("HTTP_HOST", ""), request.path)
    return (*where, language_of(request), *(options if is_api else ()))

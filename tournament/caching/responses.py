"""Public pages kept whole in each process, headers and all.

A full hall asks a thousand times a second, which is about all that the usual way can carry. To
answer from here costs one question to the database.
"""

import gzip
import re

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers

from tournament.caching.revisions import SharedResponse
from tournament.config.languages import language_of

MOST_BYTES = 16 * 1024 * 1024
_OF_THE_BODY = {"Content-Encoding", "Content-Length", "Content-Type"}
# A weight of zero means "not this one".
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_IS_CURRENT = (
    "SELECT 1 FROM tournament_event WHERE id = %s AND revision = %s AND revised_at = %s AND public"
)

Key = tuple[str, ...]


class CachedResponse:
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

    def is_current(self) -> bool:
        try:
            with connection.cursor() as cursor:
                cursor.execute(_IS_CURRENT, self._revision)
                return cursor.fetchone() is not None
        except DatabaseError:
            connection.close()
            # The usual way will meet the same trouble, and has the words for it.
            return False

    def answer(self, request: HttpRequest) -> HttpResponse:
        takes_gzip = _TAKES_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", ""))
        headers = self.zipped_headers if takes_gzip else self.headers
        if self.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
            unchanged = {name: headers[name] for name in headers if name not in _OF_THE_BODY}
            return HttpResponseNotModified(headers=unchanged)
        return HttpResponse(self.zipped if takes_gzip else self.content, headers=headers)


class ResponseCache(dict[Key, CachedResponse]):
    """Emptied when it is full. What is still wanted is back after one request."""

    size = 0

    def keep(self, key: Key, response: SharedResponse) -> CachedResponse:
        kept = CachedResponse(response)
        self.size += len(kept.content) + len(kept.zipped) + sum(map(len, key)) + 2000
        if self.size > MOST_BYTES:
            self.clear()
            self.size = 0
        self[key] = kept
        return kept


response_cache = ResponseCache()


def key_of(request: HttpRequest) -> Key | None:
    """None for a request that is never answered from here. The API checks every token."""
    sent = request.META
    if request.method != "GET" or (
        "HTTP_AUTHORIZATION" in sent and request.path.startswith("/api/")
    ):
        return None
    # The scheme and the host were checked when their answer was kept.
    where = (
        str(request.scheme),
        sent.get("HTTP_HOST", ""),
        request.path,
        sent.get("QUERY_STRING", ""),
    )
    return (*where, language_of(request))

"""Answers the hall's polls on the event loop, which leaves the threads to the referees."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from tournament.caching.responses import CachedResponse, Key, key_of, response_cache
from tournament.server.lanes import LaneFullError


class Polls:
    """Screens that wait for a page together share one question to the database, and one rebuild.

    The question is put only after they have all arrived, so none of them gets a stale page.
    `rebuild` passes a request to Django, and returns the ETag of the reply.
    """

    def __init__(
        self, rebuild: Callable[[WSGIEnvironment], Awaitable[object]], most_waiting: int = 4096
    ) -> None:
        self._rebuild = rebuild
        self._thread = ThreadPoolExecutor(1, "polls")
        self._room = asyncio.Semaphore(most_waiting)
        self._turns: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._waiting: dict[Key, asyncio.Task[CachedResponse | None]] = {}

    async def answer(self, request: WSGIRequest, environ: WSGIEnvironment) -> HttpResponse | None:
        """None for what is not a public page that has been asked for before."""
        key = key_of(request)
        if key is None or key not in response_cache:
            return None
        if self._room.locked():
            raise LaneFullError
        async with self._room:
            if key not in self._waiting:
                self._waiting[key] = asyncio.create_task(self._fresh_page(key, environ))
            cached = await asyncio.shield(self._waiting[key])
        return cached.answer(request) if cached else None

    async def _fresh_page(self, key: Key, environ: WSGIEnvironment) -> CachedResponse | None:
        async with self._turns.setdefault(key, asyncio.Lock()):
            del self._waiting[key]
            cached = response_cache.find(key)
            if await self._is_current(cached):
                return cached
            etag = await self._rebuild(dict(environ))
            if (rebuilt := response_cache.find(key)) is cached:
                # It has been made private, or the database is down.
                response_cache.discard(key)
                return None
            # What was built after they arrived is new enough, even if a hand has come in since.
            is_ours = rebuilt is not None and rebuilt.etag == etag
            return rebuilt if is_ours or await self._is_current(rebuilt) else None

    async def _is_current(self, cached: CachedResponse | None) -> bool:
        if cached is None:
            return False
        return await asyncio.wrap_future(self._thread.submit(cached.is_current))

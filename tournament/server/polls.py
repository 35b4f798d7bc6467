"""Answers the hall's polls on the event loop, which leaves the threads to the referees."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponse

from tournament.caching.responses import CachedResponse, Key, key_of, response_cache


class Polls:
    """Screens that wait for a page together share one question to the database, and one rebuild.

    The question is put only after they have all arrived, so none of them gets a stale page.
    """

    def __init__(self, rebuild: Callable[[WSGIEnvironment], Awaitable[object]]) -> None:
        self._rebuild = rebuild
        self._thread = ThreadPoolExecutor(1, "polls")
        self._turns: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._waiting: dict[Key, asyncio.Task[CachedResponse | None]] = {}

    async def answer(self, request: WSGIRequest, environ: WSGIEnvironment) -> HttpResponse | None:
        """None for what is not a public page that has been asked for before."""
        key = key_of(request)
        if key is None or key not in response_cache:
            return None
        if key not in self._waiting:
            self._waiting[key] = asyncio.create_task(self._fresh_page(key, environ))
        kept = await asyncio.shield(self._waiting[key])
        return kept.answer(request) if kept else None

    async def _fresh_page(self, key: Key, environ: WSGIEnvironment) -> CachedResponse | None:
        async with self._turns.setdefault(key, asyncio.Lock()):
            del self._waiting[key]
            kept = response_cache.get(key)
            if await self._is_current(kept):
                return kept
            await self._rebuild(dict(environ))
            if (rebuilt := response_cache.get(key)) is kept:
                # It has been made private, or the database is down.
                response_cache.pop(key, None)
                return None
            return rebuilt if await self._is_current(rebuilt) else None

    async def _is_current(self, kept: CachedResponse | None) -> bool:
        return kept is not None and await asyncio.wrap_future(self._thread.submit(kept.is_current))

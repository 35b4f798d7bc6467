"""Holds a phone's `?after=STEP` on the event loop until there is news, so it takes no thread."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import Generic, TypeVar
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache
from django.core.handlers.wsgi import WSGIRequest

from tournament.server.lanes import LaneFullError
from tournament.server.steps import Steps
from tournament.web.pages.waiting import STEP, WATCH, Watch

WAIT_SECONDS = 25
_ASKER = ("PATH_INFO", "HTTP_HOST", "HTTP_AUTHORIZATION", "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE")

Reply = TypeVar("Reply")


def awaited_step(request: WSGIRequest) -> int | None:
    is_plain = request.method == "GET" and request.META.get("CONTENT_LENGTH", "0") == "0"
    is_alone = request.GET.keys() == {"after"}
    found = is_plain and is_alone and STEP.fullmatch(request.GET.get("after", ""))
    return int(found[0]) if found else None


class LongPolls(Generic[Reply]):
    """Django decides every reply, after the wait. `ask` passes a request to it.

    An asker that Django has let wait before goes straight to waiting, which halves its work.
    Spectators who send the same headers share one reply.
    """

    def __init__(
        self, ask: Callable[[WSGIEnvironment], Awaitable[Reply]], *, most_waiting: int
    ) -> None:
        self._ask, self._most_waiting = ask, most_waiting
        self.steps, self._is_closed = Steps(), False
        self._watches: LRUCache[bytes, Watch] = LRUCache(most_waiting)
        self._asking: dict[bytes, asyncio.Task[Reply]] = {}

    def close(self) -> None:
        """Answer everybody now, so that a server that is told to stop need not wait for them."""
        self._is_closed = True
        self.steps.wake_all()

    async def answer(self, environ: WSGIEnvironment, after: int) -> Reply:
        asker = sha256(ascii([environ.get(key) for key in _ASKER]).encode()).digest()
        until = time.monotonic() + WAIT_SECONDS
        while True:
            watch = self._watches.get(asker)
            if watch and watch.step <= after and not self._is_closed:
                if len(self.steps) >= self._most_waiting:
                    raise LaneFullError
                seconds = min(until, watch.until) - time.monotonic()
                await self.steps.rise(watch._replace(step=after), seconds)
            if asker not in self._asking:
                self._asking[asker] = asyncio.create_task(self._ask_for(asker, dict(environ)))
            reply = await asyncio.shield(self._asking[asker])
            watch = self._watches.get(asker)
            is_over = self._is_closed or time.monotonic() >= until
            if watch is None or watch.step > after or is_over:
                return reply

    async def _ask_for(self, asker: bytes, environ: WSGIEnvironment) -> Reply:
        try:
            return await self._ask(environ)
        finally:
            del self._asking[asker]
            self._watches.pop(asker, None)
            if WATCH in environ:
                self._watches[asker] = environ[WATCH]

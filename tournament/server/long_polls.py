"""Holds a phone's `?after=STEP` on the event loop until there is news, so it takes no thread."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from cachetools import LRUCache
from django.core.handlers.wsgi import WSGIRequest

from tournament.server.lanes import LaneFullError
from tournament.server.replies import Reply
from tournament.server.steps import Steps
from tournament.web.pages.waiting import STEP, WATCH, Watch

WAIT_SECONDS = 25
_ASKER = ("PATH_INFO", "HTTP_HOST", "HTTP_AUTHORIZATION", "HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE")
_OF_ONE_REPLY = ("Content-Length", "Set-Cookie")


class Admitted(NamedTuple):
    """What Django's last reply to an asker leaves for the next."""

    watch: Watch
    headers: list[tuple[str, str]]


def awaited_step(request: WSGIRequest) -> int | None:
    is_plain = request.method == "GET" and request.META.get("CONTENT_LENGTH", "0") == "0"
    is_alone = request.GET.keys() == {"after"}
    found = is_plain and is_alone and STEP.fullmatch(request.GET.get("after", ""))
    return int(found[0]) if found else None


class LongPolls:
    """Every reply is decided after the wait. `ask` passes a request to Django.

    An asker that Django has let wait before goes straight to waiting, and then to the watch's
    `redraw` if it has one. Spectators who send the same headers share one reply.
    """

    def __init__(
        self, ask: Callable[[WSGIEnvironment], Awaitable[Reply]], *, most_waiting: int
    ) -> None:
        self._ask, self._most_waiting = ask, most_waiting
        self.steps, self._is_closed = Steps(), False
        self._admitted: LRUCache[bytes, Admitted] = LRUCache(most_waiting)
        self._asking: dict[bytes, asyncio.Task[Reply]] = {}

    def close(self) -> None:
        """Answer everybody now, so that a server that is told to stop need not wait for them."""
        self._is_closed = True
        self.steps.wake_all()

    async def answer(self, environ: WSGIEnvironment, after: int) -> Reply:
        asker = sha256(ascii([environ.get(key) for key in _ASKER]).encode()).digest()
        until = time.monotonic() + WAIT_SECONDS
        while True:
            watch = self._watch_of(asker)
            if watch and watch.step <= after and not self._is_closed:
                if len(self.steps) >= self._most_waiting:
                    raise LaneFullError
                seconds = min(until, watch.until) - time.monotonic()
                await self.steps.rise(watch._replace(step=after), seconds)
            if asker not in self._asking:
                self._asking[asker] = asyncio.create_task(self._reply_for(asker, dict(environ)))
            reply = await asyncio.shield(self._asking[asker])
            watch = self._watch_of(asker)
            is_over = self._is_closed or time.monotonic() >= until
            if watch is None or watch.step > after or is_over:
                return reply

    def _watch_of(self, asker: bytes) -> Watch | None:
        return self._admitted[asker].watch if asker in self._admitted else None

    async def _reply_for(self, asker: bytes, environ: WSGIEnvironment) -> Reply:
        try:
            return await self._redrawn(asker) or await self._asked(asker, environ)
        finally:
            del self._asking[asker]

    async def _redrawn(self, asker: bytes) -> Reply | None:
        before = self._admitted.get(asker)
        redraw = before and before.watch.redraw
        if not (before and redraw and (drawn := await self.steps.read(redraw))):
            return None
        step, content = drawn
        self._admitted[asker] = before._replace(watch=before.watch._replace(step=step))
        return Reply(200, before.headers, content)

    async def _asked(self, asker: bytes, environ: WSGIEnvironment) -> Reply:
        try:
            reply = await self._ask(environ)
        finally:
            self._admitted.pop(asker, None)
        if WATCH in environ and reply.status == 200:
            headers = [each for each in reply.headers if each[0] not in _OF_ONE_REPLY]
            self._admitted[asker] = Admitted(environ[WATCH], headers)
        return reply

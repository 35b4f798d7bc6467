"""A request's body as it arrives, which over poor wifi may be slowly, or never."""

import asyncio
import io
import threading
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.core.exceptions import BadRequest
from granian.rsgi import HTTPProtocol, ProtocolClosed  # type: ignore[attr-defined]

from tournament.web.middleware.body_limit import IS_UNFINISHED

PATIENCE_SECONDS = 60


class ArrivingBody(io.RawIOBase):
    """The event loop can wait for all of it, or a thread can read it as a file.

    `turn` is a lock that the reading thread holds, and lets go of while it waits for the network.
    """

    def __init__(
        self, environ: WSGIEnvironment, protocol: HTTPProtocol, turn: "threading.Lock | None" = None
    ) -> None:
        self._turn = turn
        self.awaited = int(environ.get("CONTENT_LENGTH", 0))
        self._environ = environ
        self._pieces = aiter(protocol)
        self._arrived = bytearray()
        self._loop = asyncio.get_running_loop()

    async def wait_for_all(self) -> None:
        while self.awaited and await self._receive_a_piece():
            pass

    async def _receive_a_piece(self) -> bool:
        with suppress(StopAsyncIteration, TimeoutError, ProtocolClosed):
            piece = await asyncio.wait_for(anext(self._pieces), PATIENCE_SECONDS)
            self._arrived += piece
            self.awaited -= len(piece)
            return True
        # Django would take a part for the whole, and a form that is cut short can turn 13 into 1.
        self._environ[IS_UNFINISHED] = True
        return False

    def _block_for_a_piece(self) -> bool:
        if self._turn:
            self._turn.release()
        try:
            return asyncio.run_coroutine_threadsafe(self._receive_a_piece(), self._loop).result()
        finally:
            if self._turn:
                self._turn.acquire()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self.awaited and not self._arrived:
            if not self._block_for_a_piece():
                raise BadRequest("The body stopped arriving.")
        size = min(len(buffer), len(self._arrived))
        buffer[:size] = self._arrived[:size]
        del self._arrived[:size]
        return size

"""Stands between granian and Django, so that no thread ever waits for a phone's wifi.

Through granian's own WSGI interface, a body that stops arriving, or a download that stops being
taken, holds a thread for good. Here the event loop does the waiting, and a thread gets a request
only once it is whole.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]

from tournament.hosting.polls import Polls
from tournament.middleware.body_limit import BODY_TROUBLE, MOST_BYTES

PATIENCE_SECONDS = 60
IN_MEMORY_BYTES = 1024 * 1024

Headers = list[tuple[str, str]]
Reply = tuple[int, Headers, bytes]


class Gateway:
    """An application for RSGI, which is granian's own interface."""

    def __init__(self, django: WSGIHandler, *, threads: int) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, "request")
        self._polls = Polls(rebuild=self._ask_django)

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = _environ_of(scope)
        if response := await self._polls.answer(environ):
            protocol.response_bytes(response.status_code, list(response.items()), response.content)
            return
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            environ["wsgi.input"] = body
            if 0 < (length := int(environ.get("CONTENT_LENGTH", 0))) <= MOST_BYTES:
                try:
                    await _receive(protocol, body, length)
                except (OSError, EOFError) as trouble:
                    environ[BODY_TROUBLE] = trouble
            protocol.response_bytes(*await self._ask_django(environ))

    async def _ask_django(self, environ: WSGIEnvironment) -> Reply:
        return await asyncio.wrap_future(self._threads.submit(_call, self._django, environ))


def _call(django: WSGIHandler, environ: WSGIEnvironment) -> Reply:
    started: list[tuple[int, Headers]] = []

    def start_response(status: str, headers: Headers, *_error: object) -> Any:
        started.append((int(status[:3]), headers))

    with closing(django(environ, start_response)) as response:
        return *started[0], b"".join(response)


async def _receive(protocol: HTTPProtocol, body: IO[bytes], length: int) -> None:
    pieces = aiter(protocol)
    with suppress(StopAsyncIteration, TimeoutError, ProtocolClosed):
        while body.tell() < length:
            body.write(await asyncio.wait_for(anext(pieces), PATIENCE_SECONDS))
    # Django would take a part for the whole, and a form that is cut short can turn 13 into 1.
    if body.tell() < length:
        raise EOFError
    body.seek(0)


def _environ_of(scope: Scope) -> WSGIEnvironment:
    host, _colon, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        # WSGI passes bytes as Latin-1.
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "REMOTE_ADDR": scope.client.rpartition(":")[0],
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "wsgi.input": io.BytesIO(),
        "wsgi.url_scheme": scope.scheme,
    }
    for name, value in scope.headers.items():
        # X_Forwarded_For could otherwise pass for the proxy's X-Forwarded-For.
        if "_" not in name:
            key = f"HTTP_{name.upper().replace('-', '_')}"
            separator = "; " if name == "cookie" else ","
            environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    for key in ("CONTENT_LENGTH", "CONTENT_TYPE"):
        if f"HTTP_{key}" in environ:
            environ[key] = environ.pop(f"HTTP_{key}").partition(",")[0]
    return environ

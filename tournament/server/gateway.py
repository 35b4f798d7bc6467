"""Stands between granian and Django, so that a phone's poor wifi holds up nobody else.

Through granian's own WSGI interface, a body that stops arriving, or a download that stops being
taken, holds a thread for good. Here the event loop does that waiting.
"""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connections
from granian.rsgi import HTTPProtocol, Scope  # type: ignore[attr-defined]

from tournament.server.bodies import ArrivingBody
from tournament.server.polls import Polls

# A longer body is an upload. Django reads it as it comes, so that it can refuse it early.
WHOLE_BYTES = 1024 * 1024
UPLOAD_THREADS = 4


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    content: bytes | Path


MALFORMED = Reply(400, [("Content-Type", "text/plain")], b"This request is malformed.\n")
BUSY = Reply(503, [("Content-Type", "text/plain"), ("Retry-After", "5")], b"Daidee is busy.\n")


class Gateway:
    """An application for RSGI, which is granian's own interface."""

    def __init__(self, django: WSGIHandler, *, threads: int, most_waiting: int) -> None:
        self._django = django
        self._threads = ThreadPoolExecutor(threads, "request")
        self._upload_threads = ThreadPoolExecutor(UPLOAD_THREADS, "upload")
        self._polls = Polls(rebuild=self._ask_django)
        # While the database stalls, screens give up and ask again, and their requests stay here.
        self._room = asyncio.Semaphore(most_waiting)

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        if self._room.locked():
            status, headers, content = BUSY
        else:
            async with self._room:
                status, headers, content = await self._reply_to(_environ_of(scope), protocol)
        if isinstance(content, Path):
            protocol.response_file(status, headers, str(content))
        else:
            protocol.response_bytes(status, headers, content)

    async def _reply_to(self, environ: WSGIEnvironment, protocol: HTTPProtocol) -> Reply:
        request = _readable_request(environ)
        if request is None:
            return MALFORMED
        if response := await self._polls.answer(request, environ):
            return Reply(response.status_code, list(response.items()), response.content)
        if "CONTENT_LENGTH" in environ:
            body = ArrivingBody(environ, protocol)
            environ["wsgi.input"] = io.BufferedReader(body)
            if body.awaited > WHOLE_BYTES:
                return await asyncio.wrap_future(self._upload_threads.submit(self._upload, environ))
            await body.wait_for_all()
        return await self._ask_django(environ)

    async def _ask_django(self, environ: WSGIEnvironment) -> Reply:
        return await asyncio.wrap_future(self._threads.submit(self._call, environ))

    def _upload(self, environ: WSGIEnvironment) -> Reply:
        try:
            return self._call(environ)
        finally:
            connections.close_all()

    def _call(self, environ: WSGIEnvironment) -> Reply:
        headers: list[tuple[str, str]] = []

        def start_response(_status: str, given: list[tuple[str, str]], *_error: object) -> Any:
            headers.extend(given)

        with closing(self._django(environ, start_response)) as response:
            file = getattr(response, "file_to_stream", None)
            if response.status_code == 200 and isinstance(file, io.BufferedReader):
                return Reply(200, headers, Path(file.name))
            return Reply(response.status_code, headers, b"".join(response))


def _readable_request(environ: WSGIEnvironment) -> WSGIRequest | None:
    """Django fails on some values of `Content-Type` before it can answer for itself."""
    try:
        # A copy, because a request rewrites the environ that it is given.
        request = WSGIRequest(dict(environ))
        b"?".decode(request.encoding or "utf-8", "replace")
        len(request.GET)
    except (LookupError, ValueError, SuspiciousOperation):
        return None
    return request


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
    # Granian lists a header whose value is not ASCII, but does not hand the value over.
    if "HTTP_COOKIE" not in environ and "cookie" in scope.headers:
        environ["DAIDEE_COOKIES_UNREADABLE"] = True
    if "HTTP_CONTENT_TYPE" in environ:
        environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE")
    if "HTTP_CONTENT_LENGTH" in environ:
        # Granian lets it be repeated, if every copy is the same.
        environ["CONTENT_LENGTH"] = environ.pop("HTTP_CONTENT_LENGTH").partition(",")[0]
    return environ

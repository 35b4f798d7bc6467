"""Stands between granian and Django, so that a phone's poor wifi holds up nobody else.

Through granian's own WSGI interface, a body that stops arriving, or a download that stops being
taken, holds a thread for good. Here the event loop does that waiting, and then gives the request
to the threads of its lane.
"""

import io
import json
import threading
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIEnvironment

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _
from granian.rsgi import HTTPProtocol, Scope  # type: ignore[attr-defined]

from tournament.config.languages import language_of
from tournament.server.bodies import ArrivingBody
from tournament.server.lanes import WHOLE_BYTES as WHOLE_BYTES
from tournament.server.lanes import Lane, LaneFullError, Work, is_practice, work_of
from tournament.server.long_polls import LongPolls, awaited_step
from tournament.server.polls import Polls
from tournament.server.replies import Reply as Reply
from tournament.web.pages.signing_in.addresses import client_address

EVENT_PAGES = "/e/"
UPLOAD_THREADS = 4
# From one address, in each of the slow lanes. A whole hall may share an address.
MOST_SLOW_EACH = 64
# Requests in its lane, and as many phones that wait for news.
MOST_PRACTISING = 512

MALFORMED = Reply(400, [("Content-Type", "text/plain")], b"This request is malformed.\n")
BUSY = Reply(503, [("Content-Type", "text/plain"), ("Retry-After", "5")], b"Daidee is busy.\n")


class Gateway:
    """An application for RSGI, which is granian's own interface."""

    def __init__(self, django: WSGIHandler, *, threads: int, most_waiting: int) -> None:
        self._django = django
        # While the database stalls, screens give up and ask again, and their requests stay here.
        quick = partial(
            Lane, most_waiting=most_waiting, most_each=most_waiting, stays_connected=True
        )
        slow = partial(
            Lane, most_waiting=most_waiting, most_each=MOST_SLOW_EACH, stays_connected=False
        )
        # SQLite lets one write at a time, and a second thread would sleep long past its turn.
        writers = 1 if connection.vendor == "sqlite" else threads
        self._lanes = {
            Work.TABLE_WRITE: quick("table-write", threads=writers),
            Work.TABLE_READ: quick("table-read", threads=1),
            Work.PAGE: quick("page", threads=threads),
            Work.PASSWORD: slow("password", threads=1),
            Work.SLOW: slow("slow", threads=1),
            Work.UPLOAD: slow("upload", threads=UPLOAD_THREADS),
        }
        self._lanes[Work.PRACTICE] = Lane(
            "practice",
            threads=1,
            most_waiting=MOST_PRACTISING,
            most_each=MOST_PRACTISING // 2,
            stays_connected=True,
            gives_way_to=[self._lanes[Work.TABLE_READ], self._lanes[Work.TABLE_WRITE]],
        )
        # Uploads wait for the network side by side, but only one of them computes at a time.
        self._upload_turn = threading.Lock()
        self._polls = Polls(rebuild=self._rebuild, most_waiting=most_waiting)
        # Half of the connections, so that those who wait can never shut a referee out.
        self._long_polls = LongPolls(self._ask, most_waiting=most_waiting // 2)
        self._practice_polls = LongPolls(self._ask, most_waiting=MOST_PRACTISING)

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        if scope.method == "GET" and scope.path.startswith(EVENT_PAGES):
            # A hand that has the interpreter to itself is stored in under half the time.
            await self._lanes[Work.TABLE_WRITE].has_had_its_start.wait()
        status, headers, content = await self._reply_to(_environ_of(scope), protocol)
        if isinstance(content, Path):
            protocol.response_file(status, headers, str(content))
        else:
            protocol.response_bytes(status, headers, content)

    def stop_waiting(self) -> None:
        self._long_polls.close()
        self._practice_polls.close()

    async def _reply_to(self, environ: WSGIEnvironment, protocol: HTTPProtocol) -> Reply:
        request = _readable_request(environ)
        if request is None:
            return MALFORMED
        long_polls = self._practice_polls if is_practice(request) else self._long_polls
        try:
            if response := await self._polls.answer(request, environ):
                return Reply(response.status_code, list(response.items()), response.content)
            if (step := awaited_step(request)) is not None:
                return await long_polls.answer(environ, step)
            reply = await self._through_its_lane(request, environ, protocol)
            if request.method != "GET":
                long_polls.steps.look_now()
            return reply
        except LaneFullError:
            return _busy(request)

    async def _through_its_lane(
        self, request: WSGIRequest, environ: WSGIEnvironment, protocol: HTTPProtocol
    ) -> Reply:
        work, address = work_of(request), client_address(request)
        lane = self._lanes[work]
        with lane.place_for(address):
            if "CONTENT_LENGTH" in environ:
                turn = self._upload_turn if work is Work.UPLOAD else None
                body = ArrivingBody(environ, protocol, turn)
                environ["wsgi.input"] = io.BufferedReader(body)
                if turn:
                    return await lane.run(address, partial(self._upload, environ))
                await body.wait_for_all()
            return await lane.run(address, partial(self._call, environ))

    async def _ask(self, environ: WSGIEnvironment) -> Reply:
        """For a request with no body."""
        request = WSGIRequest(dict(environ))
        address, lane = client_address(request), self._lanes[work_of(request)]
        with lane.place_for(address):
            return await lane.run(address, partial(self._call, environ))

    async def _rebuild(self, environ: WSGIEnvironment) -> str:
        """Have a page built for all who wait for it, so under no address, and return its ETag."""
        environ.pop("CONTENT_LENGTH", None)
        lane = self._lanes[work_of(WSGIRequest(dict(environ)))]
        reply = await lane.run("", partial(self._call, environ))
        return dict(reply.headers).get("ETag", "").removeprefix("W/")

    def _upload(self, environ: WSGIEnvironment) -> Reply:
        with self._upload_turn:
            return self._call(environ)

    def _call(self, environ: WSGIEnvironment) -> Reply:
        headers: list[tuple[str, str]] = []

        def start_response(_status: str, given: list[tuple[str, str]], *_error: object) -> Any:
            headers.extend(given)

        with closing(self._django(environ, start_response)) as response:
            file = getattr(response, "file_to_stream", None)
            if response.status_code == 200 and isinstance(file, io.BufferedReader):
                return Reply(200, headers, Path(file.name))
            return Reply(response.status_code, headers, b"".join(response))


def _busy(request: WSGIRequest) -> Reply:
    """`BUSY` in the asker's language. A template would be too much work for the event loop."""
    with translation.override(language_of(request)):
        detail = _("Daidee is busy, and nothing was stored. Try again in a few seconds.")
    is_api = request.path.startswith("/api/")
    kind = "application/json" if is_api else "text/plain; charset=utf-8"
    headers = dict(BUSY.headers) | {"Content-Type": kind, "Cache-Control": "no-store"}
    content = json.dumps({"detail": detail}) if is_api else detail
    return Reply(BUSY.status, list(headers.items()), content.encode())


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

"""Which threads answer a request. Each lane has its own, so no lane's queue holds up another."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import connections
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve

# More than any form or record that a table sends. Merely to parse a longer body is slow work.
SMALL_BYTES = 64 * 1024
# A longer body is an upload. Django reads it as it comes, so that it can refuse it early.
WHOLE_BYTES = 1024 * 1024

# What anybody can make the server work on for long, and an organiser's whole files and seatings.
SLOW_ROUTES = {
    "accounts:download_backup",
    "accounts:restore",
    "api:backup",
    "api:crest",
    "api:event_files",
    "api:file",
    "api:hand_replay",
    "api:proposal",
    "api:publication",
    "api:replays",
    "api:results_csv",
    "api:results_xlsx",
    "api:roster",
    "api:schema",
    "api:series_xlsx",
    "api:verdicts",
    "downloads:csv",
    "downloads:xlsx",
    "hall:replay",
    "judge:judge",
    "organiser:crest",
    "organiser:download",
    "organiser:links",
    "organiser:seating",
    "organiser:upload_event",
    "practice:replay",
    "rosters:upload",
    "series:xlsx",
}
# A POST to one of these hashes a password, which is slow by design.
PASSWORD_ROUTES = {"accounts:password", "accounts:sign_in", "admin:login"}
PRACTICE_PATHS = ("/practice/", "/api/v1/practice/")
# For each lane that is given way to. Without a limit, a busy table would stop everything else.
GIVE_WAY_SECONDS = 0.05

Result = TypeVar("Result")


class Work(Enum):
    TABLE_WRITE = auto()
    TABLE_READ = auto()
    PAGE = auto()
    PASSWORD = auto()
    SLOW = auto()
    UPLOAD = auto()
    PRACTICE = auto()


def work_of(request: HttpRequest) -> Work:
    """From the route, the method and the length alone: who is asking is not known yet."""
    length = int(request.META.get("CONTENT_LENGTH", 0))
    if length > SMALL_BYTES:
        return Work.UPLOAD if length > WHOLE_BYTES else Work.SLOW
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return Work.PAGE
    is_read = request.method in ("GET", "HEAD")
    if route.view_name in SLOW_ROUTES:
        return Work.SLOW
    if is_practice(request):
        return Work.PRACTICE
    if route.view_name in PASSWORD_ROUTES and not is_read:
        return Work.PASSWORD
    # Nothing in the lane of the tables' reads waits for the write lock, so `/healthz` never does.
    if _is_at_a_table(route) or route.view_name == "healthz":
        return Work.TABLE_READ if is_read else Work.TABLE_WRITE
    return Work.PAGE


def is_practice(request: HttpRequest) -> bool:
    return request.path_info.startswith(PRACTICE_PATHS)


def _is_at_a_table(route: ResolverMatch) -> bool:
    is_dealing_desk = route.view_name == "admin:tournament_table_change"
    return is_dealing_desk or (route.namespace in ("api", "referee") and "table" in route.kwargs)


class LaneFullError(Exception):
    pass


class Lane:
    """Threads, and a bounded queue for them in which the clients' addresses take turns.

    Its threads wait to begin a request while those of a lane in `gives_way_to` have work.
    """

    def __init__(
        self,
        name: str,
        *,
        threads: int,
        most_waiting: int,
        most_each: int,
        stays_connected: bool,
        gives_way_to: Sequence["Lane"] = (),
    ) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._threads, self._most_waiting, self._most_each = threads, most_waiting, most_each
        self._stays_connected = stays_connected
        self._gives_way_to = gives_way_to
        self._running, self._idle = 0, threading.Event()
        self._idle.set()
        self.has_had_its_start = asyncio.Event()
        """Clear from when the lane gets work until that is done, or for `GIVE_WAY_SECONDS`."""
        self.has_had_its_start.set()
        self._waiting = 0
        self._waiting_from: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @contextmanager
    def place_for(self, address: str) -> Iterator[None]:
        """Held from before a request's body arrives until it has its reply."""
        if self._waiting >= self._most_waiting or self._waiting_from[address] >= self._most_each:
            raise LaneFullError
        self._waiting += 1
        self._waiting_from[address] += 1
        try:
            yield
        finally:
            self._waiting -= 1
            self._waiting_from[address] -= 1
            if not self._waiting_from[address]:
                del self._waiting_from[address]

    async def run(self, address: str, call: Callable[[], Result]) -> Result:
        # An address hands over no more than the threads can begin, so others get in between.
        async with self._turns.setdefault(address, asyncio.Semaphore(self._threads)):
            if not self._running:
                self._begin_work()
            self._running += 1
            try:
                return await asyncio.wrap_future(self._executor.submit(self._call, call))
            finally:
                self._running -= 1
                if not self._running:
                    self._end_work()

    def _begin_work(self) -> None:
        self._idle.clear()
        self.has_had_its_start.clear()
        loop = asyncio.get_running_loop()
        self._start_ends = loop.call_later(GIVE_WAY_SECONDS, self.has_had_its_start.set)

    def _end_work(self) -> None:
        self._idle.set()
        self.has_had_its_start.set()
        self._start_ends.cancel()

    def _call(self, call: Callable[[], Result]) -> Result:
        for lane in self._gives_way_to:
            lane._idle.wait(GIVE_WAY_SECONDS)
        try:
            return call()
        finally:
            if not self._stays_connected:
                connections.close_all()

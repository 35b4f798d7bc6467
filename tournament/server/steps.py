"""Wakes the phones that wait for a table's step to rise, whichever process raised it."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from tournament.config.storage import unless_in_trouble
from tournament.web.pages.waiting import Watch

# How late another process's move can be noticed. One made through this process is noticed at once.
LOOK_SECONDS = 0.025
# SQLite has one server, so only a command or a move of Daidee's own has to be looked for.
LONE_LOOK_SECONDS = 0.1

Row = tuple[type[Model], str, object]
Found = TypeVar("Found")


class Steps:
    """While anybody waits, one query asks after all their tables.

    Messages through Redis would save those queries, but a laptop has no Redis, a message can be
    lost, and a command would have to send them too.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "steps")
        self._waiting: dict[asyncio.Event, Watch] = {}
        self._seen: dict[Row, int] = {}
        self._hurried = asyncio.Event()
        self._looking: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self._waiting)

    async def rise(self, watch: Watch, seconds: float) -> None:
        """Return once the step is past the watch's, or after that long."""
        woken = asyncio.Event()
        self._waiting[woken] = watch
        # A move may have been stored while this phone was between two requests.
        if self._seen.get(watch[:3], inf) > watch.step:
            self.look_now()
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look_while_anybody_waits())
        try:
            await _wait(woken, seconds)
        finally:
            del self._waiting[woken]

    def wake_all(self) -> None:
        for woken in self._waiting:
            woken.set()

    def look_now(self) -> None:
        self._hurried.set()

    async def read(self, query: Callable[[], Found]) -> Found | None:
        """None if the database is in trouble."""
        return await asyncio.wrap_future(self._thread.submit(unless_in_trouble, query))

    async def _look_while_anybody_waits(self) -> None:
        seconds = LONE_LOOK_SECONDS if connection.vendor == "sqlite" else LOOK_SECONDS
        while self._waiting:
            self._hurried.clear()
            rows = {watch[:3] for watch in self._waiting.values()}
            self._seen = await self.read(partial(_read_steps, rows)) or {}
            for woken, watch in self._waiting.items():
                if self._seen.get(watch[:3], 0) > watch.step:
                    woken.set()
            await _wait(self._hurried, seconds)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _read_steps(rows: set[Row]) -> dict[Row, int]:
    values: defaultdict[tuple[type[Model], str], list[Any]] = defaultdict(list)
    for model, column, value in rows:
        values[model, column].append(value)
    steps: dict[Row, int] = {}
    for (model, column), wanted in values.items():
        # By hand, since the ORM takes several times as long to build it as it takes to run.
        table, places = model._meta.db_table, ", ".join(["%s"] * len(wanted))
        with connection.cursor() as cursor:
            sql = f"SELECT {column}, step FROM {table} WHERE {column} IN ({places})"
            cursor.execute(sql, wanted)
            steps |= {(model, column, key): step for key, step in cursor.fetchall()}
    return steps

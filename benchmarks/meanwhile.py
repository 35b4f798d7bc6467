"""How long a hand takes while somebody else gives the server slow work."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple
from urllib.parse import urlencode

import msgspec

from benchmarks.installation import (
    Figure,
    Installation,
    event_at_the_limits,
    event_file,
    random_hand,
)
from games.records.catalogue import GAMES

CONNECTIONS = 6
TABLES = 16
PAUSE_SECONDS = 0.1
_CSRF = "a" * 32


class Request(NamedTuple):
    """What a visitor asks again and again. `{n}` in the path or the body counts the times."""

    path: str
    body: bytes | None = None
    status: int = 200


def _records(game: str, how_many: int) -> bytes:
    rng = Random(2026)
    return b"\n".join(msgspec.json.encode(GAMES[game].random_record(rng)) for _ in range(how_many))


def _requests() -> dict[str, Request]:
    return {
        "asks for a replay": Request("/e/recorded/replays/H1/1/"),
        "judges 50 Atom records": Request(
            "/judge/", urlencode({"record": _records("jiaxing-atom", 50)}).encode()
        ),
        "asks for the schema with ?x=N": Request("/api/v1/schema/?x={n}"),
        "posts 1 MB of [ lines": Request("/api/v1/verdicts/", b"[\n" * 500_000),
        # Four for each account, since one that is locked out costs the server nothing.
        "tries wrong passwords": Request("/sign-in/", b"username=staff{account}&password=wrong{n}"),
    }


def keep_asking(port: int, visit: Request, seconds: float) -> Counter[int]:
    """One visitor with no account, on several connections. How many replies had each status."""
    end, numbers = time.monotonic() + seconds, count()
    headers = {"Cookie": f"csrftoken={_CSRF}", "X-CSRFToken": _CSRF}
    headers["Content-Type"] = "application/x-www-form-urlencoded"

    def ask(_connection: int) -> Counter[int]:
        statuses: Counter[int] = Counter()
        with closing(HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
            while time.monotonic() < end:
                n = next(numbers)
                body = visit.body and visit.body.replace(b"{n}", b"%d" % n)
                body = body and body.replace(b"{account}", b"%d" % (n // 4))
                connection.request("POST" if body else "GET", visit.path.format(n=n), body, headers)
                response = connection.getresponse()
                response.read()
                statuses[response.status] += 1
        return statuses

    with ThreadPoolExecutor(CONNECTIONS) as connections:
        return sum(connections.map(ask, range(CONNECTIONS)), Counter())


def _long_event(slug: str) -> dict[str, object]:
    return event_file(slug, 4 * TABLES, played=False) | {"rules": {"hands_played": 99}}


def _entering(daidee: Installation, slug: str) -> Callable[[], float]:
    """Enters the event's next hand, and says how long it took. One that fails ends the run."""
    places = (divmod(n, TABLES) for n in count())

    def enter() -> float:
        number, table = next(places)
        url = f"/api/v1/events/{slug}/tables/H{table + 1}/hands/{number + 1}/"
        return daidee.milliseconds_for(url, random_hand())

    return enter


def _until_done(work: Future[Any], request: Callable[[], float]) -> list[float]:
    """The times of `request`, made again and again for as long as `work` goes on."""
    times: list[float] = []
    while not work.done() or len(times) < 2:
        times.append(request())
        time.sleep(PAUSE_SECONDS)
    work.result()
    return times


def _figure(name: str, times: list[float]) -> Figure:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    result = f"median {median(times):.0f} ms, 95% within {slow:.0f}, all {max(times):.0f}"
    return Figure(name, f"{result}, of {len(times)}", slow <= 100)


def _beside(
    daidee: Installation, name: str, visit: Request, seconds: float, slug: str
) -> Iterator[Figure]:
    with ProcessPoolExecutor(1) as visitor:
        asking = visitor.submit(keep_asking, daidee.port, visit, seconds)
        times = _until_done(asking, _entering(daidee, slug))
    yield _figure(f"a hand while a visitor {name}", times)
    statuses = asking.result()
    yield Figure("  the visitor's replies", str(dict(statuses)), set(statuses) == {visit.status})


def beside_visitors(folder: Path, seconds: float) -> Iterator[Figure]:
    daidee, visits = Installation(folder / "meanwhile"), _requests()
    daidee.store(
        event_file("recorded", 16, played=False),
        *(_long_event(f"row-{row}") for row in range(len(visits) + 1)),
    )
    daidee.add_accounts("staff", 200)
    with daidee.serving():
        record = json.loads(_records("big-two", 1))
        hand = "/api/v1/events/recorded/tables/H1/hands/1/"
        daidee.milliseconds_for(hand, random_hand())
        daidee.milliseconds_for(f"{hand}record/", {"record": record})
        with ThreadPoolExecutor(1) as idle:
            times = _until_done(idle.submit(time.sleep, seconds), _entering(daidee, "row-0"))
        yield _figure("a hand while nothing else happens", times)
        for row, (name, visit) in enumerate(visits.items(), 1):
            yield from _beside(daidee, name, visit, seconds, f"row-{row}")


def _beside_an_import(daidee: Installation, file: dict[str, object]) -> Iterator[Figure]:
    name = "a hand during an import at the limits"
    with ThreadPoolExecutor(2) as others:
        importing = others.submit(daidee.store, file)
        checks = others.submit(_until_done, importing, lambda: daidee.milliseconds_for("/healthz"))
        try:
            hands = _until_done(importing, _entering(daidee, "import"))
        except SystemExit as failure:
            yield Figure(name, str(failure), is_met=False)
        else:
            # The slowest counts: a lock held for half a minute would delay just one of these.
            yield _figure(name, hands)._replace(is_met=max(hands) <= 2000)
    yield _figure("  /healthz", checks.result())


def beside_the_largest_event(folder: Path) -> Iterator[Figure]:
    daidee = Installation(folder / "limits")
    daidee.store(_long_event("import"), _long_event("xlsx"))
    with daidee.serving():
        yield from _beside_an_import(daidee, event_at_the_limits("largest"))
        xlsx = Request("/e/largest/results.xlsx")
        yield from _beside(daidee, "asks for its xlsx", xlsx, 1, "xlsx")

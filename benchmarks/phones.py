"""How soon a move reaches its table's other phones. It needs Linux, and fails on a missed target.

uv run python -m benchmarks.phones
uv run python -m benchmarks.phones --practice
"""

import asyncio
import json
import re
import socket
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from copy import copy
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import msgspec

from benchmarks.installation import Figure, Installation, random_hand
from benchmarks.reporting import report
from benchmarks.services import postgres, redis
from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.playing import SeatView, hint
from games.protocol import AnyGame

SECONDS_A_MOVE = 2
SECONDS_A_HAND = 0.5
CARD_TABLES = 4
PRACTICE_TABLES = 80

View = dict[str, Any]


class Connection:
    """One that is kept open, as a browser's is."""

    def __init__(self, port: int, token: str, address: str = "127.0.0.1") -> None:
        self._port, self._token, self._address = port, token, address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, method: str, path: str, body: object = None) -> Any:
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection(
                "127.0.0.1", self._port, local_addr=(self._address, 0)
            )
        reader, writer = self._streams
        content = b"" if body is None else json.dumps(body).encode()
        length = f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Authorization: Bearer {self._token}\r\n{length if content else ''}\r\n".encode()
            + content
        )
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        reply = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        if head.split()[1] not in ("200", "201"):
            raise RuntimeError(f"{method} {path}: {head.split()[1]} {reply[:200]!r}")
        return msgspec.json.decode(reply)


def next_move(game: AnyGame, view: View) -> tuple[str, View]:
    """Its path under the table's, and its body."""
    cards = hint(game, msgspec.convert(view, SeatView), game.rules_type())
    if view["status"] == "calling":
        return f"{view['hand']}/call/", View(card=cards[0])
    return f"{view['hand']}/moves/{len(view['moves']) + 1}/", View(cards=cards)


async def practise(port: int, number: int, game: AnyGame, steps: list[int]) -> None:
    """Against the computer, hand after hand, with no pause for thought. It counts its `steps`."""
    # One address may have only half of the tables.
    phone = Connection(port, f"{game.name}-{number:020}", f"127.0.0.{2 + number % 2}")
    code = (await phone.send("POST", "/api/v1/practice/", {"game": game.name}))["code"]
    table = f"/api/v1/practice/{code}/"
    view = await phone.send("GET", table)
    while True:
        if view["turn"] is None:
            view = await phone.send("PUT", f"{table}{view['next_hand']}/ready/")
        elif view["turn"] == view["seat"]:
            path, body = next_move(game, view)
            view = await phone.send("PUT", table + path, body)
        else:
            view = await phone.send("GET", f"{table}?after={view['step']}")
        steps[number] += 1


class Table:
    """Each seat has a phone that waits for news, and a second connection for its moves."""

    def __init__(self, game: AnyGame, path: str, staff: Connection, seats: list[tuple[int, str]]):
        self._game, self._path, self._staff, self._seats = game, path, staff, seats
        self._movers = [Connection(*seat) for seat in seats]
        self._views: list[View] = [{} for _ in seats]
        self._news = asyncio.Condition()
        self._arrived = [0.0] * len(seats)

    async def watch(self, index: int) -> None:
        phone, step = Connection(*self._seats[index]), -1
        while True:
            view = await phone.send("GET", f"{self._path}?after={step}")
            step, self._views[index], self._arrived[index] = view["step"], view, time.monotonic()
            async with self._news:
                self._news.notify_all()

    async def move(self) -> list[float]:
        """The milliseconds from sending a move until each of the other phones has it."""
        if not self._views[0].get("turn"):
            await self._all_reach(await self._staff.send("POST", self._path, {}))
        turn = self._views[0]["turn"]
        view = self._views[turn - 1]
        path, body = next_move(self._game, view)
        sent, mover = time.monotonic(), self._movers[turn - 1]
        await self._all_reach(await mover.send("PUT", self._path + path, body))
        return [1000 * (at - sent) for seat, at in enumerate(self._arrived, 1) if seat != turn]

    async def _all_reach(self, view: View) -> None:
        async with self._news:
            await self._news.wait_for(
                lambda: all(each.get("step", -1) >= view["step"] for each in self._views)
            )


def event_file(slug: str, game: AnyGame, tables: int) -> dict[str, object]:
    names = (f"選手 {number}" for number in count())
    seated = [{"seats": [{"player": next(names)} for _ in game.seats]} for _ in range(tables)]
    counting = {"hands_counted": 99} if game is DEFAULT_GAME else {}
    return {"format": 2, "slug": slug, "name": slug, "public": True, "game": game.name} | {
        "teams": [],
        "rules": {"hands_played": 99} | counting,
        "rounds": {"count": 1},
        "stages": [{"kind": "round", "tables": seated}],
    }


async def seat_phones(ports: Sequence[int], token: str, slug: str, game: AnyGame) -> list[Table]:
    """Neighbours use different servers, if there are two."""
    event, staff, size = f"/api/v1/events/{slug}/", Connection(ports[0], token), len(game.seats)
    phones = []
    for number, player in enumerate((await staff.send("GET", f"{event}players/"))["players"]):
        link = await staff.send("POST", f"{event}players/{player['id']}/link/", {})
        phones.append((ports[number % len(ports)], link["token"]))
    return [
        Table(game, f"{event}tables/R1-{n}/play/", Connection(ports[0], token), phones[at:][:size])
        for n, at in enumerate(range(0, len(phones), size), 1)
    ]


async def play(
    ports: Sequence[int], token: str, slug: str, game: AnyGame, seconds: float, practice: list[int]
) -> tuple[list[float], list[float]]:
    """The times of the moves, and those of a referee's hands at tables with real cards.

    `practice` has a count of steps for each practice table that is to play meanwhile.
    """
    tables, rng = (await seat_phones(ports, token, slug, game))[CARD_TABLES:], Random(2026)
    moves: list[float] = []
    hands: list[float] = []

    async def keep_moving(table: Table, start: float) -> None:
        for number in range(int(seconds / SECONDS_A_MOVE)):
            await asyncio.sleep(start + (number + rng.random()) * SECONDS_A_MOVE - time.monotonic())
            moves.extend(await table.move())

    async def referee() -> None:
        pad = Connection(ports[0], token)
        for turn in range(int(seconds / SECONDS_A_HAND)):
            await asyncio.sleep(SECONDS_A_HAND)
            number, table = divmod(turn, CARD_TABLES)
            path = f"/api/v1/events/{slug}/tables/R1-{table + 1}/hands/{number + 1}/"
            sent = time.monotonic()
            await pad.send("PUT", path, random_hand() if game is DEFAULT_GAME else {"winners": [1]})
            hands.append(1000 * (time.monotonic() - sent))

    async with asyncio.TaskGroup() as group:
        phones = [group.create_task(each.watch(n - 1)) for each in tables for n in game.seats]
        # So that the tables are at every point of a hand, and some finish one.
        for table in tables:
            for _move in range(rng.randrange(1, 40)):
                await table.move()
        for number in range(len(practice)):
            port = ports[number % len(ports)]
            phones.append(group.create_task(practise(port, number, game, practice)))
            await asyncio.sleep(SECONDS_A_MOVE / len(practice))
        practice[:] = [0] * len(practice)
        start = time.monotonic()
        await asyncio.gather(referee(), *(keep_moving(table, start) for table in tables))
        for phone in phones:
            phone.cancel()
    return moves, hands


def hall(
    name: str,
    servers: Sequence[Installation],
    game: AnyGame,
    tables: int,
    seconds: float,
    practice: int,
) -> Iterator[Figure]:
    steps = [0] * practice
    first, slug = servers[0], f"{game.name}-{tables}"
    first.store(event_file(slug, game, tables + CARD_TABLES))
    with ExitStack() as serving:
        for server in servers:
            serving.enter_context(server.serving())
        ports = [server.port for server in servers]
        moves, hands = asyncio.run(play(ports, first.token, slug, game, seconds, steps))
        megabytes = max(server.megabytes() for server in servers)
    is_promised = tables <= 32
    for what, times, target in [
        (f"{name}, {slug} tables: a move", moves, 150),
        ("  a hand", hands, 100),
    ]:
        if not times:
            continue
        slow = quantiles(times, n=20, method="inclusive")[-1]
        result = f"median {median(times):.0f} ms, 95% within {slow:.0f} ms, of {len(times):,}"
        yield Figure(what, result, slow <= target or not is_promised)
    if practice:
        yield Figure(f"  {practice} practice tables", f"{sum(steps) / seconds:.0f} moves a second")
    yield Figure("  memory (PSS)", f"{megabytes:.0f} MB", megabytes <= 150)


def twin_of(server: Installation) -> Installation:
    """A second process on the same database."""
    twin = copy(server)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        twin.port = probe.getsockname()[1]
    return twin


def measure(
    folder: Path, only: str | None, game: AnyGame, sizes: list[int], seconds: float, practice: int
) -> Iterator[Figure]:
    if only != "hosted":
        laptop = Installation(folder / "laptop")
        for tables in sizes:
            yield from hall("laptop", [laptop], game, tables, seconds, practice)
    if only != "laptop":
        with postgres() as database, redis() as cache:
            hosted = Installation(folder / "hosted", database=database, redis=cache)
            for tables in sizes:
                yield from hall(
                    "hosted", [hosted, twin_of(hosted)], game, tables, seconds, practice
                )


def main() -> int:
    parser = ArgumentParser(description="Measure play on phones.")
    parser.add_argument("--only", choices=["laptop", "hosted"])
    parser.add_argument("--game", choices=TABLE_GAMES, default=DEFAULT_GAME.name)
    parser.add_argument("--tables", type=int, nargs="+", default=[32, 64])
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--practice", type=int, nargs="?", const=PRACTICE_TABLES, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        game = TABLE_GAMES[asked.game]
        load = asked.tables, asked.seconds, asked.practice
        return report(measure(Path(folder), asked.only, game, *load))


if __name__ == "__main__":
    sys.exit(main())

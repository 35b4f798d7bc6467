"""A real `daidee serve` on loopback, with made-up events in it."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from tournament.rules import MOST_PLAYERS, MOST_TABLES, MOST_TEAMS

DAIDEE = Path(sys.executable).with_name("daidee")
TEAMS = ("Y08+", "Y09", "Y10", "P&T")
HANDS = 7

_rng = Random(2026)


class Figure(NamedTuple):
    name: str
    result: str
    is_met: bool = True


def next_hands(slug: str, tables: int) -> Iterator[str]:
    for number, table in product(range(1, HANDS + 1), range(1, tables + 1)):
        yield f"/api/v1/events/{slug}/tables/H{table}/hands/{number}/"


def random_hand() -> dict[str, object]:
    return {"cards_left": _rng.sample([0, *_rng.choices(range(1, 14), k=3)], 4)}


def event_file(slug: str, players: int, *, played: bool = True) -> dict[str, object]:
    """Played to the end of its final, or else with its heats just seated."""

    def tables(count: int) -> list[dict[str, object]]:
        return [
            {
                "seats": [{"player": f"選手 {team} {number}", "team": team} for team in TEAMS],
                "hands": [random_hand() for _ in range(HANDS if played else 0)],
            }
            for number in range(count)
        ]

    stages: list[dict[str, object]] = [{"kind": "heats", "tables": tables(players // 4)}]
    for kind, count in (("semis", 2), ("final", 1)) if played else ():
        stages.append({"kind": kind, "tables": tables(count), "override": "Made up"})
    head = {"format": 1, "slug": slug, "name": slug, "public": True}
    return head | {"teams": TEAMS, "stages": stages}


def event_at_the_limits(slug: str) -> dict[str, object]:
    """256 tables of 99 hands, 1,024 teams, and 10,000 players and penalties."""
    teams = [f"Team {number}" for number in range(MOST_TEAMS)]
    roster = [{"player": f"選手 {n}", "team": teams[n % MOST_TEAMS]} for n in range(MOST_PLAYERS)]
    tables = [
        {"seats": roster[4 * n : 4 * n + 4], "hands": [random_hand() for _ in range(99)]}
        for n in range(MOST_TABLES)
    ]
    return {"format": 1, "slug": slug, "name": slug, "public": True} | {
        "rules": {"hands_played": 99, "hands_counted": 99},
        "teams": teams,
        "roster": roster,
        "stages": [{"kind": "heats", "tables": tables}],
        "penalties": [{"team": each["team"], "reason": "Late"} for each in roster],
    }


class Installation:
    def __init__(self, folder: Path, *, database: str = "", redis: str = "") -> None:
        folder.mkdir()
        self.folder = folder
        self.environment = os.environ | {"DAIDEE_DATA_DIR": str(folder / "data")}
        self.environment |= {"DATABASE_URL": database, "REDIS_URL": redis}
        self._run("createsuperuser", "--noinput", "--username", "head", "--email", "a@example.com")
        self.token = self._run("token", "head").strip()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]

    def _run(self, *arguments: str | Path) -> str:
        return subprocess.run(
            [DAIDEE, *arguments], env=self.environment, capture_output=True, text=True, check=True
        ).stdout

    def store(self, *files: dict[str, object]) -> None:
        paths = [self.folder / f"{file['slug']}.json" for file in files]
        for path, file in zip(paths, files, strict=True):
            path.write_bytes(msgspec.json.encode(file))
        self._run("import_event", *paths)

    def add_accounts(self, prefix: str, how_many: int) -> None:
        """With one password between them, since each hash takes a third of a second."""
        self._run(
            "shell",
            "--command",
            "from django.contrib.auth.hashers import make_password; hashed = make_password('x')\n"
            f"for n in range({how_many}): User(username=f'{prefix}{{n}}', password=hashed).save()",
        )

    def issue_links(self, slug: str) -> list[str]:
        """The cookie that each player's phone holds once it has opened their link."""
        players = self._ask("GET", f"/api/v1/events/{slug}/players/")["players"]
        routes = (f"/api/v1/events/{slug}/players/{each['id']}/link/" for each in players)
        return [f"player-{slug}={self._ask('POST', route)['token']}" for route in routes]

    def _ask(self, method: str, path: str) -> Any:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, headers={"Authorization": f"Bearer {self.token}"})
            return json.load(connection.getresponse())

    @contextmanager
    def serving(self) -> Iterator[None]:
        """From a shell that allows 256 open files, as macOS's does."""
        script = f'ulimit -Sn 256; exec "$0" serve --no-browser --port {self.port}'
        with subprocess.Popen(
            ["sh", "-c", script, DAIDEE], env=self.environment, stdout=subprocess.DEVNULL
        ) as process:
            try:
                self._pid = process.pid
                while not self._is_at_rest():
                    if process.poll() is not None:
                        sys.exit("The server did not start.")
                    time.sleep(0.1)
                yield
            finally:
                process.terminate()

    def _is_at_rest(self) -> bool:
        # The first automatic backup would otherwise run beside the first measurement.
        if not (self.environment["REDIS_URL"] or any(self.folder.glob("data/backups/*.zip"))):
            return False
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def milliseconds_for(self, path: str, body: object = None, *, signed_in: bool = False) -> float:
        """One GET, or a signed-in PUT of `body`, on a new connection."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        start = time.perf_counter()
        if body:
            connection.request("PUT", path, json.dumps(body), headers)
        else:
            connection.request("GET", path, headers=headers if signed_in else {})
        response = connection.getresponse()
        content = response.read()
        took = 1000 * (time.perf_counter() - start)
        connection.close()
        if response.status not in (200, 201):
            sys.exit(f"{path} answered {response.status}: {content[:200]!r}")
        return took

    def megabytes(self, field: str = "Pss") -> float:
        """The proportional set size of `serve` and any children, or one part of it."""
        kilobytes = 0
        for process in self._processes():
            with suppress(OSError):
                sizes = (process / "smaps_rollup").read_text()
                kilobytes += int(sizes.partition(f"\n{field}:")[2].split()[0])
        return kilobytes * 1024 / 1_000_000

    def cpu_milliseconds(self) -> float:
        """So far, of the threads that `serve` and any children have now."""
        nanoseconds = 0
        for process in self._processes():
            for thread in process.glob("task/*/schedstat"):
                with suppress(OSError):
                    nanoseconds += int(thread.read_text().split()[0])
        return nanoseconds / 1_000_000

    def _processes(self) -> Iterator[Path]:
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                parent = (process / "stat").read_text().rpartition(")")[2].split()[1]
                if str(self._pid) in (process.name, parent):
                    yield process

"""Whether a page costs what has changed, and not what the event holds.

uv run python -m benchmarks.cost
"""

import resource
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple
from urllib.request import urlopen

import msgspec

from benchmarks.installation import (
    HANDS,
    TEAMS,
    Figure,
    Installation,
    event_at_the_limits,
    event_file,
    next_hands,
    random_hand,
)
from benchmarks.reporting import report
from benchmarks.services import postgres, redis
from games.big_two.random_play import random_record
from games.big_two.verdict import judge
from tournament.rules import MOST_TABLES, MOST_TEAMS


class Time(NamedTuple):
    """In milliseconds. The server's CPU time is the steadier of the two on a busy machine."""

    clock: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.clock:.1f} ms (CPU {self.cpu:.1f})"


class RecordedHand(NamedTuple):
    result: dict[str, Any]
    record: dict[str, Any]


def timed(daidee: Installation, path: str, body: object = None) -> Time:
    before = daidee.cpu_milliseconds()
    clock = daidee.milliseconds_for(path, body, signed_in="/control/" in path)
    return Time(clock, daidee.cpu_milliseconds() - before)


def median_of(times: Iterable[Time]) -> Time:
    return Time(*map(median, zip(*times, strict=True)))


def recorded_sheet(hands: int) -> list[RecordedHand]:
    """Random legal play, each hand led by the seat that is due to."""
    rng, leader, sheet = Random(2026), None, []
    for number in range(1, hands + 1):
        record = random_record(rng, number=number, leader=leader)
        verdict = judge(record)
        leader = verdict.next_leader
        sheet.append(RecordedHand(*msgspec.to_builtins([verdict.result, record])))
    return sheet


def event_of(
    slug: str, tables: int, sheet: list[RecordedHand], *, recorded: bool
) -> dict[str, object]:
    """Every table has played `sheet`, and has room for more."""
    played = {"hands": [hand.result for hand in sheet]}
    if recorded:
        played["records"] = [{"hand": n, "record": hand.record} for n, hand in enumerate(sheet, 1)]
    heats = [
        {"seats": [{"player": f"選手 {team} {number}", "team": team} for team in TEAMS]} | played
        for number in range(tables)
    ]
    return event_file(slug, 4, played=False) | {
        "rules": {"hands_played": max(HANDS, len(sheet) + 1)},
        "stages": [{"kind": "heats", "tables": heats}],
    }


def records(folder: Path, tables: int = 40) -> Iterator[Figure]:
    """The last two hands of each table, in an event with records and one without, in turns."""
    daidee, sheet = Installation(folder), recorded_sheet(HANDS)
    slugs = ("plain", "recorded")
    daidee.store(*(event_of(s, tables, sheet[:-2], recorded=s == "recorded") for s in slugs))
    pages = {"the board": "", "a table's page": "tables/H{}/"}
    times: dict[tuple[str, str], list[Time]] = {each: [] for each in product(pages, slugs)}
    with daidee.serving():
        for number, table, slug in product((HANDS - 1, HANDS), range(1, tables + 1), slugs):
            hand = f"/api/v1/events/{slug}/tables/H{table}/hands/{number}/"
            if slug == "recorded":
                timed(daidee, f"{hand}record/", {"record": sheet[number - 1].record})
                # As in a hall, whose screens ask between the record and the result.
                timed(daidee, f"/e/{slug}/")
            timed(daidee, hand, sheet[number - 1].result)
            for name, page in pages.items():
                times[name, slug].append(timed(daidee, f"/e/{slug}/{page.format(table)}"))
    for name in pages:
        plain, recorded = (median_of(times[name, slug]) for slug in slugs)
        ratio = recorded.clock / plain.clock
        result = f"{ratio:.2f} times: {recorded} against {plain}; target 1.3"
        yield Figure(f"{name} after a hand, {tables} recorded tables", result, ratio <= 1.3)


def many_records(folder: Path, tables: int = MOST_TABLES, hands: int = 35) -> Iterator[Figure]:
    daidee, sheet = Installation(folder), recorded_sheet(hands + 1)
    daidee.store(event_of("cup", tables, sheet[:-1], recorded=True))
    pages = {"the board": "", "Control": "control/", "a table's page": "tables/H{}/"}
    times: dict[str, list[Time]] = {name: [] for name in pages}
    with daidee.serving():
        first = timed(daidee, "/e/cup/")
        for table in range(1, min(tables, 9) + 1):
            hand = f"/api/v1/events/cup/tables/H{table}/hands/{hands + 1}/"
            timed(daidee, f"{hand}record/", {"record": sheet[-1].record})
            timed(daidee, hand, sheet[-1].result)
            for name, page in pages.items():
                times[name].append(timed(daidee, f"/e/cup/{page.format(table)}"))
        megabytes = daidee.megabytes()
    yield Figure(f"{tables * hands:,} recorded hands: the first board", str(first))
    for name in pages:
        took = median_of(times[name])
        yield Figure(
            f"  {name} after a record and a hand", f"{took}; target 500", took.clock <= 500
        )
    yield Figure("  memory (PSS)", f"{megabytes:.0f} MB; target 250", megabytes <= 250)


def importing(folder: Path) -> Iterator[Figure]:
    daidee, largest = Installation(folder), event_at_the_limits("largest")
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    daidee.store(largest)
    took, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    result = f"{took:.1f} s (CPU {cpu:.1f}); target 10"
    yield Figure("import_event at the limits", result, took <= 10)


def event_of_teams(count: int) -> dict[str, object]:
    """Finished, so that all but the four finalists share a place."""
    teams = [f"Team {number:04}" for number in range(count)]
    seats = [{"player": f"選手 {team}", "team": team} for team in teams]
    tables = [{"seats": seats[at : at + 4], "hands": [random_hand()]} for at in range(0, count, 4)]
    return event_file(f"teams-{count}", 4, played=False) | {
        "rules": {"hands_played": 1, "hands_counted": 1},
        "teams": teams,
        "stages": [
            {"kind": "heats", "tables": tables},
            {"kind": "final", "tables": tables[:1], "override": "Made up"},
        ],
    }


def teams(folder: Path) -> Iterator[Figure]:
    daidee, counts = Installation(folder), (MOST_TEAMS // 4, MOST_TEAMS)
    daidee.store(*map(event_of_teams, counts))
    with daidee.serving():
        for name, page in {"the results page": "results/", "the CSV": "results.csv"}.items():
            paths = [f"/e/teams-{count}/{page}" for count in counts]
            took = [timed(daidee, path) for path in paths][-1]
            few, many = (len(urlopen(f"http://127.0.0.1:{daidee.port}{p}").read()) for p in paths)
            result = (
                f"{many / 1e6:.2f} MB in {took}; {many / few:.2f} times a quarter's; target 4.2"
            )
            yield Figure(f"{name}, {MOST_TEAMS:,} teams", result, many / few <= 4.2)


def event_of_rounds(slug: str, players: int, rounds: int, *, in_play: int) -> dict[str, object]:
    """Individuals. The last round's tables have `in_play` hands to go."""
    rng, people = Random(2026), [{"player": f"選手 {number}"} for number in range(players)]

    def tables(hands: int) -> list[dict[str, object]]:
        order = rng.sample(people, players)
        return [
            {"seats": order[at : at + 4], "hands": [random_hand() for _ in range(hands)]}
            for at in range(0, players, 4)
        ]

    played = [*[HANDS] * (rounds - 1), HANDS - in_play]
    return {"format": 2, "slug": slug, "name": slug, "public": True, "teams": []} | {
        "rounds": {"count": rounds, "cut": 8},
        "stages": [{"kind": "round", "tables": tables(hands)} for hands in played],
    }


def rounds(folder: Path) -> Iterator[Figure]:
    """A hand that ends its table changes the ranking, and so costs more than one that does not."""
    daidee, sizes = Installation(folder), {(200, 6): 60, (1024, 6): None, (20, 500): None}
    daidee.store(*(event_of_rounds(f"open-{p}", p, count, in_play=2) for p, count in sizes))
    with daidee.serving():
        for (players, count), target in sizes.items():
            board = f"/e/open-{players}/"
            timed(daidee, board)
            for number, name in {HANDS - 1: "a hand", HANDS: "a table's last hand"}.items():
                times = []
                for table in range(1, min(players // 4, 25) + 1):
                    sheet = f"/api/v1/events/open-{players}/tables/R{count}-{table}"
                    timed(daidee, f"{sheet}/hands/{number}/", random_hand())
                    times.append(timed(daidee, board))
                took = median_of(times)
                yield Figure(
                    f"{players:,} players, {count} rounds: after {name}",
                    f"{took}; target {target}" if target else str(took),
                    target is None or took.cpu <= target,
                )


def hosted(folder: Path) -> Iterator[Figure]:
    """Two servers in turns, so that a busy moment on the machine falls on both alike."""
    folder.mkdir()
    with postgres() as database, redis() as cache, ExitStack() as serving:
        servers = {
            "the laptop": Installation(folder / "laptop"),
            "PostgreSQL and Redis": Installation(folder / "hosted", database=database, redis=cache),
        }
        for daidee in servers.values():
            daidee.store(event_file("quiet", 64, played=False))
            serving.enter_context(daidee.serving())
        times = [
            [timed(daidee, url, random_hand()) for daidee in servers.values()]
            for url in next_hands("quiet", 16)
        ]
    for name, own in zip(servers, zip(*times, strict=True), strict=True):
        yield Figure(f"a hand at rest, on {name}", str(median_of(own)))


PARTS: dict[str, Callable[[Path], Iterator[Figure]]] = {
    "records": records,
    "many-records": many_records,
    "import": importing,
    "teams": teams,
    "rounds": rounds,
    "hosted": hosted,
}


def main() -> int:
    parser = ArgumentParser(description="Measure what large events cost.")
    parser.add_argument("--only", choices=PARTS, help="one part")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        parts = [only] if only else PARTS
        return report(figure for part in parts for figure in PARTS[part](Path(folder, part)))


if __name__ == "__main__":
    sys.exit(main())

"""How `daidee serve` carries a full hall. It needs Linux and wrk, and fails on a missed target.

uv run python -m benchmarks.hall
"""

import re
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, product
from pathlib import Path
from statistics import median, quantiles

from benchmarks.installation import HANDS, Figure, Installation, event_file, next_hands, random_hand
from benchmarks.meanwhile import beside_the_largest_event, beside_visitors
from benchmarks.reporting import report
from benchmarks.screens import poll
from benchmarks.soak import soak
from games.cards import PACK

SIZES = (16, 64, 160)
SCREENS = 1000
OWN_PAGES = 200
OWN_PAGE_SECONDS = 3
POLLING_SECONDS = 60
ROUNDS = 5


def requests_a_second(daidee: Installation, path: str) -> float:
    command = ["wrk", "-t1", "-c32", "-d2s", f"http://127.0.0.1:{daidee.port}{path}"]
    printed = subprocess.check_output(command, text=True)
    if "Non-2xx" in printed or "Socket errors" in printed:
        sys.exit(printed)
    return float(re.findall(r"Requests/sec:\s*(\S+)", printed)[0])


def rebuilds(daidee: Installation, slug: str) -> Iterator[float]:
    """The first request for the board after each of a run of corrections."""
    for version, number in product(range(1, 7), range(1, HANDS + 1)):
        hand = {"cards_left": [0, version, 13, 13], "replaces": version, "reason": "Misread"}
        daidee.milliseconds_for(f"/api/v1/events/{slug}/tables/H1/hands/{number}/", hand)
        yield daidee.milliseconds_for(f"/e/{slug}/")


def rebuilds_from_nothing(daidee: Installation, slug: str) -> Iterator[float]:
    """After any change but a hand, every row is read again."""
    for version, card in enumerate(PACK[:42]):
        draw = {"cards": [card, None, None, None], "replaces": version, "reason": "Misread"}
        daidee.milliseconds_for(f"/api/v1/events/{slug}/tables/H1/draw/", draw)
        yield daidee.milliseconds_for(f"/e/{slug}/")


def board(daidee: Installation) -> Iterator[Figure]:
    for players in SIZES[:2]:
        paths = ("/healthz", f"/e/played-{players}/")
        rounds = [[requests_a_second(daidee, path) for path in paths] for _ in range(ROUNDS)]
        empty, full = map(median, zip(*rounds, strict=True))
        share = median(of_board / of_healthz for of_healthz, of_board in rounds)
        result = f"{share:.2f} ({full:,.0f} and {empty:,.0f} a second)"
        yield Figure(f"board over /healthz, {players} players", result, share >= 1)
    for players in SIZES:
        took = median(rebuilds(daidee, f"played-{players}"))
        yield Figure(f"rebuild, {players} players", f"{took:.1f} ms", took <= 25 * players / 16)
    took = median(rebuilds_from_nothing(daidee, "played-16"))
    yield Figure("rebuild after a draw, 16 players", f"{took:.1f} ms", took <= 25)


def hands(daidee: Installation) -> Iterator[Figure]:
    took = median(daidee.milliseconds_for(url, random_hand()) for url in next_hands("quiet", 16))
    yield Figure("a hand", f"{took:.1f} ms", took <= 15)


def full_hall(daidee: Installation, players: int, *, own_pages: bool = False) -> Iterator[Figure]:
    """Every hand of the heats, or as many as 16 tables play, spread over the minute."""
    slug, times = f"watched-{players}", []
    cookies = daidee.issue_links(slug) if own_pages else []
    with ProcessPoolExecutor(2 if own_pages else 1) as hall:
        watching = [hall.submit(poll, daidee.port, f"/e/{slug}/", SCREENS, POLLING_SECONDS)]
        if own_pages:
            phones = len(cookies), POLLING_SECONDS, OWN_PAGE_SECONDS, cookies
            watching.append(hall.submit(poll, daidee.port, f"/e/{slug}/me/", *phones))
        time.sleep(3)
        urls = list(islice(next_hands(slug, players // 4), 16 * HANDS))
        for url in urls:
            times.append(daidee.milliseconds_for(url, random_hand()))
            time.sleep(max(0, (POLLING_SECONDS - 5) / len(urls) - times[-1] / 1000))
        megabytes = daidee.megabytes()
        all_answers = [each.result() for each in watching]
    slow = quantiles(times, n=20, method="inclusive")[-1]
    result = f"median {median(times):.1f} ms, 95% within {slow:.1f} ms, of {len(times)}"
    yield Figure(f"a hand while {SCREENS:,} screens poll, {players} players", result, slow <= 100)
    for whose, answers in zip(("screens", f"{players} own pages"), all_answers, strict=False):
        yield Figure(f"  the {whose}' answers", str(dict(answers)), set(answers) == {"200", "304"})
    yield Figure("  memory (PSS)", f"{megabytes:.0f} MB", megabytes <= 150)


def among_others(folder: Path, others: int) -> Iterator[Figure]:
    """Two servers in turns, so that a busy moment on the machine falls on both alike."""
    both = alone, crowded = Installation(folder / "alone"), Installation(folder / "crowded")
    crowded.store(*(event_file(f"other-{number}", 16) for number in range(others)))
    ours = event_file("played", 16), event_file("quiet", 64, played=False)
    for daidee in both:
        daidee.store(*ours)
    with alone.serving(), crowded.serving():
        pairs = {
            "board": [
                [1 / requests_a_second(each, "/e/played/") for each in both] for _ in range(ROUNDS)
            ],
            "rebuild": [*map(list, zip(*(rebuilds(each, "played") for each in both), strict=True))],
            "hand": [
                [each.milliseconds_for(url, random_hand()) for each in both]
                for url in next_hands("quiet", 16)
            ],
        }
    for name, times in pairs.items():
        ratio = median(among / by_itself for by_itself, among in times)
        yield Figure(f"{name}, among {others:,} events", f"{ratio:.2f} times", ratio <= 1.2)
    size = sum(file.stat().st_size for file in crowded.folder.glob("data/daidee.sqlite3*"))
    yield Figure("  their database", f"{size / 1_000_000:.0f} MB")


def laptop(folder: Path) -> Iterator[Figure]:
    daidee = Installation(folder / "laptop")
    daidee.store(
        event_file("quiet", 64, played=False),
        *(event_file(f"played-{players}", players) for players in SIZES),
        *(event_file(f"watched-{players}", players, played=False) for players in SIZES[:2]),
    )
    with daidee.serving():
        yield from board(daidee)
        yield from hands(daidee)
        for players in SIZES[:2]:
            yield from full_hall(daidee, players)


def beside_own_pages(folder: Path) -> Iterator[Figure]:
    daidee = Installation(folder / "players")
    daidee.store(event_file(f"watched-{OWN_PAGES}", OWN_PAGES, played=False))
    with daidee.serving():
        yield from full_hall(daidee, OWN_PAGES, own_pages=True)


def measure(folder: Path, asked: Namespace) -> Iterator[Figure]:
    if asked.soak:
        yield from soak(folder, asked.soak)
        return
    if asked.only in (None, "laptop"):
        yield from laptop(folder)
    if asked.only in (None, "players"):
        yield from beside_own_pages(folder)
    if asked.only in (None, "meanwhile"):
        yield from beside_visitors(folder, asked.seconds)
    if asked.only in (None, "limits"):
        yield from beside_the_largest_event(folder)
    if asked.only is None and asked.others:
        yield from among_others(folder, asked.others)


def main() -> int:
    parser = ArgumentParser(description="Measure `daidee serve`.")
    parser.add_argument("--others", type=int, default=1000, help="other events; 0 leaves that out")
    parts = ["laptop", "players", "meanwhile", "limits"]
    parser.add_argument("--only", choices=parts, help="one part")
    parser.add_argument("--seconds", type=float, default=15, help="for each row of meanwhile")
    parser.add_argument("--soak", type=int, metavar="MINUTES", help="watch the memory instead")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return report(measure(Path(folder), asked))


if __name__ == "__main__":
    sys.exit(main())

"""Whether the memory of `daidee serve` stops growing, under a light load that never repeats."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.installation import HANDS, Figure, Installation, event_file
from benchmarks.screens import poll

PLAYERS = 64
SCREENS = 50
SECONDS_BETWEEN_CHANGES = 0.5
PAGES = ("/e/soak/", "/e/soak/?lang=zh-hant", "/e/soak/projector/", "/api/v1/events/soak/board/")
# Over the second half of the run.
MOST_GROWTH_MB = 2


def _change_and_look(daidee: Installation, turn: int) -> None:
    """Enter a hand, or once the sheets are full correct one, and open pages that show it."""
    rest, table = divmod(turn, PLAYERS // 4)
    version, number = divmod(rest, HANDS)
    # Never the same as the version before, which would not count as a change.
    hand: dict[str, object] = {"cards_left": [0, 1 + version % 13, 1 + turn % 11, 13]}
    if version:
        hand |= {"replaces": version, "reason": "Misread"}
    daidee.milliseconds_for(f"/api/v1/events/soak/tables/H{table + 1}/hands/{number + 1}/", hand)
    daidee.milliseconds_for(PAGES[turn % len(PAGES)])
    daidee.milliseconds_for(f"/e/soak/tables/H{table + 1}/?x={turn}")
    daidee.milliseconds_for(f"/api/v1/events/soak/tables/H{table + 1}/?unsent=0", signed_in=True)
    if turn % 100 == 0:
        daidee.milliseconds_for("/e/soak/results.xlsx")


def soak(folder: Path, minutes: int) -> Iterator[Figure]:
    daidee, sizes, heaps, turns = Installation(folder / "soak"), [], [], count()
    daidee.store(event_file("soak", PLAYERS, played=False))
    with daidee.serving(), ProcessPoolExecutor(1) as hall:
        watching = hall.submit(poll, daidee.port, "/e/soak/", SCREENS, 60 * minutes)
        start = time.monotonic()
        for minute in range(1, minutes + 1):
            while (now := time.monotonic()) < start + 60 * minute:
                _change_and_look(daidee, turn := next(turns))
                time.sleep(max(0, now + SECONDS_BETWEEN_CHANGES - time.monotonic()))
            sizes.append(daidee.megabytes())
            # The rest is its share of libraries, which moves as other programs come and go.
            heaps.append(daidee.megabytes("Pss_Anon"))
            result = f"{sizes[-1]:.1f} MB, of which {heaps[-1]:.1f} its own"
            yield Figure(f"memory after {minute} min, {turn + 1:,} changes", result)
        answers = watching.result()
    yield Figure("the screens' answers", str(dict(answers)), set(answers) <= {"200", "304"})
    growth = median(heaps[-3:]) - median(heaps[minutes // 2 :][:3])
    yield Figure("growth in the second half", f"{growth:.1f} MB", growth <= MOST_GROWTH_MB)
    yield Figure("the most", f"{max(sizes):.1f} MB", max(sizes) <= 150)

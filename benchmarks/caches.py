"""What each cache and each memoised read saves: the same work with it emptied, and with it full.

uv run python -m benchmarks.caches
"""

import io
import json
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import django
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.test import RequestFactory

from benchmarks.cost import event_of, recorded_sheet
from benchmarks.installation import HANDS, event_file

PLAYERS = 64
ROUNDS = 21

Step = Callable[[], object]


class Row(NamedTuple):
    name: str
    work: Step
    empty: Step
    in_front: tuple[Step, ...] = ()
    """Empties the caches that would otherwise answer first."""


def _store_events(folder: Path) -> None:
    call_command("migrate", verbosity=0)
    for event in (
        event_file("cup", PLAYERS),
        event_file("short", PLAYERS) | {"name_display": "short"},
        event_of("recorded", PLAYERS // 4, recorded_sheet(HANDS), recorded=True),
    ):
        file = folder / f"{event['slug']}.json"
        file.write_text(json.dumps(event))
        call_command("import_event", file, stderr=io.StringIO())


def _get(handler: WSGIHandler, path: str, token: str = "") -> None:
    headers = {"Host": "localhost"} | ({"Authorization": f"Bearer {token}"} if token else {})
    response = handler(
        RequestFactory().get(path, headers=headers).environ, lambda *_: io.BytesIO().write
    )
    response.close()
    if response.status_code != 200:
        raise SystemExit(f"{path} answered {response.status_code}.")


def _rows() -> Iterator[Row]:
    # Models cannot be imported until Django is set up.
    from django.contrib.auth.models import User
    from knox.models import AuthToken

    from tournament.caching.responses import response_cache
    from tournament.standings.backdrop import backdrops
    from tournament.standings.findings import sheet_findings
    from tournament.standings.reading import sheet_scores
    from tournament.standings.recorded import sheet_marks
    from tournament.standings.short_names import shorten
    from tournament.templatetags.panels import drawn_panels
    from tournament.web.api.schema_view import schema_document

    _row, token = AuthToken.objects.create(User.objects.create_superuser("head"))
    get = partial(_get, WSGIHandler())
    board, pages = partial(get, "/e/cup/"), (response_cache.clear, cache.clear)
    yield Row("whole responses: the board", board, response_cache.clear)
    for what, path in (("board", "/e/cup/"), ("xlsx", "/e/cup/results.xlsx")):
        yield Row(f"once per revision: the {what}", partial(get, path), cache.clear, pages[:1])
    pad = partial(get, "/api/v1/events/cup/tables/S1/", token)
    yield Row("once per revision: a pad's poll in the semis", pad, cache.clear)
    yield Row("the API's schema", partial(get, "/api/v1/schema/"), schema_document.cache_clear)
    yield Row("tables' panels: rebuilding the board", board, drawn_panels.clear, pages)
    yield Row("the backdrop: rebuilding the board", board, backdrops.clear, pages)
    yield Row("sheets' scores: rebuilding the board", board, sheet_scores.clear, pages)
    recorded = partial(get, "/e/recorded/")
    yield Row("records' marks: rebuilding the board", recorded, sheet_marks.clear, pages)
    in_front = (*pages, sheet_marks.clear)
    yield Row("records' findings: rebuilding the board", recorded, sheet_findings.clear, in_front)
    short_board = partial(get, "/e/short/")
    yield Row("short names: rebuilding the board", short_board, shorten.cache_clear, pages)


def _milliseconds(work: Step, *first: Step) -> float:
    for step in first:
        step()
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DAIDEE_DATA_DIR=folder, DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
        django.setup()
        _store_events(Path(folder))
        print(f"{'CPU time, ms':50} {'emptied':>8} {'full':>8}")
        for name, work, empty, in_front in _rows():
            rounds = [
                (_milliseconds(work, *in_front, empty), _milliseconds(work, *in_front))
                for _ in range(ROUNDS)
            ]
            emptied, full = map(median, zip(*rounds, strict=True))
            print(f"{name:50} {emptied:8.2f} {full:8.2f}", flush=True)


if __name__ == "__main__":
    main()

"""The folder of the backups that Daidee makes by itself, and which of them it keeps."""

import re
import time
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from tournament.config.data_folder import taking_turns
from tournament.files.backups.saving import PARTIAL

_STAMP = "%Y-%m-%dT%H%M%S%z"
_NAME = re.compile(
    r"(?P<series>automatic|before-migration)-(?P<stamp>[-\dT]+Z)(-n(?P<number>\d+))?\.zip"
)
# The last backup of each of so many seconds, hours, days and months that have one.
KEPT = {_STAMP: 10, "%Y-%m-%dT%H": 6, "%Y-%m-%d": 7, "%Y-%m": 6}
_ABANDONED_AFTER_SECONDS = 3600


class Backup(NamedTuple):
    """They sort by number, because a laptop's clock can be set back. 0.1.0's have none: 0."""

    number: int
    made_at: datetime
    series: str
    path: Path


def backups_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def list_backups(folder: Path | None = None) -> list[Backup]:
    """In the order in which they were made. A file that somebody has renamed is theirs."""
    backups = []
    for path in (folder or backups_folder()).glob("*.zip"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name["stamp"], _STAMP)  # noqa: DTZ007
                backups.append(Backup(int(name["number"] or 0), made_at, name["series"], path))
    return sorted(backups)


def latest_backup() -> Backup | None:
    return max(list_backups(), default=None)


def writing_backups() -> AbstractContextManager[None]:
    """Held while one is made or written again, by whichever process."""
    return taking_turns(settings.DATA_DIR / "backups.lock")


def remove_partial_backups() -> None:
    """With `writing_backups` held, any such file is what a crash left."""
    for path in backups_folder().glob(f"*{PARTIAL}"):
        path.unlink(missing_ok=True)


def next_path(series: str) -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    latest = latest_backup()
    number = latest.number + 1 if latest else 1
    return backups_folder() / f"{series}-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}-n{number}.zip"


def worth_keeping(
    times: Collection[datetime], *, order: Callable[[datetime], Any] | None = None
) -> set[datetime]:
    """`order` is a sort key that puts the times as they really came, if the clock does not."""
    kept = set()
    for period, how_many in KEPT.items():
        last_of_each: dict[str, datetime] = {}
        for each in sorted(times, key=order, reverse=True):
            last_of_each.setdefault(timezone.localtime(each).strftime(period), each)
        kept |= set(list(last_of_each.values())[:how_many])
    return kept


def thin_out(series: str, *, newest: Path) -> None:
    """`newest` stays, whatever its name says."""
    backups = [each for each in list_backups(newest.parent) if each.series == series]
    by_time = {each.made_at: each for each in backups}
    kept = {by_time[each].path for each in worth_keeping(by_time, order=by_time.get)}
    for path in {each.path for each in backups} - kept - {newest}:
        path.unlink(missing_ok=True)
    for path in newest.parent.glob(f"*{PARTIAL}"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()

"""The folder of the backups that Daidee makes by itself, and which of them it keeps."""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from tournament.files.backups.saving import PARTIAL

_STAMP = "%Y-%m-%dT%H%M%S%z"
# The last backup of each of so many seconds, hours, days and months that have one.
KEPT = {_STAMP: 10, "%Y-%m-%dT%H": 6, "%Y-%m-%d": 7, "%Y-%m": 6}
_ABANDONED_AFTER_SECONDS = 3600


def next_path(series: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{series}-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}.zip"


def worth_keeping(times: Collection[datetime]) -> set[datetime]:
    kept = set()
    for period, how_many in KEPT.items():
        last_of_each = {timezone.localtime(each).strftime(period): each for each in sorted(times)}
        kept |= set(list(last_of_each.values())[-how_many:])
    return kept


def thin_out(series: str, *, newest: Path) -> None:
    """`newest` stays whatever its name says, because a laptop's clock can be set back."""
    made = {}
    for path in newest.parent.iterdir():
        # A file that somebody has renamed is theirs.
        with suppress(ValueError):
            made[datetime.strptime(path.name, f"{series}-{_STAMP}.zip")] = path  # noqa: DTZ007
    for when in made.keys() - worth_keeping(made):
        if made[when] != newest:
            made[when].unlink(missing_ok=True)
    for path in newest.parent.glob(f"*{PARTIAL}"):
        with suppress(FileNotFoundError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()

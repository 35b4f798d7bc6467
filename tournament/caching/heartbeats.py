"""When each table's phone was last heard, and what it still holds.

This is in the cache alone: a heartbeat must not write to the database or raise the revision, and
if one is lost the next comes two seconds later.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from tournament.models import Table

KEPT_SECONDS = 12 * 3600
SILENCE = timedelta(seconds=15)
MOST_PHONES = 4


class Heartbeat(NamedTuple):
    who: str
    at: datetime
    unsent: int
    refused: list[int]
    """The numbers of the hands that wait there for a person's decision."""

    @property
    def is_recent(self) -> bool:
        return abs(timezone.now() - self.at) < SILENCE


def note_heartbeat(table: Table, *, who: str, unsent: int, refused: list[int]) -> None:
    others = [each for each in cache.get(_key(table), []) if each.who != who]
    beats = [Heartbeat(who, timezone.now(), unsent, refused), *others]
    cache.set(_key(table), beats[:MOST_PHONES], KEPT_SECONDS)


def heartbeats_at(tables: Iterable[Table]) -> dict[str, list[Heartbeat]]:
    """By table name, and then by who sent them."""
    names = {_key(table): table.name for table in tables}
    return {names[key]: sorted(beats) for key, beats in cache.get_many(names).items()}


def _key(table: Table) -> str:
    return f"heartbeats:{table.pk}"

"""When each table's phone was last heard, and what it still holds.

This is in the cache alone: a heartbeat must not write to the database or raise the revision, and
if one is lost the next comes two seconds later.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.utils import timezone

from tournament.models import Action, Table
from tournament.standings.reading import read_actors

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
    """For tables of one event: by table name, and then by who sent them."""
    by_key = {_key(table): table for table in tables}
    heard = cache.get_many(by_key)
    if not heard:
        return {}
    # A command that erases the referees' names cannot reach this process's cache.
    event = by_key[next(iter(heard))].stage.event
    erased = event.audit_entries.filter(action=Action.NAMES_ERASED).order_by("revision").last()
    players = read_actors(event, {beat.who for beats in heard.values() for beat in beats})
    return {
        by_key[key].name: [
            each._replace(who=str(players.get(each.who, each.who))) for each in since
        ]
        for key, beats in heard.items()
        if (since := sorted(beat for beat in beats if not erased or beat.at > erased.at))
    }


def _key(table: Table) -> str:
    return f"heartbeats:{table.pk}"

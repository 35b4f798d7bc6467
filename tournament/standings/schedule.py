"""When and where the stages are played, and which tables will miss the bell."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Max

from scoring.models import hands_of
from tournament.models import Event, Stage
from tournament.standings.values import Standings, TableStanding
from tournament.standings.whereabouts import stage_in_play


class Days(NamedTuple):
    first: date
    last: date


class LateTable(NamedTuple):
    table: TableStanding
    finish: datetime


def read_schedule(event: Event) -> list[Stage]:
    """The stages of the format that have a start, a length or a place."""
    return [stage for stage in event.stages.all() if stage.is_scheduled and stage.is_in_format]


def days_of(event: Event, starts: Sequence[datetime | None]) -> Days | None:
    """As announced, or else those of its stages' starts."""
    if event.starts_on:
        return Days(event.starts_on, event.ends_on or event.starts_on)
    days = [start.astimezone(ZoneInfo(event.time_zone)).date() for start in starts if start]
    return Days(min(days), max(days)) if days else None


def current_sitting(schedule: Sequence[Stage], standings: Standings) -> Stage | None:
    """The stage that is being played or waited for, if it is in the schedule."""
    in_play = stage_in_play(standings)
    for stage in standings.stages:
        is_over = stage.tables and all(table.complete for table in stage.tables)
        is_passed = in_play and stage.position < in_play.position
        if not (is_over or is_passed):
            return next((each for each in schedule if each.key == stage.key), None)
    return None


def expected_finish(
    *, start: datetime, last_hand: datetime, now: datetime, played: int, out_of: int
) -> datetime:
    """At the pace of the hands so far. The one in play counts once it is slower than those."""
    pace = (now - start) / (played + 1)
    if played:
        pace = max(pace, (last_hand - start) / played)
    return start + pace * out_of


def late_tables(sitting: Stage, standings: Standings, now: datetime) -> list[LateTable]:
    """Those that will not finish by the bell, the latest first."""
    start, bell = sitting.starts_at, sitting.ends_at
    if not (start and bell and start < now):
        return []
    [stage] = [each for each in standings.stages if each.key == sitting.key]
    # A correction is no sign of how fast a table plays.
    hands = hands_of(stage.game).filter(sheet__table__stage=sitting, version=1)
    last_hands = dict(hands.order_by().values_list("sheet").annotate(Max("entered_at")))

    def finish(table: TableStanding) -> datetime:
        return expected_finish(
            start=start,
            last_hand=last_hands.get(table.sheet, start),
            now=now,
            played=len(table.results),
            out_of=stage.counting.played,
        )

    playing = [LateTable(table, finish(table)) for table in stage.tables if not table.complete]
    return sorted((each for each in playing if each.finish > bell), key=lambda e: bell - e.finish)

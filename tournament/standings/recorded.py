"""The recorded hands of an event, judged under its present rules."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from scoring.models import Hand, Recording
from scoring.recordings import JudgedHand, judge_sheet
from tournament.models import Event, Table
from tournament.rules import EventRules
from tournament.standings.reading import read_names, read_table


def judged_hands(event: Event) -> dict[str, dict[int, JudgedHand]]:
    """By table name and hand number. Tables without records are left out."""
    return _judge(list(_recorded_tables(event).distinct().select_related("stage")), event.rules)


def has_records(event: Event) -> bool:
    return _recorded_tables(event).exists()


def _recorded_tables(event: Event) -> QuerySet[Table]:
    return Table.objects.filter(stage__event=event, sheet__recordings__isnull=False)


def judged_hands_at(table: Table) -> dict[int, JudgedHand]:
    return _judge([table], table.stage.event.rules).get(table.name, {})


def players_of_hand(table: Table, number: int) -> list[str]:
    """Their full names, by seat, so this is for staff."""
    names = read_names(table.stage.event)
    return [names[seat.player_at(number)] for seat in read_table(table).seats]


def disputes(recorded: dict[str, dict[int, JudgedHand]]) -> list[tuple[str, JudgedHand]]:
    return [
        (table, judged)
        for table, hands in recorded.items()
        for judged in hands.values()
        if judged.is_disputed
    ]


def _judge(tables: Sequence[Table], rules: EventRules) -> dict[str, dict[int, JudgedHand]]:
    ids = [table.sheet_id for table in tables]
    recordings, versions = defaultdict(list), defaultdict(list)
    for recording in Recording.objects.filter(sheet__in=ids):
        recordings[recording.sheet_id].append(recording)
    for hand in Hand.objects.filter(sheet__in=list(recordings)):
        versions[hand.sheet_id].append(hand)
    return {
        table.name: judge_sheet(recordings[sheet], versions[sheet], rules)
        for table in tables
        if (sheet := table.sheet_id) and sheet in recordings
    }

"""The recorded hands of an event, judged under its present rules."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, QuerySet

from games.protocol import AnyGame
from scoring.models import HandVersion, Recording, hands_of
from scoring.recordings import JudgedHand, compare_sheet, current_recordings
from tournament.models import Event, Table
from tournament.rules import MOST_TABLES, AnyRules
from tournament.standings.findings import findings_on
from tournament.standings.memo import LatestValues
from tournament.standings.reading import read_names, read_table
from tournament.standings.values import Standings, TableStanding


class RecordMark(NamedTuple):
    """All that a list of hands shows of a `JudgedHand`."""

    number: int
    is_over: bool
    is_disputed: bool
    is_upheld: bool


Stamps = Mapping[UUID, Hashable]
"""For each sheet with records, what changes when a record does, or when a hand is replaced."""

sheet_marks: LatestValues[tuple[RecordMark, ...]] = LatestValues(4 * MOST_TABLES)


def judged_hands(event: Event) -> dict[str, dict[int, JudgedHand]]:
    """By table name and hand number, with every record loaded. Tables without any are left out."""
    tables = _recorded_tables(event).distinct().select_related("stage")
    names = {table.sheet_id: table.name for table in tables if table.sheet_id}
    judged = _judge(names, event.game, event.rules, Recording.objects.all())
    return {name: judged[sheet] for sheet, name in names.items()}


def has_records(event: Event) -> bool:
    return _recorded_tables(event).exists()


def _recorded_tables(event: Event) -> QuerySet[Table]:
    return Table.objects.filter(stage__event=event, sheet__recordings__isnull=False)


def judged_hands_at(table: Table) -> dict[int, JudgedHand]:
    sheet, event = table.sheet_id, table.stage.event
    return _judge([sheet], event.game, event.rules)[sheet] if sheet else {}


def recorded_numbers(table: Table) -> list[int]:
    """The keys of `judged_hands_at`, with nothing judged."""
    recordings = Recording.objects.filter(sheet=table.sheet_id).defer("record")
    has_moves = set(recordings.filter(record__isnull=False).values_list("pk", flat=True))
    if not has_moves:
        return []
    versions = hands_of(table.stage.event.game).filter(sheet=table.sheet_id)
    current = current_recordings(recordings, list(versions))
    return [each.number for each in current if each.pk in has_moves]


def read_stamps(event: Event) -> Stamps:
    """Rows are only ever added. The time tells apart a database that was restored from a copy."""

    def stamps_of(rows: QuerySet[Recording] | QuerySet[HandVersion]) -> Stamps:
        by_sheet = rows.filter(sheet__table__stage__event=event).values_list("sheet")
        return {row[0]: row[1:] for row in by_sheet.annotate(Count("pk"), Max("entered_at"))}

    recorded = stamps_of(Recording.objects.all())
    replaced = stamps_of(hands_of(event.game).filter(version__gt=1)) if recorded else {}
    return {sheet: (stamp, replaced.get(sheet)) for sheet, stamp in recorded.items()}


def record_marks(
    tables: Iterable[TableStanding], stamps: Stamps, rules: AnyRules
) -> dict[str, tuple[RecordMark, ...]]:
    """By table name. Only a table that has changed is read again."""

    def read(sheets: list[UUID]) -> dict[UUID, tuple[RecordMark, ...]]:
        return {
            sheet: tuple(
                RecordMark(hand.number, hand.is_over, hand.is_disputed, hand.is_upheld)
                for hand in hands.values()
            )
            for sheet, hands in _judge(sheets, recorded[0].game, rules).items()
        }

    recorded = [table for table in tables if table.sheet in stamps]
    versions = {table.sheet: (rules, stamps[table.sheet], table.results) for table in recorded}
    marks = sheet_marks.get_many(versions, read)
    return {table.name: marks[table.sheet] for table in recorded}


def open_disputes(event: Event, standings: Standings) -> list[tuple[str, JudgedHand]]:
    """As `disputes` of all the event's hands, but reads only the tables that have one."""
    tables = standings.tables
    marks = record_marks(tables.values(), read_stamps(event), event.rules)
    names = {tables[name].sheet: name for name in marks if any(m.is_disputed for m in marks[name])}
    return disputes(
        {names[sheet]: hands for sheet, hands in _judge(names, event.game, event.rules).items()}
    )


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


def _judge(
    sheets: Collection[UUID],
    game: AnyGame,
    rules: AnyRules,
    rows: QuerySet[Recording] | None = None,
) -> dict[UUID, dict[int, JudgedHand]]:
    """Unless `rows` has them, a hand's moves are loaded only if somebody asks for them."""
    rows = Recording.objects.defer("record") if rows is None else rows
    recordings, versions = defaultdict(list), defaultdict(list)
    for recording in rows.filter(sheet__in=list(sheets)):
        recordings[recording.sheet_id].append(recording)
    for hand in hands_of(game).filter(sheet__in=list(recordings)):
        versions[hand.sheet_id].append(hand)
    current = {sheet: current_recordings(own, versions[sheet]) for sheet, own in recordings.items()}
    findings = findings_on(current, rules)
    return {sheet: compare_sheet(findings.get(sheet, ()), versions[sheet]) for sheet in sheets}

"""Stores an event file by making the same changes as the pages would, in one transaction."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import InvalidError, RefusalError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.check_in import check_in
from tournament.changes.endings import close_table, record_draw
from tournament.changes.events import SHEET_FORMAT, change_privacy, create_event, slug_is_taken
from tournament.changes.format import change_format, every_hand_counts
from tournament.changes.hands import import_hands
from tournament.changes.penalties import import_penalties, new_penalty
from tournament.changes.players import add_players, import_players
from tournament.changes.recordings import RecordImport, uphold_result
from tournament.changes.seating import seat_stage
from tournament.changes.substitutes import seat_substitute
from tournament.files.event_file.drafts import is_worth_drafting, open_draft
from tournament.files.event_file.schema import (
    EventFile,
    PlayerEntry,
    RecordEntry,
    StageEntry,
    StageFormat,
    StageRules,
    TableEntry,
)
from tournament.models import Event, Player, StageKind, Table, Team
from tournament.rules import DEFAULT_ADVANCE, drops_hands
from tournament.standings.lookups import TeamsByName


def import_event(*, file: EventFile, by: Actor) -> Event:
    with preparing_import(file=file, by=by) as store:
        return store()


@contextmanager
def preparing_import(*, file: EventFile, by: Actor) -> Iterator[Callable[[], Event]]:
    """Do the slow part of an import, and give the function that stores it, whole or not at all."""
    if not is_worth_drafting():
        yield partial(_make_event, file, by)
        return
    # A draft knows neither who may create an event nor which slugs are taken.
    with transaction.atomic():
        _create_event(file, by)
        transaction.set_rollback(True)
    with open_draft() as draft:
        with draft.in_place_of_the_database():
            drafted = _make_event(file, replace(by, is_unrestricted=True))

        @transaction.atomic
        def store() -> Event:
            if Event.objects.filter(slug=file.slug).exists():
                raise _naming_its_field(slug_is_taken(file.slug))
            draft.store()
            return Event.objects.get(pk=drafted.pk)

        yield store


@transaction.atomic
def _make_event(file: EventFile, by: Actor) -> Event:
    event = _create_event(file, by)
    _Import(event, by).store(file)
    return Event.objects.get(pk=event.pk)


def _create_event(file: EventFile, by: Actor) -> Event:
    try:
        return create_event(
            slug=file.slug,
            name=file.name,
            public=file.public,
            time_zone=file.time_zone,
            game=file.table_game,
            rules=file.rules,
            teams=file.teams,
            table_counts=_table_counts(file),
            by=by,
        )
    except InvalidError as error:
        raise _naming_its_field(error) from None


def _naming_its_field(error: InvalidError) -> InvalidError:
    return InvalidError(f"{error.field}: {error}")


def _table_counts(file: EventFile) -> dict[StageKind, int]:
    """The file's format. Where it stops early, later stages get seats for all the berths."""
    listed = [*file.stages, *file.planned_stages]
    kinds = [stage.kind for stage in listed]
    if kinds != [kind for kind in StageKind if kind in kinds]:
        raise InvalidError(
            _("The stages are heats, semis and final, in that order and once each, not %(kinds)s.")
            % {"kinds": show_list(kinds[:6])},
            field="stages",
        )
    if not listed:
        return SHEET_FORMAT
    counts = {each.kind: len(each.tables) or SHEET_FORMAT[each.kind] for each in file.stages}
    counts |= {each.kind: each.table_count for each in file.planned_stages}
    if kinds == [StageKind.HEATS]:
        seats = len(file.table_game.seats)
        berths = counts[StageKind.HEATS] * min(listed[0].advance or DEFAULT_ADVANCE, seats)
        if berths > seats:
            counts[StageKind.SEMIS] = math.ceil(berths / seats)
    return counts


@contextmanager
def _at(place: object) -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        raise InvalidError(f"{place}: {error}") from None


class _Import:
    def __init__(self, event: Event, by: Actor) -> None:
        self.event = event
        self.by = by
        self.teams = TeamsByName(event)

    def store(self, file: EventFile) -> None:
        roster = []
        for number, entry in enumerate(file.roster, 1):
            with _at(_("Roster entry %(number)s") % {"number": number}):
                name, team, tag = self.person(entry)
            roster.append(Player(event=self.event, name=name, team=team, tag=tag))
            if entry.number:
                roster[-1].number = entry.number
        last_number = file.last_player_number or 0
        import_players(event=self.event, players=roster, last_number=last_number, by=self.by)
        here = [
            player.pk for player, entry in zip(roster, file.roster, strict=True) if entry.checked_in
        ]
        if here:
            check_in(event=self.event, players=here, by=self.by)
        change_privacy(
            event=self.event,
            name_display=file.name_display,
            final_held_back=file.final_held_back,
            by=self.by,
        )

        for listed in [*file.stages, *file.planned_stages]:
            with _at(listed.kind.label):
                self.store_format(listed)
        for stage in file.stages:
            if stage.tables:
                self.store_stage(stage)

        penalties = []
        for number, penalty in enumerate(file.penalties, 1):
            with _at(_("Penalty %(number)s") % {"number": number}):
                reason = penalty.reason.strip() or _("No reason was recorded.")
                penalties.append(new_penalty(self.teams[penalty.team], reason, self.by))
        import_penalties(event=self.event, penalties=penalties, by=self.by)

    def store_format(self, entry: StageFormat) -> None:
        stage = self.event.stages.get(key=entry.kind)
        rules = entry.rules or StageRules()
        if rules.hands_counted is not None and not drops_hands(self.event.game):
            raise every_hand_counts()
        change_format(
            stage=stage,
            table_count=stage.table_count,
            advance=DEFAULT_ADVANCE if entry.advance is None else entry.advance,
            hands_played=rules.hands_played,
            hands_counted=rules.hands_counted,
            by=self.by,
        )

    def store_stage(self, entry: StageEntry) -> None:
        people = list(self.seated_people(entry.kind, entry.tables))
        seats = len(self.event.game.seats)
        with _at(entry.kind.label):
            players = add_players(event=self.event, players=people, exact=True, by=self.by)
            ids = [each.pk for each in players]
            stage = seat_stage(
                stage=self.event.stages.get(key=entry.kind),
                seating=[ids[at : at + seats] for at in range(0, len(ids), seats)],
                override=entry.override or "",
                by=self.by,
            )
        for table, played in zip(stage.tables.all(), entry.tables, strict=False):
            with _at(table.name):
                self.store_table(table, played)

    def store_table(self, table: Table, entry: TableEntry) -> None:
        if entry.hands:
            result_type = self.event.game.result_type
            results = [result_type(*msgspec.structs.astuple(hand)) for hand in entry.hands]
            import_hands(table=table, results=results, by=self.by)
        for each in sorted(entry.substitutions, key=lambda each: each.from_hand):
            with _at(_("Substitute %(name)s") % {"name": each.player[:50]}):
                name, team, tag = self.person(each)
                seat_substitute(
                    table=table,
                    seat=each.seat,
                    from_hand=each.from_hand,
                    name=name,
                    team=team,
                    tag=tag,
                    ahead=True,
                    by=self.by,
                )
        if entry.records:
            self.store_records(table, entry.records)
        if entry.draw:
            with _at("draw"):
                record_draw(table=table, cards=entry.draw, by=self.by)
        if entry.closed_early is not None:
            with _at("closed_early"):
                close_table(table=table, reason=entry.closed_early, by=self.by)

    def store_records(self, table: Table, entries: Sequence[RecordEntry]) -> None:
        records = RecordImport(table, self.by)
        for entry in entries:
            with _at(_("The record of hand %(number)s") % {"number": entry.hand}):
                records.add(entry.hand, entry.record)
                if entry.upheld is not None:
                    records.store()
                    uphold_result(
                        table=table, number=entry.hand, version=1, reason=entry.upheld, by=self.by
                    )
        records.store()

    def seated_people(
        self, kind: StageKind, tables: Sequence[TableEntry]
    ) -> Iterator[tuple[str, Team | None, str]]:
        for number, table in enumerate(tables, 1):
            for seat, entry in enumerate(table.seats, 1):
                place = {"table": kind.table_name(number), "seat": seat}
                with _at(_("%(table)s seat %(seat)s") % place):
                    person = self.person(entry)
                yield person

    def person(self, entry: PlayerEntry) -> tuple[str, Team | None, str]:
        name, tag = entry.player.strip(), (entry.tag or "").strip()
        validate(Player(name=name, tag=tag))
        return name, self.teams.or_none(entry.team), tag

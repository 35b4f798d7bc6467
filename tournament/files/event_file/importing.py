"""Stores an event file by making the same changes as the pages would, in one transaction."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.check_in import check_in
from tournament.changes.cut_draw import record_cut_draw
from tournament.changes.endings import close_table, record_draw
from tournament.changes.events import SHEET_FORMAT, change_privacy, create_event, slug_is_taken
from tournament.changes.format import change_format, every_hand_counts
from tournament.changes.hands import import_hands
from tournament.changes.penalties import import_penalties, new_penalty
from tournament.changes.recordings import RecordImport, uphold_result
from tournament.changes.rounds import change_rounds
from tournament.changes.seating import seat_stage
from tournament.changes.self_service import SETTINGS, change_self_service
from tournament.changes.substitutes import seat_substitute
from tournament.files.event_file.drafts import is_worth_drafting, open_draft
from tournament.files.event_file.face import store_face
from tournament.files.event_file.people import People
from tournament.files.event_file.places import at
from tournament.files.event_file.schema import (
    DrawnCard,
    EventFile,
    RecordEntry,
    RosterEntry,
    StageEntry,
    StageFormat,
    StageRules,
    TableEntry,
)
from tournament.files.event_file.stages import stages_by_key, table_counts
from tournament.models import Event, Player, Stage, StageKind, Table
from tournament.models.stages import round_place
from tournament.rules import DEFAULT_ADVANCE, drops_hands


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
    _Import(event, file, by).store()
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
            table_counts=table_counts(file) or SHEET_FORMAT,
            by=by,
        )
    except InvalidError as error:
        raise _naming_its_field(error) from None


def _naming_its_field(error: InvalidError) -> InvalidError:
    return InvalidError(f"{error.field}: {error}")


class _Import:
    def __init__(self, event: Event, file: EventFile, by: Actor) -> None:
        self.event, self.file, self.by = event, file, by
        self.people = People(event, file, by)

    def store(self) -> None:
        file = self.file
        with at("stages"):
            stages = stages_by_key(file)
        roster = dict(zip(self.people.store_roster(), file.roster, strict=True))
        change_privacy(
            event=self.event,
            name_display=file.name_display,
            final_held_back=file.final_held_back,
            by=self.by,
        )
        allowed = {key: getattr(file, key) is True for key in SETTINGS}
        change_self_service(event=self.event, by=self.by, **allowed)
        self.store_format(stages)
        seated = {key: each for key, each in stages.items() if isinstance(each, StageEntry)}
        # In the order of the day: who has withdrawn, and the draw, decide the cut.
        self.store_stages(seated, rounds=True)
        self.store_attendance(roster)
        if file.rounds and file.rounds.draw:
            with at("rounds: draw"):
                self.store_cut_draw(file.rounds.draw)
        self.store_stages(seated, rounds=False)
        self.people.settle()
        self.store_penalties()
        if file.face:
            with at("face"):
                store_face(self.event, file.face, self.by)

    def store_format(self, stages: Mapping[str, StageFormat]) -> None:
        if rounds := self.file.rounds:
            with at("rounds"):
                change_rounds(event=self.event, rounds=rounds.rules, by=self.by, may_give_up=True)
        counts = table_counts(self.file)
        for stage in self.event.stages.all():
            entry = stages.get(stage.key)
            if entry is None and (stage.is_round or not counts):
                continue
            entry = entry or StageFormat(StageKind(stage.kind))
            rules = entry.rules or StageRules()
            with at(stage.label):
                if rules.hands_counted is not None and not drops_hands(self.event.game):
                    raise every_hand_counts()
                change_format(
                    stage=stage,
                    table_count=counts.get(entry.kind, 0),
                    advance=DEFAULT_ADVANCE if entry.advance is None else entry.advance,
                    hands_played=rules.hands_played,
                    hands_counted=rules.hands_counted,
                    may_give_up=True,
                    by=self.by,
                )

    def store_attendance(self, roster: Mapping[Player, RosterEntry]) -> None:
        if here := [player.pk for player, entry in roster.items() if entry.checked_in]:
            check_in(event=self.event, players=here, by=self.by)
        stages = {stage.key: stage for stage in self.event.stages.all()}
        for player, entry in roster.items():
            with at(player):
                if entry.withdrawn:
                    withdraw_player(player=player, by=self.by)
                for number in entry.sits_out:
                    if (stage := stages.get(round_place(number)["key"])) is None:
                        raise InvalidError(_("There is no round %(number)s.") % {"number": number})
                    sit_out(player=player, stage=stage, by=self.by)

    def store_cut_draw(self, entries: Sequence[DrawnCard]) -> None:
        cards = {self.people.known(each).pk: each.card for each in entries}
        if len(cards) < len(entries):
            raise InvalidError(_("Each player draws one card."))
        record_cut_draw(event=self.event, cards=cards, by=self.by)

    def store_penalties(self) -> None:
        penalties = []
        for number, entry in enumerate(self.file.penalties, 1):
            with at(_("Penalty %(number)s") % {"number": number}):
                reason = entry.reason.strip() or _("No reason was recorded.")
                penalties.append(new_penalty(self.people.penalised(entry), reason, self.by))
        with at("penalties"):
            import_penalties(event=self.event, penalties=penalties, by=self.by)

    def store_stages(self, entries: Mapping[str, StageEntry], *, rounds: bool) -> None:
        for stage in self.event.stages.filter(key__in=entries):
            entry = entries[stage.key]
            if stage.is_round == rounds and (entry.tables or entry.byes):
                self.store_stage(stage, entry)

    def store_stage(self, stage: Stage, entry: StageEntry) -> None:
        seats = {
            _("%(table)s seat %(seat)s") % {"table": stage.table_name(number), "seat": seat}: who
            for number, table in enumerate(entry.tables, 1)
            for seat, who in enumerate(table.seats, 1)
        }
        byes = {
            _("%(stage)s, bye %(number)s") % {"stage": stage.label, "number": number}: who
            for number, who in enumerate(entry.byes, 1)
        }
        ids = [player.pk for player in self.people.in_stage({**seats, **byes})]
        size = len(self.event.game.seats)
        seating = [ids[first : first + size] for first in range(0, len(seats), size)]
        with at(stage.label):
            stage = seat_stage(
                stage=stage,
                seating=seating,
                byes=ids[len(seats) :],
                override=entry.override or "",
                by=self.by,
            )
        for table, played, sitting in zip(stage.tables.all(), entry.tables, seating, strict=False):
            with at(table.name):
                self.store_table(table, played, dict(enumerate(sitting, 1)))

    def store_table(self, table: Table, entry: TableEntry, sitting: dict[int, int]) -> None:
        if entry.hands:
            result_type = self.event.game.result_type
            results = [result_type(*msgspec.structs.astuple(hand)) for hand in entry.hands]
            import_hands(table=table, results=results, by=self.by)
        for each in sorted(entry.substitutions, key=lambda each: each.from_hand):
            with at(_("Substitute %(name)s") % {"name": each.player[:50]}):
                player, team = self.people.substitute(each, sitting.values())
                sitting[each.seat] = player.pk
                seat_substitute(
                    table=table,
                    seat=each.seat,
                    from_hand=each.from_hand,
                    name=player.name,
                    player=player,
                    team=team,
                    ahead=True,
                    by=self.by,
                )
        if entry.records:
            self.store_records(table, entry.records)
        if entry.draw:
            with at("draw"):
                record_draw(table=table, cards=entry.draw, by=self.by)
        if entry.closed_early is not None:
            with at("closed_early"):
                close_table(table=table, reason=entry.closed_early, by=self.by)

    def store_records(self, table: Table, entries: Sequence[RecordEntry]) -> None:
        records = RecordImport(table, self.by)
        for entry in entries:
            with at(_("The record of hand %(number)s") % {"number": entry.hand}):
                records.add(entry.hand, entry.record)
                if entry.upheld is not None:
                    records.store()
                    uphold_result(
                        table=table, number=entry.hand, version=1, reason=entry.upheld, by=self.by
                    )
        records.store()

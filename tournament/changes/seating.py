"""Seating a stage, and what an organiser can do about a seating afterwards."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from games.big_two.seats import SEATS
from games.translation import show_list
from scoring.models import Hand, Sheet
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason
from tournament.access import Actor
from tournament.changes.format import lay_tables
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.players import store_players
from tournament.models import Action, Event, Player, Seat, Stage, StageKind, Table
from tournament.rules import MOST_TABLES
from tournament.standings.berths import objections
from tournament.standings.marks import seating_basis
from tournament.standings.reading import read_standings
from tournament.standings.values import StageStanding, TeamTag


@transaction.atomic
def seat_stage(
    *,
    stage: Stage,
    seating: Sequence[Sequence[int | None]],
    by: Actor,
    override: str = "",
    replaces: int | None = None,
) -> Stage:
    """Seat a player, by id, at each seat of each table. None seats a new stand-in.

    To reseat, `replaces` names the stage's `seating_version`. A table whose four players stay
    as they are keeps its sheet; any other gets a new one, and the old one is kept.
    An override waives the draws that the stage before is still waiting for.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    was_seated = stage.is_seated
    if was_seated and replaces != stage.seating_version:
        raise ConflictError(
            _("This stage has been seated in the meantime, and that stands. Look at it first."),
            field="replaces",
        )
    earlier = _earlier_stages(stage)
    tables = _read_seating(stage, seating)
    laid = lay_tables(stage, len(tables))
    reseated = _take_seats(laid, tables)
    # From the stored seats, since a table that has begun keeps the teams that it began with.
    seats = Seat.objects.filter(sheet__in=[table.sheet_id for table in laid])
    teams = [TeamTag.or_none(seat.team) for seat in seats.select_related("team").order_by("pk")]
    if stage.kind == StageKind.FINAL and not any(teams):
        raise InvalidError(_("The final needs at least one team player."), field="seating")
    if not override.strip() and (problems := objections(earlier, teams)):
        advice = _("To seat this stage all the same, give a reason as its override.")
        raise ConflictError(" ".join([*problems, advice]), field="override")

    _rest_seating_on(earlier, stage, override=override.strip(), waiving_draws=True)
    stage.tables.filter(number__gt=len(tables)).update(sheet=None)
    action = Action.STAGE_RESEATED if was_seated else Action.STAGE_SEATED
    log_change(event, action, by=by, stage=stage.kind, tables=reseated, reason=stage.override)
    return stage


@transaction.atomic
def keep_seating(*, stage: Stage, reason: str, by: Actor) -> Stage:
    """Let a marked stage stand as it is seated, with the reason as its override.

    A draw that is still to be made is not waived: its outcome may mark the stage again.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    _require_seated(stage)
    _rest_seating_on(_earlier_stages(stage), stage, override=required_reason(reason))
    log_change(event, Action.SEATING_KEPT, by=by, stage=stage.kind, reason=stage.override)
    return stage


@transaction.atomic
def unseat_stage(*, stage: Stage, reason: str, by: Actor) -> Stage:
    """Take the latest seated stage back to before it was seated. Its sheets are kept."""
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    reason = required_reason(reason)
    _require_seated(stage)
    if stage.is_built_on():
        raise ConflictError(_("A later stage is seated. Clear its seating first."))
    stage.tables.update(sheet=None)
    stage.seated_from, stage.override = None, ""
    stage.save()
    log_change(event, Action.STAGE_UNSEATED, by=by, stage=stage.kind, reason=reason)
    return stage


def _require_seated(stage: Stage) -> None:
    if not stage.is_seated:
        raise ConflictError(_("This stage is not seated."))


def _earlier_stages(stage: Stage) -> list[StageStanding]:
    if not stage.table_count:
        raise ConflictError(_("This stage is not in the event's format. Give it tables first."))
    earlier = read_standings(stage.event).stages_before(stage.kind)
    for each in earlier:
        if not each.tables:
            raise ConflictError(
                _("%(stage)s: not seated yet. Seat it first, or leave it out of the format.")
                % {"stage": each.kind.label}
            )
    return earlier


def _rest_seating_on(
    earlier: Sequence[StageStanding], stage: Stage, *, override: str, waiving_draws: bool = False
) -> None:
    stage.seated_from = seating_basis(earlier[-1] if earlier else None, waiving_draws=waiving_draws)
    stage.override = override
    stage.seating_version += 1
    stage.save()


def _read_seating(stage: Stage, seating: Sequence[Sequence[int | None]]) -> list[list[Player]]:
    if not 1 <= len(seating) <= MOST_TABLES:
        raise InvalidError(
            _("A stage has from 1 to %(limit)s tables.") % {"limit": MOST_TABLES}, field="seating"
        )
    roster = {player.pk: player for player in stage.event.players.select_related("team")}
    places = defaultdict(list)
    for number, table in enumerate(seating, 1):
        name = StageKind(stage.kind).table_name(number)
        if len(table) != len(SEATS):
            raise InvalidError(_("%(table)s needs four seats.") % {"table": name}, field="seating")
        for seat, player in zip(SEATS, table, strict=True):
            places[player].append(_("%(table)s seat %(seat)s") % {"table": name, "seat": seat})

    stand_ins = iter(_new_stand_ins(stage.event, len(places.pop(None, ())), roster))
    for player, where in places.items():
        if player not in roster:
            message = _("%(place)s: that player is not on the roster.") % {"place": where[0]}
            raise InvalidError(message, field="seating")
        if len(where) > 1:
            message = _("%(name)s is seated more than once: %(places)s.")
            people = {"name": roster[player].name, "places": show_list(where)}
            raise InvalidError(message % people, field="seating")
    return [
        [next(stand_ins) if player is None else roster[player] for player in table]
        for table in seating
    ]


def _new_stand_ins(event: Event, how_many: int, roster: dict[int, Player]) -> list[Player]:
    taken = {player.name for player in roster.values()}
    names = (_("Stand-in %(number)s") % {"number": number} for number in count(1))
    free = (name for name in names if name not in taken)
    stand_ins = [Player(event=event, name=next(free)) for _seat in range(how_many)]
    store_players(event, stand_ins)
    return stand_ins


def _take_seats(tables: Sequence[Table], players: Sequence[Sequence[Player]]) -> list[str]:
    """Give a new sheet to each table whose players change, and return those tables' names."""
    sitting = defaultdict(list)
    current = [table.sheet_id for table in tables if table.sheet_id]
    for seat in Seat.objects.filter(sheet__in=current).order_by("number"):
        sitting[seat.table_id].append((seat.player_id, seat.team_id))
    begun = set(Hand.objects.filter(sheet__in=current).values_list("sheet", flat=True))
    changed, sheets, seats = [], [], []
    for table, four in zip(tables, players, strict=True):
        same_people = [player for player, _team in sitting[table.pk]] == [each.pk for each in four]
        same_teams = [team for _player, team in sitting[table.pk]] == [
            each.team_id for each in four
        ]
        # A player's new team reaches their seat only while that costs no hand.
        if same_people and (same_teams or table.sheet_id in begun):
            continue
        table.sheet = sheet = Sheet()
        changed.append(table)
        sheets.append(sheet)
        seats += [
            Seat(table=table, sheet=sheet, number=number, player=player, team=player.team)
            for number, player in zip(SEATS, four, strict=True)
        ]
    Sheet.objects.bulk_create(sheets)
    Seat.objects.bulk_create(seats)
    Table.objects.bulk_update(changed, ["sheet"])
    return [table.name for table in changed]

"""Seating a stage, and what an organiser can do about a seating afterwards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.models import Hand, Sheet
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason
from tournament.access import Actor
from tournament.changes.consequences import Facts, following_up
from tournament.changes.format import lay_tables
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.players import store_players
from tournament.models import Action, Event, Player, Seat, Stage, Substitution, Table
from tournament.models.stand_ins import stand_in_name
from tournament.rules import MOST_TABLES
from tournament.standings.berths import berths_given_up, berths_won, objections, seating_basis
from tournament.standings.reading import read_standings
from tournament.standings.values import StageStanding, Standings, TableStanding, TeamTag


@transaction.atomic
def seat_stage(
    *,
    stage: Stage,
    seating: Sequence[Sequence[int | None]],
    by: Actor,
    override: str = "",
    replaces: int | None = None,
    may_give_up: bool = True,
) -> Stage:
    """Seat a player, by id, at each seat of each table. None seats a new stand-in.

    To reseat, `replaces` names the stage's `seating_version`. A table whose players stay
    as they are, named as they sit now or as they first sat, keeps its sheet and its substitutes.
    Any other gets a new sheet, and the old one is kept.
    An override waives the draws that the stage before is still waiting for.

    A seating that passes berths over keeps the stage's override, unless it brings a new one.
    Without `may_give_up` it has to bring one to clear a mark, as `keep_seating` has to.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    was_seated = stage.is_seated
    if was_seated and replaces != stage.seating_version:
        raise ConflictError(
            _("This stage has been seated in the meantime, and that stands. Look at it first."),
            field="replaces",
        )
    before = read_standings(event)
    earlier = _earlier_stages(stage, before)
    tables = _read_seating(stage, seating, before.tables)
    with following_up(event, by) as facts:
        laid = lay_tables(stage, len(tables))
        reseated = _take_seats(laid, tables)
        stage.tables.filter(number__gt=len(tables)).update(sheet=None)
    # From the stored seats, since a table that has begun keeps the teams that it began with.
    seats = Seat.objects.filter(sheet__in=[table.sheet_id for table in laid])
    teams = [TeamTag.or_none(seat.team) for seat in seats.select_related("team").order_by("pk")]
    if stage.is_final and not any(teams):
        raise InvalidError(_("The final needs at least one team player."), field="seating")
    reason, problems = override.strip(), objections(earlier, teams)
    short = berths_won(earlier[-1]) - Counter(filter(None, teams)) if earlier else Counter()
    # Otherwise the stage is full, and its seats have been chosen afresh.
    passes_over = bool(short) and (not reseated or None in teams)
    if passes_over and not may_give_up and before.stages[len(earlier)].marked:
        names = show_list(team.name for team in short)
        problems.append(_("This leaves berths without a seat: %(teams)s.") % {"teams": names})
    if problems and not reason:
        advice = _("To seat this stage all the same, give a reason as its override.")
        raise ConflictError(" ".join([*problems, advice]), field="override")

    override = reason or (stage.override if passes_over else "")
    _rest_seating_on(earlier, stage, override=override, waiving_draws=True)
    action = Action.STAGE_RESEATED if was_seated else Action.STAGE_SEATED
    facts |= _given_up(short.items())
    log_change(event, action, by=by, stage=stage.key, tables=reseated, reason=reason, **facts)
    return stage


@transaction.atomic
def keep_seating(*, stage: Stage, reason: str, by: Actor) -> Stage:
    """Let a marked stage stand as it is seated, with the reason as its override.

    A draw that is still to be made is not waived: its outcome may mark the stage again.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    _require_seated(stage)
    standings = read_standings(event)
    earlier = _earlier_stages(stage, standings)
    _rest_seating_on(earlier, stage, override=required_reason(reason))
    short = berths_given_up(earlier[-1], standings.stages[len(earlier)]) if earlier else ()
    facts = _given_up(short)
    log_change(event, Action.SEATING_KEPT, by=by, stage=stage.key, reason=stage.override, **facts)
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
    with following_up(event, by) as facts:
        stage.tables.update(sheet=None)
    stage.seated_from, stage.override = None, ""
    stage.save()
    log_change(event, Action.STAGE_UNSEATED, by=by, stage=stage.key, reason=reason, **facts)
    return stage


def _require_seated(stage: Stage) -> None:
    if not stage.is_seated:
        raise ConflictError(_("This stage is not seated."))


def _given_up(short: Iterable[tuple[TeamTag, int]]) -> Facts:
    teams = [{"team": team.name, "count": berths} for team, berths in short]
    return {"berths_given_up": teams} if teams else {}


def _earlier_stages(stage: Stage, standings: Standings) -> list[StageStanding]:
    if not stage.table_count:
        raise ConflictError(_("This stage is not in the event's format. Give it tables first."))
    earlier = standings.stages_before(stage.key)
    for each in earlier:
        if not each.tables:
            raise ConflictError(
                _("%(stage)s: not seated yet. Seat it first, or leave it out of the format.")
                % {"stage": each.label}
            )
    return earlier


def _rest_seating_on(
    earlier: Sequence[StageStanding], stage: Stage, *, override: str, waiving_draws: bool = False
) -> None:
    stage.seated_from = seating_basis(earlier[-1] if earlier else None, waiving_draws=waiving_draws)
    stage.override = override
    stage.seating_version += 1
    stage.save()


def _read_seating(
    stage: Stage, seating: Sequence[Sequence[int | None]], current: Mapping[str, TableStanding]
) -> list[list[Player]]:
    if not 1 <= len(seating) <= MOST_TABLES:
        raise InvalidError(
            _("A stage has from 1 to %(limit)s tables.") % {"limit": MOST_TABLES}, field="seating"
        )
    roster = {player.pk: player for player in stage.event.players.select_related("team")}
    tables = {stage.table_name(n): people for n, people in enumerate(seating, 1)}
    for name, people in tables.items():
        if len(people) != (seats := len(stage.event.game.seats)):
            message = _("%(table)s needs %(seats)s seats.") % {"table": name, "seats": seats}
            raise InvalidError(message, field="seating")
    kept = {name: current[name] for name in tables if _stays(current.get(name), tables[name])}
    _check_one_seat_each(tables, kept, roster)
    for name, table in kept.items():
        tables[name] = [seat.occupants[0].player for seat in table.seats]

    empty = sum(player is None for people in tables.values() for player in people)
    stand_ins = iter(_new_stand_ins(stage.event, empty, roster))
    return [
        [next(stand_ins) if player is None else roster[player] for player in people]
        for people in tables.values()
    ]


def _stays(table: TableStanding | None, people: Sequence[int | None]) -> bool:
    return table is not None and all(
        player in (seat.player, seat.occupants[0].player)
        for seat, player in zip(table.seats, people, strict=True)
    )


def _check_one_seat_each(
    tables: Mapping[str, Sequence[int | None]],
    kept: Mapping[str, TableStanding],
    roster: Mapping[int, Player],
) -> None:
    """By who would really sit there, which at a table that is kept may be a substitute."""
    places, moved = defaultdict(list), set[int | None]()
    for name, people in tables.items():
        sitting = [seat.player for seat in kept[name].seats] if name in kept else people
        moved.update(() if name in kept else people)
        for seat, player in enumerate(sitting, 1):
            if player is not None:
                places[player].append(_("%(table)s seat %(seat)s") % {"table": name, "seat": seat})
    for player, where in places.items():
        if player not in roster:
            message = _("%(place)s: that player is not on the roster.") % {"place": where[0]}
            raise InvalidError(message, field="seating")
        # Somebody who finished at one table may have substituted at another since.
        if len(where) > 1 and player in moved:
            message = _("%(name)s is seated more than once: %(places)s.")
            figures = {"name": roster[player], "places": show_list(where)}
            raise InvalidError(message % figures, field="seating")


def _new_stand_ins(event: Event, how_many: int, roster: dict[int, Player]) -> list[Player]:
    taken = {player.shown_name for player in roster.values()}
    names = map(stand_in_name, count(1))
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
    substituted = Substitution.objects.filter(seat__sheet__in=current, withdrawn_at=None)
    begun.update(substituted.values_list("seat__sheet", flat=True))
    changed, sheets, seats = [], [], []
    for table, people in zip(tables, players, strict=True):
        same_people = [player for player, _team in sitting[table.pk]] == [
            each.pk for each in people
        ]
        same_teams = [team for _player, team in sitting[table.pk]] == [
            each.team_id for each in people
        ]
        # A player's new team reaches their seat only while that costs no hand or substitute.
        if same_people and (same_teams or table.sheet_id in begun):
            continue
        table.sheet = sheet = Sheet()
        changed.append(table)
        sheets.append(sheet)
        seats += [
            Seat(table=table, sheet=sheet, number=number, player=player, team=player.team)
            for number, player in enumerate(people, 1)
        ]
    Sheet.objects.bulk_create(sheets)
    Seat.objects.bulk_create(seats)
    Table.objects.bulk_update(changed, ["sheet"])
    return [table.name for table in changed]

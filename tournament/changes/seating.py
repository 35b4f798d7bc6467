"""Seating a stage, and what an organiser can do about a seating afterwards."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason
from tournament.access import Actor
from tournament.changes.consequences import Facts, following_up
from tournament.changes.format import lay_tables
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.seats import give_byes, read_seating, take_seats
from tournament.models import Action, Seat, Stage
from tournament.standings.berths import (
    berths_given_up,
    berths_won,
    objections,
    seating_basis,
    still_open,
)
from tournament.standings.reading import read_names, read_standings, read_tables
from tournament.standings.values import (
    Entrant,
    Occupant,
    StageStanding,
    Standings,
    TeamTag,
    entrant_name,
)


@transaction.atomic
def seat_stage(
    *,
    stage: Stage,
    seating: Sequence[Sequence[int | None]],
    by: Actor,
    override: str = "",
    replaces: int | None = None,
    may_give_up: bool = True,
    byes: Sequence[int] = (),
) -> Stage:
    """Seat a player, by id, at each seat of each table. None seats a new stand-in.

    Only a round has `byes`.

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
    _require_its_turn(stage)
    tables = read_seating(stage, seating, read_tables(stage), byes)
    # A round needs no standings, and an event may have hundreds.
    before = None if stage.is_round else read_standings(event)
    with following_up(stage, by) as facts:
        laid = lay_tables(stage, len(tables))
        reseated = take_seats(laid, tables)
        stage.tables.filter(number__gt=len(tables)).update(sheet=None)
        facts |= give_byes(stage, byes)
    if before is None:
        _rest_round(stage, override.strip())
    else:
        facts |= _take_berths(stage, before, override.strip(), bool(reseated), may_give_up)
    action = Action.STAGE_RESEATED if was_seated else Action.STAGE_SEATED
    details = {"stage": stage.key, "tables": reseated, "reason": override.strip()}
    log_change(event, action, by=by, **details, **facts)
    return stage


@transaction.atomic
def keep_seating(*, stage: Stage, reason: str, by: Actor) -> Stage:
    """Let a marked stage stand as it is seated, with the reason as its override.

    A draw that is still to be made is not waived: its outcome may mark the stage again.
    """
    event = lock_as_organiser(stage.event_id, by)
    stage = event.stages.get(pk=stage.pk)
    _require_seated(stage)
    if stage.is_round:
        raise ConflictError(_("A round is never marked, so there is nothing to rule on."))
    standings = read_standings(event)
    earlier = standings.stages_before(stage.key)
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
    with following_up(stage, by) as facts:
        stage.tables.update(sheet=None)
        give_byes(stage, ())
    if stage.is_round:
        stage.table_count = 0
    stage.seated_from, stage.override = None, ""
    stage.save()
    log_change(event, Action.STAGE_UNSEATED, by=by, stage=stage.key, reason=reason, **facts)
    return stage


def _rest_round(stage: Stage, reason: str) -> None:
    """Only a Swiss round waits for those before it, and only when it is first seated."""
    if stage.event.pairing == "swiss" and not stage.is_seated:
        earlier = read_standings(stage.event).stages_before(stage.key)
        _require_override(still_open(earlier), reason)
    _rest_seating_on([], stage, override=reason or stage.override)


def _take_berths(
    stage: Stage, before: Standings, reason: str, reseated: bool, may_give_up: bool
) -> Facts:
    """Hold the seats of a knock-out stage to the berths that were won."""
    earlier = before.stages_before(stage.key)
    # From the stored seats, since a table that has begun keeps the teams that it began with.
    seats = Seat.objects.filter(sheet__table__stage=stage).select_related("team").order_by("pk")
    seated = [
        Occupant(seat.player_id, TeamTag.or_none(seat.team), 1, seat.individual).entrant
        for seat in seats
    ]
    if stage.is_final and not any(seated):
        message = _("The final needs at least one player who is not a stand-in.")
        raise InvalidError(message, field="seating")
    names = read_names(stage.event) if stage.event.individuals else {}
    problems = objections(earlier, seated, names)
    short = berths_won(earlier[-1]) - Counter(filter(None, seated)) if earlier else Counter()
    # Otherwise the stage is full, and its seats have been chosen afresh.
    passes_over = bool(short) and (not reseated or None in seated)
    if passes_over and not may_give_up and before.stages[len(earlier)].marked:
        passed = show_list(entrant_name(each, names) for each in short)
        problems.append(_("This leaves berths without a seat: %(teams)s.") % {"teams": passed})
    _require_override(problems, reason)
    override = reason or (stage.override if passes_over else "")
    _rest_seating_on(earlier, stage, override=override, waiving_draws=True)
    return _given_up(short.items())


def _require_override(problems: Sequence[str], reason: str) -> None:
    if problems and not reason:
        advice = _("To seat this stage all the same, give a reason as its override.")
        raise ConflictError(" ".join([*problems, advice]), field="override")


def _require_seated(stage: Stage) -> None:
    if not stage.is_seated:
        raise ConflictError(_("This stage is not seated."))


def _given_up(short: Iterable[tuple[Entrant, int]]) -> Facts:
    berths = [
        {"count": count} | ({"team": who.name} if isinstance(who, TeamTag) else {"player": who.id})
        for who, count in short
    ]
    return {"berths_given_up": berths} if berths else {}


def _require_its_turn(stage: Stage) -> None:
    """Rounds that have not been played are for an override to pass by, like unsettled tables."""
    if not stage.is_in_format:
        raise ConflictError(_("This stage is not in the event's format. Give it tables first."))
    unseated = stage.event.stages.filter(position__lt=stage.position, seated_from__isnull=True)
    for each in unseated:
        if each.is_in_format and each.is_round == stage.is_round:
            raise ConflictError(
                _("%(stage)s: not seated yet. Seat it first, or leave it out of the format.")
                % {"stage": each.label}
            )


def _rest_seating_on(
    earlier: Sequence[StageStanding], stage: Stage, *, override: str, waiving_draws: bool = False
) -> None:
    stage.seated_from = seating_basis(earlier[-1] if earlier else None, waiving_draws=waiving_draws)
    stage.override = override
    stage.seating_version += 1
    stage.save()

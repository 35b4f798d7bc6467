"""Giving an event rounds, and changing their number, their scoring or the cut after them."""

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from scoring.validation import required_reason, validate
from tournament.access import Actor
from tournament.changes.consequences import cancel_cut_draw
from tournament.changes.format import change_format, check_playable
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.seating import unseat_stage
from tournament.models import Action, Event, Stage, StageKind
from tournament.models.stages import round_place
from tournament.rules import RoundRules
from tournament.standings.attendance import has_begun
from tournament.standings.planned_format import knock_out_for
from tournament.standings.reading import read_standings
from tournament.standings.shifts import shifts_between

_DECIDING = ("rank_by", "table_points", "team_players")


@transaction.atomic
def change_rounds(
    *,
    event: Event,
    rounds: RoundRules | None,
    by: Actor,
    reason: str = "",
    may_give_up: bool = False,
) -> Event:
    """None leaves the rounds out. A new cut brings knock-out stages to fit, until one is seated.

    Once a table counts, another way of scoring it needs a reason.
    Only a file, which says what has been played, `may_give_up` berths that have no seat.
    """
    event = lock_as_organiser(event.pk, by)
    old = event.rounds
    if rounds == old:
        return event
    before = read_standings(event)
    is_built_on = any(stage.tables for stage in before.knock_out)
    _check_none_seated_is_dropped(rounds, sum(bool(each.tables) for each in before.round_stages))
    if is_built_on:
        _check_knock_out_allows(old, rounds)
    rescores = rounds and old and any(getattr(old, k) != getattr(rounds, k) for k in _DECIDING)
    if reason or (rescores and any(table.complete for table in before.tables.values())):
        reason = required_reason(reason)
    event.rounds = rounds
    if rounds and not rounds.cut:
        event.final_held_back = False
    validate(event)
    event.save()
    _lay_rounds(event)
    facts = cancel_cut_draw(event, by) if old and event.round_count > old.count else {}
    if before.ranking and rounds and old and bool(rounds.cut) == bool(old.cut):
        facts |= shifts_between(before, read_standings(event))
    details = rounds and msgspec.to_builtins(rounds)
    if details and event.individuals:
        del details["team_players"]
    log_change(event, Action.ROUNDS_CHANGED, by=by, rounds=details, reason=reason, **facts)
    if not is_built_on and (old and (old.cut or 0)) != (rounds and (rounds.cut or 0)):
        _fit_knock_out(event, by)
        event.refresh_from_db()
    if not may_give_up and not is_built_on:
        check_playable(event)
    return event


@transaction.atomic
def clear_rounds_after(*, event: Event, count: int, reason: str, by: Actor) -> None:
    """Clear the seating of the last rounds, as far as they are unplayed, so that they can go."""
    event = lock_as_organiser(event.pk, by)
    for stage in reversed(read_standings(event).round_stages[count:]):
        if has_begun(stage):
            return
        if stage.tables:
            unseat_stage(stage=event.stages.get(key=stage.key), reason=reason, by=by)


def _check_none_seated_is_dropped(new: RoundRules | None, seated: int) -> None:
    if seated > (new.count if new else 0):
        raise ConflictError(
            _("Round %(number)s is seated. Clear its seating before you drop it.")
            % {"number": seated},
            field="count",
        )


def _check_knock_out_allows(old: RoundRules | None, new: RoundRules | None) -> None:
    if not (old and new and old.count == new.count and new.cut):
        raise ConflictError(
            _("A stage after the rounds is seated. Clear its seating first."),
            field="count" if new and new.cut else "cut",
        )


def _lay_rounds(event: Event) -> None:
    """A round that is dropped keeps its row, for its old sheets. It has no tables until seated."""
    numbers = range(event.stages.filter(kind=StageKind.ROUND).count() + 1, event.round_count + 1)
    Stage.objects.bulk_create(
        Stage(event=event, kind=StageKind.ROUND, table_count=0, **round_place(number))
        for number in numbers
    )


def _fit_knock_out(event: Event, by: Actor) -> None:
    for kind, plan in knock_out_for(event.rounds, event.game).items():
        stage = event.stages.get(key=kind)
        hands = {"hands_played": stage.hands_played, "hands_counted": stage.hands_counted}
        change_format(stage=stage, by=by, may_give_up=True, **plan._asdict() | hands)

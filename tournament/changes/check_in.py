"""Who has come on the day."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ForbiddenError, InvalidError
from tournament.access import Actor, Power, require
from tournament.changes.journal import lock_as_organiser, lock_event, log_change
from tournament.models import Action, Event, Seat, StageKind


@transaction.atomic
def check_in(*, event: Event, players: Collection[int], by: Actor, present: bool = True) -> None:
    """Only these players change, so that several people can take the door at once."""
    _store(lock_as_organiser(event.pk, by), players, by, present=present)


@transaction.atomic
def check_self_in(*, event: Event, by: Actor) -> None:
    event = lock_event(event.pk)
    require(by, Power.PLAY, event)
    assert by.player, "only a player has the power to play"
    if not event.self_check_in:
        raise ForbiddenError(_("In this event the organiser checks players in."))
    meant = [by.player.pk, *playing_unchecked(event)]
    _store(event, meant, Actor.playing(by.player), present=True)


@transaction.atomic
def check_in_latecomers(*, event: Event, players: Collection[int], by: Actor) -> None:
    """Somebody who is added once the rounds are under way is at the door, and so is checked in."""
    event = lock_as_organiser(event.pk, by)
    is_under_way = event.round_count and event.stages.exclude(seated_from=None).exists()
    if is_under_way and any(not each.is_stand_in for each in event.players.filter(checked_in=True)):
        _store(event, players, by, present=True)


def playing_unchecked(event: Event) -> list[int]:
    """Those in the latest round, if rounds were seated before check-in was ever used.

    Checking in one latecomer would otherwise make absentees of them all.
    """
    latest = event.stages.filter(kind=StageKind.ROUND).exclude(seated_from=None).last()
    if latest is None or event.audit_entries.filter(action=Action.CHECKED_IN).exists():
        return []
    seated = Seat.objects.filter(sheet__table__stage=latest).values_list("player", flat=True)
    return [*seated, *latest.byes.filter(stands=True).values_list("player", flat=True)]


def _store(event: Event, players: Collection[int], by: Actor, *, present: bool) -> None:
    roster = event.players.in_bulk()
    if not roster.keys() >= set(players):
        raise InvalidError(_("That player is not on the roster."), field="players")
    changed = [roster[pk] for pk in sorted(set(players)) if roster[pk].checked_in != present]
    if changed:
        event.players.filter(pk__in=[each.pk for each in changed]).update(checked_in=present)
        action = Action.CHECKED_IN if present else Action.CHECKED_OUT
        log_change(event, action, by=by, players=[each.tagged_name for each in changed])

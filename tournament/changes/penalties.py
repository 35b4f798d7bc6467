"""Spectator penalties."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from scoring.validation import required_reason
from tournament.access import Actor, Power, require
from tournament.changes.journal import lock_as_organiser, lock_event, log_change, log_changes
from tournament.changes.teams import check_own_teams
from tournament.models import Action, Event, Penalty, Team


@transaction.atomic
def penalise_team(*, team: Team, reason: str, by: Actor, key: UUID | None = None) -> Penalty:
    """A retry with the same `key` is the same incident."""
    event = lock_event(team.event_id)
    require(by, Power.REFEREE, event)
    check_own_teams(event, [team])
    given = new_penalty(team, reason, by)
    penalty, created = Penalty.objects.get_or_create(
        key=key or given.key,
        defaults={"team": team, "reason": given.reason, "entered_by": given.entered_by},
    )
    if created:
        _log_penalties(event, [penalty], by)
    elif (penalty.team_id, penalty.reason) != (team.pk, given.reason):
        raise ConflictError(_("That id was used for another penalty."), field="id")
    return penalty


@transaction.atomic
def import_penalties(*, event: Event, penalties: Sequence[Penalty], by: Actor) -> None:
    """Store a file's penalties at once. Each comes from `new_penalty`."""
    event = lock_as_organiser(event.pk, by)
    check_own_teams(event, (penalty.team for penalty in penalties))
    _log_penalties(event, Penalty.objects.bulk_create(penalties), by)


def new_penalty(team: Team, reason: str, by: Actor) -> Penalty:
    """Checked, and not yet stored."""
    return Penalty(team=team, reason=required_reason(reason), entered_by=by.name)


def _log_penalties(event: Event, penalties: Sequence[Penalty], by: Actor) -> None:
    details = [{"team": penalty.team.name, "reason": penalty.reason} for penalty in penalties]
    log_changes(event, Action.PENALTY_GIVEN, details, by=by)


@transaction.atomic
def withdraw_penalty(*, penalty: Penalty, reason: str, by: Actor) -> Penalty:
    event = lock_as_organiser(penalty.team.event_id, by)
    reason = required_reason(reason)
    penalty = Penalty.objects.get(pk=penalty.pk)
    if not penalty.withdrawn_at:
        penalty.withdrawn_at, penalty.withdrawn_because = timezone.now(), reason
        penalty.save()
        log_change(event, Action.PENALTY_WITHDRAWN, by=by, team=penalty.team.name, reason=reason)
    return penalty

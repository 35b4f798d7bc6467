"""Spectator penalties."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason
from tournament.access import Actor, Power, require
from tournament.changes.journal import lock_as_organiser, lock_event, log_change, log_changes
from tournament.changes.teams import check_own_teams
from tournament.models import Action, Event, Penalty, Player, Team
from tournament.standings.reading import read_standings


def penalise_team(*, team: Team, reason: str, by: Actor, key: UUID | None = None) -> Penalty:
    return penalise(entrant=team, reason=reason, by=by, key=key)


@transaction.atomic
def penalise(*, entrant: Team | Player, reason: str, by: Actor, key: UUID | None = None) -> Penalty:
    """A retry with the same `key` is the same incident."""
    event = lock_event(entrant.event_id)
    require(by, Power.REFEREE, event)
    given = new_penalty(entrant, reason, by)
    _check_entrants(event, [given])
    fields = {name: getattr(given, name) for name in ("team", "player", "reason", "entered_by")}
    penalty, created = Penalty.objects.get_or_create(key=key or given.key, defaults=fields)
    if created:
        _log_penalties(event, [penalty], by)
    elif (penalty.entrant, penalty.reason) != (entrant, given.reason):
        raise ConflictError(_("That id was used for another penalty."), field="id")
    return penalty


@transaction.atomic
def import_penalties(*, event: Event, penalties: Sequence[Penalty], by: Actor) -> None:
    """Store a file's penalties at once. Each comes from `new_penalty`."""
    event = lock_as_organiser(event.pk, by)
    _check_entrants(event, penalties)
    _log_penalties(event, Penalty.objects.bulk_create(penalties), by)


def new_penalty(team: Team | Player, reason: str, by: Actor) -> Penalty:
    """Checked, and not yet stored. An individual stands in the place of a team."""
    given_to = {"team" if isinstance(team, Team) else "player": team}
    return Penalty(reason=required_reason(reason), entered_by=by.name, **given_to)


@transaction.atomic
def withdraw_penalty(*, penalty: Penalty, reason: str, by: Actor) -> Penalty:
    event = lock_as_organiser(penalty.entrant.event_id, by)
    reason = required_reason(reason)
    penalty = Penalty.objects.get(pk=penalty.pk)
    if not penalty.withdrawn_at:
        penalty.withdrawn_at, penalty.withdrawn_because = timezone.now(), reason
        penalty.save()
        log_change(event, Action.PENALTY_WITHDRAWN, by=by, reason=reason, **naming(penalty))
    return penalty


def naming(penalty: Penalty) -> dict[str, str]:
    """How the history names whom it was given to."""
    if penalty.player:
        return {"player": penalty.player.tagged_name}
    return {"team": penalty.entrant.name}


def _check_entrants(event: Event, penalties: Sequence[Penalty]) -> None:
    check_own_teams(event, (penalty.team for penalty in penalties))
    if players := {penalty.player_id for penalty in penalties if penalty.player_id}:
        if not event.individuals:
            raise InvalidError(_("In an event of teams, a penalty names a team."), field="player")
        if not players <= {each.player for each in read_standings(event).players}:
            message = _("A penalty names a player on the roster, and not a stand-in.")
            raise InvalidError(message, field="player")


def _log_penalties(event: Event, penalties: Sequence[Penalty], by: Actor) -> None:
    details = [naming(penalty) | {"reason": penalty.reason} for penalty in penalties]
    log_changes(event, Action.PENALTY_GIVEN, details, by=by)

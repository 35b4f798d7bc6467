"""Adding, renaming and removing teams, or doing without them."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event, Penalty, Seat, Team
from tournament.models.events import team_key
from tournament.rules import MOST_TEAMS


@transaction.atomic
def add_team(*, event: Event, name: str, by: Actor) -> Team:
    event = lock_as_organiser(event.pk, by)
    if event.individuals:
        raise ConflictError(_("This is an event of individuals."), field="name")
    [team] = store_teams(event, [name], field="name")
    log_change(event, Action.TEAM_ADDED, by=by, team=team.name)
    return team


@transaction.atomic
def rename_team(*, team: Team, name: str, by: Actor) -> Team:
    event = lock_as_organiser(team.event_id, by)
    team = event.teams.get(pk=team.pk)
    old, team.name = team.name, name.strip()
    if team.name != old:
        _check_names([*event.teams.exclude(pk=team.pk), team], field="name")
        team.save()
        log_change(event, Action.TEAM_RENAMED, by=by, old=old, team=team.name)
    return team


@transaction.atomic
def remove_team(*, team: Team, by: Actor) -> None:
    event = lock_as_organiser(team.event_id, by)
    if not event.teams.exclude(pk=team.pk).exists():
        raise ConflictError(_("An event needs at least one team."))
    try:
        event.teams.get(pk=team.pk).delete()
    except ProtectedError:
        raise ConflictError(
            _("%(team)s has players, results or penalties, so it stays.") % {"team": team.name}
        ) from None
    log_change(event, Action.TEAM_REMOVED, by=by, team=team.name)


@transaction.atomic
def change_entrants(*, event: Event, teams: Sequence[str], by: Actor) -> Event:
    """Turn an event of teams into one of individuals, with no `teams`, or the other way about.

    The teams' players then play for themselves. Individuals are stand-ins until given a team.
    """
    event = lock_as_organiser(event.pk, by)
    if event.individuals == (not teams):
        if list(map(team_key, teams)) != [team_key(team.name) for team in event.teams.all()]:
            message = _("This event has its teams already. Add, rename or remove them instead.")
            raise ConflictError(message, field="teams")
        return event
    if not entrants_may_change(event):
        raise ConflictError(_("Seats or penalties have been given, so this can no longer change."))
    if teams:
        event.players.update(individual=False)
        store_teams(event, teams, field="teams")
    else:
        event.players.exclude(team=None).update(team=None, individual=True)
        event.teams.all().delete()
    event.individuals = not teams
    event.save(update_fields=["individuals"])
    log_change(event, Action.RULES_CHANGED, by=by, rules={"individuals": event.individuals})
    return event


def entrants_may_change(event: Event) -> bool:
    """A seat or a penalty says for good whose it was, even once it is cleared or withdrawn."""
    seats = Seat.objects.filter(player__event=event)
    return not (seats.exists() or Penalty.objects.given_in(event).exists())


def check_own_teams(event: Event, teams: Iterable[Team | None]) -> None:
    """Under the event's lock, since a team may have been removed after the caller read it."""
    wanted = {team.pk for team in teams if team}
    if wanted and not wanted <= set(event.teams.values_list("pk", flat=True)):
        raise InvalidError(_("This event has no such team."), field="team")


def store_teams(event: Event, names: Sequence[str], *, field: str) -> list[Team]:
    existing = list(event.teams.all())
    if len(existing) + len(names) > MOST_TEAMS:
        raise InvalidError(
            _("An event has at most %(limit)s teams.") % {"limit": MOST_TEAMS}, field=field
        )
    first = existing[-1].position + 1 if existing else 0
    teams = [
        Team(event=event, name=name.strip(), position=position)
        for position, name in enumerate(names, first)
    ]
    _check_names(existing + teams, field=field)
    return Team.objects.bulk_create(teams)


def _check_names(teams: Iterable[Team], *, field: str) -> None:
    seen = set()
    for team in teams:
        try:
            validate(team)
        except InvalidError as error:
            raise InvalidError(str(error), field=field) from None
        if team_key(team.name) in seen:
            raise InvalidError(
                _("Two teams would be called %(team)s.") % {"team": team.name}, field=field
            )
        seen.add(team_key(team.name))

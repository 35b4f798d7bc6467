"""The roster."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.teams import check_own_teams
from tournament.models import Action, Event, Player, Team
from tournament.rules import MOST_PLAYERS


@transaction.atomic
def add_players(
    *, event: Event, players: Iterable[tuple[str, Team | None]], by: Actor
) -> list[Player]:
    """Put these people on the roster, and return them in the same order.

    Sending a list twice adds nobody twice. A name that is twice in one list is two people.
    """
    event = lock_as_organiser(event.pk, by)
    unclaimed = defaultdict(list)
    for player in event.players.all():
        unclaimed[player.name, player.team_id].append(player)
    listed, added = [], []
    for name, team in players:
        if namesakes := unclaimed[name.strip(), team.pk if team else None]:
            listed.append(namesakes.pop(0))
        else:
            added.append(Player(event=event, name=name.strip(), team=team))
            listed.append(added[-1])
    if added:
        store_players(event, added)
        log_change(event, Action.PLAYERS_ADDED, by=by, players=[each.name for each in added])
    return listed


@transaction.atomic
def import_players(*, event: Event, players: list[Player], last_number: int, by: Actor) -> None:
    """Store a new event's roster, with the numbers that were given before it was exported."""
    event = lock_as_organiser(event.pk, by)
    store_players(event, players)
    event.last_player_number = max(event.last_player_number, last_number)
    event.save(update_fields=["last_player_number"])
    if players:
        log_change(event, Action.PLAYERS_ADDED, by=by, players=[each.name for each in players])


@transaction.atomic
def change_player(*, player: Player, name: str, team: Team | None, by: Actor) -> Player:
    """A new team holds from the next seating on: seats keep the team that they were taken for."""
    event = lock_as_organiser(player.event_id, by)
    player = event.players.get(pk=player.pk)
    old = player.name
    if (old, player.team) != (name.strip(), team):
        player.name, player.team = name.strip(), team
        _check_players(event, [player])
        player.save()
        details = {"old": old, "player": player.name, "team": team and team.name}
        log_change(event, Action.PLAYER_CHANGED, by=by, **details)
    return player


@transaction.atomic
def remove_player(*, player: Player, by: Actor) -> None:
    event = lock_as_organiser(player.event_id, by)
    try:
        event.players.get(pk=player.pk).delete()
    except ProtectedError:
        raise ConflictError(
            _("%(name)s has been seated, and so stays on the roster.") % {"name": player.name}
        ) from None
    log_change(event, Action.PLAYER_REMOVED, by=by, player=player.name)


def store_players(event: Event, players: list[Player]) -> None:
    """Store new players of a locked event. Each that has no number yet gets the next."""
    if event.players.count() + len(players) > MOST_PLAYERS:
        raise InvalidError(_("A roster holds at most %(limit)s players.") % {"limit": MOST_PLAYERS})
    _check_players(event, players)
    for player in players:
        player.number = player.number or event.last_player_number + 1
        event.last_player_number = max(event.last_player_number, player.number)
    for number, count in Counter(player.number for player in players).items():
        if count > 1:
            raise InvalidError(_("Two players have the number %(number)s.") % {"number": number})
    Player.objects.bulk_create(players)
    event.save(update_fields=["last_player_number"])


def _check_players(event: Event, players: list[Player]) -> None:
    check_own_teams(event, (player.team for player in players))
    for player in players:
        validate(player)

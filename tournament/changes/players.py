"""The roster."""

from collections import Counter
from collections.abc import Container, Iterable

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
from tournament.standings.namesakes import find_on_roster

Person = tuple[str, Team | None] | tuple[str, Team | None, str]
"""A name, a team and perhaps a tag."""


@transaction.atomic
def add_players(
    *,
    event: Event,
    players: Iterable[Person],
    by: Actor,
    exact: bool = False,
    stand_ins: bool = False,
    stand_ins_at: Container[int] = (),
) -> list[Player]:
    """Put these people on the roster, and return them in the same order.

    Sending a list twice adds nobody twice. A name that is twice in one list is two people.
    An event file is `exact`: see `find_on_roster`.
    In an event of individuals, the new ones play for themselves unless they are `stand_ins`,
    or their index is in `stand_ins_at`.
    """
    event = lock_as_organiser(event.pk, by)
    own = event.individuals and not stand_ins
    named = [
        Player(event=event, name=name.strip(), team=team, tag="".join(tag).strip(), individual=own)
        for name, team, *tag in players
    ]
    for index, each in enumerate(named):
        each.individual &= index not in stand_ins_at
    known = find_on_roster(named, list(event.players.all()), exact=exact)
    for each, player in zip(named, known, strict=True):
        if player and each.tag and not player.tag:
            _store_change(event, player, name=player.name, team=each.team, tag=each.tag, by=by)
    if added := [each for each, player in zip(named, known, strict=True) if player is None]:
        store_players(event, added)
        log_change(event, Action.PLAYERS_ADDED, by=by, players=[each.tagged_name for each in added])
    return [player or each for each, player in zip(named, known, strict=True)]


@transaction.atomic
def import_players(*, event: Event, players: list[Player], last_number: int, by: Actor) -> None:
    """Store a new event's roster, with the numbers that were given before it was exported."""
    event = lock_as_organiser(event.pk, by)
    store_players(event, players)
    event.last_player_number = max(event.last_player_number, last_number)
    event.save(update_fields=["last_player_number"])
    if players:
        log_change(event, Action.PLAYERS_ADDED, by=by, players=[p.tagged_name for p in players])


@transaction.atomic
def change_player(
    *,
    player: Player,
    name: str,
    team: Team | None,
    by: Actor,
    tag: str | None = None,
    stand_in: bool | None = None,
) -> Player:
    """A new team holds from the next seating on: seats keep the team that they were taken for.

    With no `tag`, theirs stays. For an individual, `stand_in` works as a team does.
    """
    event = lock_as_organiser(player.event_id, by)
    player = event.players.get(pk=player.pk)
    name, tag = name.strip(), player.tag if tag is None else tag.strip()
    own = player.individual if stand_in is None else event.individuals and not stand_in
    if (player.name, player.team, player.tag, player.individual) != (name, team, tag, own):
        player.individual = own
        _store_change(event, player, name=name, team=team, tag=tag, by=by)
    return player


def _store_change(
    event: Event, player: Player, *, name: str, team: Team | None, tag: str, by: Actor
) -> None:
    old = player.tagged_name
    player.name, player.team, player.tag = name, team, tag
    _check_players(event, [player])
    player.save()
    details: dict[str, object] = {
        "old": old,
        "player": player.tagged_name,
        "team": team and team.name,
    }
    details |= {"individual": True} if player.individual else {}
    log_change(event, Action.PLAYER_CHANGED, by=by, **details)


@transaction.atomic
def remove_player(*, player: Player, by: Actor) -> None:
    event = lock_as_organiser(player.event_id, by)
    try:
        event.players.get(pk=player.pk).delete()
    except ProtectedError:
        raise ConflictError(
            _("%(name)s has been seated, and so stays on the roster.") % {"name": player}
        ) from None
    log_change(event, Action.PLAYER_REMOVED, by=by, player=player.tagged_name)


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

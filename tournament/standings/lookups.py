"""Finds what a file or a request names."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.models import Event, Player, Team
from tournament.models.events import team_key


class TeamsByName:
    """An event's teams, whatever the letter case, spacing or width of the name."""

    def __init__(self, event: Event) -> None:
        self._teams = {team_key(team.name): team for team in event.teams.all()}

    def __getitem__(self, name: str) -> Team:
        try:
            return self._teams[team_key(name)]
        except KeyError:
            message = _("The team “%(team)s” is unknown. It is not one of this event's teams.")
            raise InvalidError(message % {"team": name[:50]}, field="team") from None

    def or_none(self, name: str | None) -> Team | None:
        """No name means a stand-in."""
        return None if name is None else self[name]


def players_with_ids(event: Event, ids: Sequence[int], *, field: str) -> list[Player]:
    roster = event.players.in_bulk()
    if not roster.keys() >= set(ids):
        raise InvalidError(_("That player is not on the roster."), field=field)
    return [roster[pk] for pk in ids]

"""The team that a cell names."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.files.rosters.tidying import tidy
from tournament.models import Event, Team
from tournament.models.events import team_key

STAND_INS = ("莊員", "庄员", "stand-in", "standin", "committee")


class TeamCells:
    """What a team's cell may say: one of the event's teams, or a word for a stand-in."""

    def __init__(self, event: Event) -> None:
        self._teams = list(event.teams.all())
        self._by_key: dict[str, Team | None] = dict.fromkeys(STAND_INS)
        self._by_key |= {self.key(team.name): team for team in self._teams}

    @staticmethod
    def key(cell: str) -> str:
        return team_key(tidy(cell))

    def __contains__(self, cell: str) -> bool:
        return self.key(cell) in self._by_key

    def __getitem__(self, cell: str) -> Team | None:
        if cell in self:
            return self._by_key[self.key(cell)]
        names = show_list(team.name for team in self._teams)
        raise InvalidError(
            _("The team “%(team)s” is unknown. This event's teams are %(teams)s.")
            % {"team": tidy(cell)[:50], "teams": Truncator(names).chars(200)}
        )

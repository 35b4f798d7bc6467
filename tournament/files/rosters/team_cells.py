"""The team that a cell names."""

from collections.abc import Mapping

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.config.languages import in_every_language
from tournament.files.rosters.choices import Remark
from tournament.files.rosters.tidying import is_date, tidy
from tournament.models import Event, Team
from tournament.models.events import team_key

STAND_INS = ("莊員", "庄员", "stand-in", "standin", "committee")


class TeamCells:
    """What a team's cell may say: one of the event's teams, or a word for a stand-in.

    An event of `individuals` has no teams, so only the words for a stand-in are left.
    """

    def __init__(self, event: Event, team_for: Mapping[str, str] | None = None) -> None:
        self.individuals = event.individuals
        self._teams = list(event.teams.all())
        stand_ins = [*STAND_INS, *in_every_language(lambda: _("Stand-in"))]
        self._by_key: dict[str, Team | None] = dict.fromkeys(map(self.key, stand_ins))
        self._by_key |= {self.key(team.name): team for team in self._teams}
        self._by_key |= {self.key(cell): self[team] for cell, team in (team_for or {}).items()}

    @staticmethod
    def key(cell: str) -> str:
        return team_key(tidy(cell))

    def __contains__(self, cell: str) -> bool:
        return self.key(cell) in self._by_key

    def __getitem__(self, cell: str) -> Team | None:
        if cell not in self:
            raise self.unknown(cell).refusal()
        return self._by_key[self.key(cell)]

    def unknown(self, cell: str) -> Remark:
        names = show_list(team.name for team in self._teams)
        problem = _("The team “%(team)s” is unknown. This event's teams are %(teams)s.")
        problem %= {"team": tidy(cell)[:50], "teams": Truncator(names).chars(200)}
        if is_date(tidy(cell)):
            problem += " " + _("The spreadsheet has turned what was typed into a date.")
        return Remark(problem, "team_for")

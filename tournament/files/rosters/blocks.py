"""The players under a row of headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.headings import Meaning, headings_in
from tournament.files.rosters.sheet import Row, Sheet
from tournament.files.rosters.team_cells import TeamCells
from tournament.files.rosters.tidying import tidy, tidy_name
from tournament.models import Team
from tournament.models.events import NAME_LENGTH

_TOTAL = re.compile(r"(totals?|[合總总共][計计數数]?)[\s:\d人名]*(players)?", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")
_UNSTORABLE = re.compile("[\ud800-\udfff]")


class Listed(NamedTuple):
    name: str
    team: Team | None


def blocks_of(sheet: Sheet, teams: TeamCells) -> Iterator["Block"]:
    """Lists that were joined end to end each bring their own headings."""
    starts = [
        index
        for index, row in enumerate(sheet.rows)
        if (found := headings_in(row.cells)).are_complete
        # In an event with a team called "House", this may be a player.
        and not all(row.cell(column) in teams for column in found.teams)
    ]
    for start, end in pairwise([*starts, len(sheet.rows)]):
        yield Block(sheet, sheet.rows[start], sheet.rows[start + 1 : end], teams)


@dataclass(frozen=True)
class Block:
    """A row of headings, and the rows under it."""

    sheet: Sheet
    top: Row
    rows: Sequence[Row]
    teams: TeamCells

    def players(self, notes: list[str]) -> Iterator[Listed]:
        headings = headings_in(self.top.cells)
        name_columns = self._name_columns(headings.names)
        team_column = self._team_column(headings.teams)
        if len(headings.names) + len(headings.teams) > 2:
            notes.append(
                _("Names are from the column “%(names)s”, and teams from “%(teams)s”.")
                % {"names": self._heading(name_columns[0]), "teams": self._heading(team_column)}
            )
        for row, team in zip(self.rows, self._cells(team_column), strict=True):
            name = next(filter(None, (tidy_name(row.cell(each)) for each in name_columns)), "")
            if not name or (_TOTAL.fullmatch(name) and team not in self.teams):
                if name or tidy(team):
                    notes.append(self.sheet.about(row, _("It names nobody, and was passed over.")))
                continue
            try:
                if name_columns[0] > team_column:
                    self._check_width(row)
                yield Listed(_checked(name), self._team(name, team))
            except InvalidError as error:
                raise InvalidError(self.sheet.about(row, str(error))) from None
            if "?" in name or "\ufffd" in name:
                remark = _("“%(name)s” may have lost a character when the file was saved.")
                notes.append(self.sheet.about(row, remark % {"name": name}))

    def _name_columns(self, candidates: dict[int, Meaning]) -> list[int]:
        """The best first. Whoever has no Chinese name is listed by their English one."""
        columns = sorted(candidates, key=candidates.__getitem__)
        for one, other in pairwise(columns):
            if candidates[one] is candidates[other]:
                self._require_agreement(one, other)
        spares = [each for each in columns[1:] if candidates[each] is not Meaning.PERSON]
        return [columns[0], *spares]

    def _team_column(self, candidates: dict[int, Meaning]) -> int:
        """One headed Team. Failing that, the year or class column that holds our teams."""

        def fitness(column: int) -> tuple[bool, int]:
            cells = [cell for cell in self._cells(column) if cell.strip()]
            is_team = bool(cells) and candidates[column] is Meaning.TEAM
            return is_team, sum(cell in self.teams for cell in cells)

        scores = {column: fitness(column) for column in candidates}
        best = max(scores, key=scores.__getitem__)
        for column, (is_team, matches) in scores.items():
            if column != best and matches and is_team == scores[best][0]:
                self._require_agreement(best, column)
        return best

    def _require_agreement(self, one: int, other: int) -> None:
        for row in self.rows:
            if TeamCells.key(row.cell(other)) not in ("", TeamCells.key(row.cell(one))):
                problem = _(
                    "The columns “%(one)s” and “%(other)s” differ, and either could be meant. "
                    "Delete one, or change its heading."
                ) % {"one": self._heading(one), "other": self._heading(other)}
                raise InvalidError(self.sheet.about(row, problem))

    def _check_width(self, row: Row) -> None:
        """Otherwise `Y09,Chan, Tai Man` would enter somebody called Chan."""
        if "".join(row.cells[len(self.top.cells) :]).strip():
            raise InvalidError(
                _("It has more cells than headings. Put a name with a comma in quotation marks.")
            )

    def _team(self, name: str, cell: str) -> Team | None:
        if not tidy(cell):
            raise InvalidError(
                _("“%(name)s” has no team. Give one, or write 莊員 or Stand-in, or delete the row.")
                % {"name": name}
            )
        return self.teams[cell]

    def _cells(self, column: int) -> Iterator[str]:
        return self.sheet.filled_down(self.rows, column)

    def _heading(self, column: int) -> str:
        return tidy(self.top.cell(column))


def _checked(name: str) -> str:
    if len(name) > NAME_LENGTH or _UNSTORABLE.search(name):
        problem = _("A name is plain text of at most %(limit)s characters.")
    elif not name.strip("?\ufffd "):
        problem = _("The name was saved as “%(name)s”. Save the original as xlsx or CSV UTF-8.")
    elif _FORMULA_ERROR.fullmatch(name):
        problem = _("The name's formula gives %(name)s. Type the name in its place.")
    elif "、" in name:
        problem = _("“%(name)s” looks like several names. Give each a row.")
    else:
        return name
    raise InvalidError(problem % {"name": name, "limit": NAME_LENGTH})

"""The players under a row of headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from tournament.files.rosters.choices import GUESS, Choices, NamesAre, Remark
from tournament.files.rosters.columns import LETTERS, Columns, column_headed
from tournament.files.rosters.headings import Meaning, headings_in, meaning_of, with_subheadings
from tournament.files.rosters.name_cells import (
    doubt_about,
    is_formula_error,
    names_in,
    problem_with,
    without_list_mark,
)
from tournament.files.rosters.sheet import HEADINGS_WITHIN_ROWS, Row, Sheet
from tournament.files.rosters.team_cells import TeamCells
from tournament.files.rosters.tidying import is_date, is_placeholder, is_total, tidy, tidy_name
from tournament.models import Team
from tournament.models.names import TAG_LENGTH

_NO_HEADINGS = Row(0, [])
_UNSTORABLE = re.compile("[\ud800-\udfff]")


class _Pair(NamedTuple):
    name: str
    team: Team | None


class Listed(_Pair):
    """It unpacks as a name and a team."""

    tag: str
    stand_in: bool
    """Among individuals, where having no team does not say so."""

    def __new__(cls, name: str, team: Team | None, tag: str = "", stand_in: bool = False) -> Self:
        listed = super().__new__(cls, name, team)
        listed.tag, listed.stand_in = tag, stand_in
        return listed


@dataclass
class Line:
    """What one row gives: players, or else the reason why it gives none."""

    sheet: Sheet
    row: Row
    players: list[Listed] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    problem: Remark | None = None
    names: Sequence[str] = ()
    team_cell: str | None = None
    """Both as read, whether or not they could be used."""

    def placed(self, remark: Remark) -> Remark:
        return remark._replace(text=self.sheet.about(self.row, remark.text))


def blocks_of(sheet: Sheet, teams: TeamCells, choices: Choices = GUESS) -> Iterator["Block"]:
    """Lists that were joined end to end each bring their own headings."""
    if choices.heading_row == 0:
        yield Block(sheet, _NO_HEADINGS, sheet.rows, teams, choices)
        return
    starts = [
        index
        for index, row in enumerate(sheet.rows)
        if (found := headings_in(row.cells)).are_complete
        # In an event with a team called "House", this may be a player.
        and not all(row.cell(column) in teams for column in found.teams)
    ]
    first = _chosen_start(sheet, choices)
    if first is None and not starts:
        first = _likeliest_start(sheet, may_be_bare=teams.individuals)
    if first is not None:
        headings = sheet.rows[first].cells
        starts += [index for index, row in enumerate(sheet.rows) if row.cells == headings]
        starts = sorted({index for index in starts if index >= first})
    for start, end in pairwise([*starts, len(sheet.rows)]):
        top, *rows = sheet.rows[start:end]
        second = None
        could_be_headings = rows and not any(cell in teams for cell in rows[0].cells)
        if could_be_headings and (cells := with_subheadings(top.cells, rows[0].cells)):
            top, second = Row(top.number, cells), rows.pop(0)
        yield Block(sheet, top, rows, teams, choices, second)


def _chosen_start(sheet: Sheet, choices: Choices) -> int | None:
    rows = enumerate(sheet.rows)
    if choices.heading_row:
        return next((n for n, row in rows if row.number >= choices.heading_row), None)
    wanted = [
        each for each in (*(choices.name or ()), choices.team) if each and each not in LETTERS
    ]
    holding = (n for n, row in rows if all(column_headed(row, each) is not None for each in wanted))
    return next(holding, None) if wanted else None


def _likeliest_start(sheet: Sheet, *, may_be_bare: bool) -> int | None:
    """With names or teams missing, the widest row of headings. A title may look like one."""
    scores = {}
    for index, row in enumerate(sheet.rows[:HEADINGS_WITHIN_ROWS]):
        meanings = [each for each in map(meaning_of, row.cells) if each]
        if meanings and not (may_be_bare and _could_be_a_player(row, meanings)):
            has_names = bool(headings_in(row.cells).names)
            scores[index] = has_names, len(meanings), -min(meanings)
    return max(scores, key=scores.__getitem__, default=None)


def _could_be_a_player(row: Row, meanings: list[Meaning]) -> bool:
    """Such as "Player 1", or somebody called House."""
    is_alone = sum(bool(cell.strip()) for cell in row.cells) == 1
    return meanings == [Meaning.NUMBERED] or (is_alone and meanings[0] >= Meaning.TEAM)


@dataclass(frozen=True)
class Block:
    """A row of headings, and the rows under it."""

    sheet: Sheet
    top: Row
    rows: Sequence[Row]
    teams: TeamCells
    choices: Choices = GUESS
    subheadings: Row | None = None
    """A second row of headings, which `top` has taken in."""

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.sheet, self.top, self.rows, self.teams, self.choices)

    def lines(self) -> Iterator[Line]:
        columns = self.columns
        if columns.team is None:
            teams = [columns.team_is or ""] * len(self.rows)
        else:
            teams = list(self.sheet.filled_down(self.rows, columns.team))
        if self.choices.team_from_above:
            for n in range(1, len(teams)):
                teams[n] = teams[n] if tidy(teams[n]) else teams[n - 1]
        if self._may_follow_players():
            note = Remark(_("It is read as the heading, and rows above it are passed over."))
            yield Line(self.sheet, self.top, notes=[note._replace(settled_by="heading_row")])
        if self.subheadings:
            note = Remark(_("It is read as a second row of headings."))
            yield Line(self.sheet, self.subheadings, notes=[note])
        for row, team in zip(self.rows, teams, strict=True):
            yield self._line(row, team)

    def _may_follow_players(self) -> bool:
        """In one bare column, nothing tells the titles above a heading from names."""
        if not self.teams.individuals or self.choices.heading_row or len(self.columns.labels) > 1:
            return False
        first = self.sheet.rows[0]
        return first.number < self.top.number and first.cells != self.top.cells

    def players(self, notes: list[str]) -> Iterator[Listed]:
        """Refuses at the first row that cannot be used."""
        if self.columns.problems:
            raise self.columns.problems[0].refusal()
        notes += [note.text for note in self.columns.notes]
        for line in self.lines():
            if line.problem:
                raise line.placed(line.problem).refusal()
            notes += [line.placed(note).text for note in line.notes]
            yield from line.players

    def _line(self, row: Row, team: str) -> Line:
        line = Line(self.sheet, row)
        if not self.columns.spellings:
            return line
        if row.number in self.sheet.hidden and not self.choices.hidden_rows:
            line.notes.append(Remark(_("It is hidden, and was passed over."), "hidden_rows"))
            return line
        names = self._names(row, line.notes)
        own_team = "" if self.columns.team is None else row.cell(self.columns.team)
        has_team = own_team in self.teams
        is_sum = not has_team and is_total(own_team, even_bare=True)
        names = [name for name in names if not (is_sum or is_total(name, even_bare=not has_team))]
        if not names:
            if any(tidy(row.cell(each)) for each in self.columns.names) or tidy(team):
                line.notes.append(Remark(_("It names nobody, and was passed over.")))
            return line
        tag = tidy(" ".join(self._tag_parts(row)))
        line.problem = self._problem(row, names, tag) or self._crossing(row)
        line.names, line.team_cell = names, None if self.columns.team is None else tidy(team)
        if not (line.problem or self.teams.individuals or team in self.teams):
            line.problem = self._unknown(names[0], team)
        if not line.problem:
            side = None if self.teams.individuals else self.teams[team]
            line.players = [Listed(name, side, tag, self._says_stand_in(row)) for name in names]
            line.notes += filter(None, map(doubt_about, names))
            if self._is_half_a_name(row):
                line.notes.append(Remark(_("Only one part of the name is filled in.")))
            if any(map(is_date, self._tag_parts(row))):
                line.notes.append(Remark(_("The spreadsheet turned its tag into a date."), "tag"))
        return line

    def _says_stand_in(self, row: Row) -> bool:
        """Among individuals, any cell beside the name may say so."""
        beside = (cell for n, cell in enumerate(row.cells) if cell and n not in self.columns.names)
        return self.teams.individuals and any(cell in self.teams for cell in beside)

    def _names(self, row: Row, notes: list[Remark]) -> list[str]:
        cells = [
            " ".join(cell for n in spelling if not is_placeholder(tidy(cell := row.cell(n))))
            for spelling in self.columns.spellings
        ]
        if self.teams.individuals:
            cells = list(map(without_list_mark, cells))
        cells = [cell for cell in cells if cell]
        if self.columns.names_are is NamesAre.PLAYERS:
            names = [name for cell in cells for name in names_in(cell)]
            if len(names) > len(cells) and not self.choices.names_are:
                notes.append(Remark(_("A cell is read as several players."), "names_are"))
            return names
        cells = [cell for cell in cells if not is_formula_error(cell)][:1] or cells[:1]
        if cells and "\n" in cells[0].strip() and not self.choices.names_are:
            notes.append(Remark(_("The lines of a cell are read as one name."), "names_are"))
        return [tidy_name(cell) for cell in cells]

    def _is_half_a_name(self, row: Row) -> bool:
        for spelling in self.columns.spellings:
            if filled := sum(not is_placeholder(tidy(row.cell(n))) for n in spelling):
                return filled == 1 < len(spelling)
        return False

    def _tag_parts(self, row: Row) -> list[str]:
        cells = (self._tag_cells[column][row.number] for column in self.columns.tags)
        return [cell.removesuffix(".0") for cell in map(tidy, cells) if not is_placeholder(cell)]

    @cached_property
    def _tag_cells(self) -> dict[int, dict[int, str]]:
        """By column and row. A class is often merged down its rows."""
        numbers = [row.number for row in self.rows]
        return {
            column: dict(zip(numbers, self.sheet.filled_down(self.rows, column), strict=True))
            for column in self.columns.tags
        }

    def _problem(self, row: Row, names: Sequence[str], tag: str) -> Remark | None:
        # Otherwise `Y09,Chan, Tai Man` would enter somebody called Chan.
        last_name, width = max(self.columns.names), len(self.top.cells)
        is_last = last_name > (-1 if self.columns.team is None else self.columns.team)
        if is_last and last_name < width and "".join(row.cells[width:]).strip():
            return Remark(
                _("It has more cells than headings. Put a name with a comma in quotation marks.")
            )
        if len(tag) > TAG_LENGTH or _UNSTORABLE.search(tag):
            problem = _("A tag is plain text of at most %(limit)s characters.")
            return Remark(problem % {"limit": TAG_LENGTH}, "tag")
        return next(filter(None, map(problem_with, names)), None)

    def _crossing(self, row: Row) -> Remark | None:
        """Nobody takes the team or the tag of the list beside theirs."""
        for name, own, used in self.columns.crossed:
            read = [column for column in self.columns.names if tidy(row.cell(column))]
            is_read = name in (read[:1] if self.columns.names_are is NamesAre.EITHER else read)
            if is_read and TeamCells.key(row.cell(own)) not in ("", TeamCells.key(row.cell(used))):
                problem = _(
                    "Column %(name)s goes with column %(own)s, and not with %(used)s. "
                    "Add one list at a time, choosing its own columns."
                )
                letters = {"name": LETTERS[name], "own": LETTERS[own], "used": LETTERS[used]}
                return Remark(problem % letters, "team" if used == self.columns.team else "tag")
        return None

    def _unknown(self, name: str, cell: str) -> Remark:
        if tidy(cell):
            return self.teams.unknown(cell)
        problem = _(
            "“%(name)s” has no team. Give one, or write 莊員 or Stand-in, or delete the row."
        )
        return Remark(problem % {"name": name}, "team_from_above")


def without_headings(sheet: Sheet, teams: TeamCells, choices: Choices) -> Block:
    return Block(sheet, _NO_HEADINGS, sheet.rows, teams, choices)

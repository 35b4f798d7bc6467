"""Which columns under a row of headings are used: as chosen, or else as guessed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, product
from string import ascii_uppercase

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.files.rosters.choices import Choices, NamesAre, Remark
from tournament.files.rosters.headings import (
    Meaning,
    headings_in,
    is_plural,
    meaning_of,
    tag_columns,
)
from tournament.files.rosters.name_cells import could_be_name, without_list_mark
from tournament.files.rosters.sheet import HEADINGS_WITHIN_ROWS, MOST_COLUMNS, Row, Sheet
from tournament.files.rosters.team_cells import TeamCells
from tournament.files.rosters.tidying import is_chinese, is_code, is_placeholder, tidy
from tournament.models.names import TAG_LENGTH

LETTERS = [first + last for first in ("", *"ABC") for last in ascii_uppercase][:MOST_COLUMNS]

Spelling = tuple[int, ...]
"""The columns that make up one whole name."""


def column_headed(top: Row, heading: str) -> int | None:
    key = TeamCells.key(heading)
    found = (n for n, cell in enumerate(top.cells) if cell and TeamCells.key(cell) == key)
    return next(found, None) if key else None


class Columns:
    def __init__(
        self, sheet: Sheet, top: Row, rows: Sequence[Row], teams: TeamCells, choices: Choices
    ) -> None:
        self._sheet, self._top, self._rows, self._teams = sheet, top, rows, teams
        self._headings = headings_in(top.cells)
        self.notes: list[Remark] = []
        """Guesses that could be wrong."""
        self.problems: list[Remark] = []
        """What only a person can settle."""
        self.unfound: list[str] = []
        """Name columns that were chosen and are not here, though others are."""

        self.names_are, self.spellings = self._names(choices)
        self.team_is = choices.team_is or (sheet.title if choices.team_from_sheet else None)
        needs_column = self.team_is is None and not teams.individuals
        self.team = self._team(choices.team) if needs_column else None
        if choices.tag is None:
            tags = [each for each in tag_columns(top.cells) if self._could_tag(each)]
            # A class that is also the team tells nobody apart.
            self.tags = [] if tags == [self.team] else tags
        else:
            self.tags = [each for each in map(self.find, choices.tag) if each is not None]

    @property
    def names(self) -> list[int]:
        return [column for spelling in self.spellings for column in spelling]

    @cached_property
    def crossed(self) -> list[tuple[int, int, int]]:
        """In lists side by side: a name's column, its own team or tag, and another's in use."""
        found = []
        for name, used in product(self.names, [self.team, *self.tags]):
            if used is not None:
                names, others = self._headed_as(name), self._headed_as(used)
                if len(names) == len(others) > 1 and (own := others[names.index(name)]) != used:
                    found.append((name, own, used))
        return found

    def _headed_as(self, column: int) -> list[int]:
        key = TeamCells.key(self._top.cell(column))
        return [n for n, cell in enumerate(self._top.cells) if key and TeamCells.key(cell) == key]

    @cached_property
    def labels(self) -> dict[int, str]:
        """What to call each column that holds anything: its heading, or else its letter."""
        used = {n for row in (self._top, *self._rows) for n, cell in enumerate(row.cells) if cell}
        return {column: self.label(column) for column in sorted(used)}

    def label(self, column: int) -> str:
        heading = tidy(self._top.cell(column))
        return heading if column_headed(self._top, heading) == column else LETTERS[column]

    def find(self, label: str) -> int | None:
        column = column_headed(self._top, label)
        return LETTERS.index(label) if column is None and label in LETTERS else column

    def missing(self, label: str, choice: str) -> Remark:
        problem = _("No column is headed “%(heading)s”. The columns are %(columns)s.")
        columns = Truncator(show_list(self.labels.values())).chars(200)
        return Remark(problem % {"heading": label, "columns": columns}, choice)

    def _could_tag(self, column: int) -> bool:
        """A tag is optional, so a guess at one must not be what refuses a list."""
        cells = (tidy(row.cell(column)) for row in self._rows)
        return column not in self.names and all(len(cell) < TAG_LENGTH / 2 for cell in cells)

    def _chosen(self, labels: Iterable[str], choice: str) -> list[int]:
        found = {label: self.find(label) for label in labels}
        unfound = [each for each in found if found[each] is None]
        if len(unfound) == len(found):
            self.problems += [self.missing(each, choice) for each in unfound]
        else:
            self.unfound += unfound
        return list(dict.fromkeys(each for each in found.values() if each is not None))

    def _names(self, choices: Choices) -> tuple[NamesAre, list[Spelling]]:
        if choices.name is None:
            names_are, spellings = self._guess_names()
            if choices.names_are in (None, names_are):
                return names_are, spellings
            columns = [column for spelling in spellings for column in spelling]
        else:
            columns = self._chosen(choices.name, "name")
            is_list = all(meaning_of(self._top.cell(n)) is Meaning.NUMBERED for n in columns)
            names_are = self._kind_of(columns, is_list=is_list)
        names_are = choices.names_are or names_are
        if names_are is NamesAre.PARTS and columns:
            return names_are, [self._in_order(columns)]
        return names_are, [(column,) for column in columns]

    def _kind_of(self, columns: Sequence[int], *, is_list: bool = False) -> NamesAre:
        is_list = is_list if len(columns) != 1 else is_plural(self._top.cell(columns[0]))
        return NamesAre.PLAYERS if is_list and columns else NamesAre.PARTS

    def _guess_names(self) -> tuple[NamesAre, list[Spelling]]:
        numbered = self._meaning(Meaning.NUMBERED)
        if len(numbered) > 1:
            note = _("Each of the columns %(columns)s is read as a player, and no other.")
            self.notes.append(Remark(note % {"columns": self._listed(numbered)}, "name"))
            return NamesAre.PLAYERS, [(column,) for column in numbered]
        candidates = self._candidates()
        if not candidates and self._teams.individuals:
            return NamesAre.PARTS, self._bare_names()
        if not candidates:
            self._refuse(
                _("No column is headed Name or 姓名. A roster needs names and teams."), "name"
            )
            return NamesAre.PARTS, []
        best, *others = sorted(candidates, key=candidates.__getitem__)
        for one, other in pairwise([best, *others]):
            if candidates[one] is candidates[other] and len(one) == len(other) == 1:
                self._require_agreement(one[0], other[0], "name")
        if others or self._may_be_a_role():
            note = _("Names are from %(columns)s, though other columns may hold names too.")
            self.notes.append(Remark(note % {"columns": self._listed(best)}, "name"))
        if len(best) == 1 and self._may_be_half(best[0]):
            note = _("The column “%(column)s” may hold only a part of each name.")
            self.notes.append(Remark(note % {"column": self.label(best[0])}, "name"))
        # Whoever has no Chinese name is listed by their English one.
        spares = [each for each in others if candidates[each] is not Meaning.PERSON]
        if spares and candidates[best] < Meaning.TEAM:
            return NamesAre.EITHER, [best, *spares]
        return self._kind_of(best), [best]

    def _may_be_a_role(self) -> bool:
        """In `Amy,Student`, what looks like the only heading may describe the first player."""
        meanings = [*self._headings.names.values(), *self._headings.teams.values()]
        return self._teams.individuals and meanings == [Meaning.PERSON] and len(self.labels) > 1

    def _bare_names(self) -> list[Spelling]:
        """A list of individuals needs no headings, so long as only one column could be names."""
        if self._top.number:
            problem = _("No column is headed Name or 姓名.")
            self.problems.append(Remark(self._sheet.about(self._top, problem), "name"))
            return []
        found: dict[int, Row] = {}
        for row in self._rows:
            for column, cell in enumerate(row.cells):
                if cell not in self._teams and could_be_name(without_list_mark(cell)):
                    found.setdefault(column, row)
        column, *others = found or self.labels or [0]
        if others:
            problem = _(
                "More than one cell could be the name. Put Name or 姓名 above the names, "
                "one to a row, and put a name with a comma in quotation marks."
            )
            row = found.get(others[0], self._rows[0])
            self.problems.append(Remark(self._sheet.about(row, problem), "name"))
            return []
        note = _("There are no headings, so the names start with “%(name)s”.")
        first = next(filter(None, (without_list_mark(row.cell(column)) for row in self._rows)), "")
        self.notes.append(Remark(note % {"name": first[:50]}, "heading_row"))
        return [(column,)]

    def _candidates(self) -> dict[Spelling, Meaning]:
        """Each way of getting a name. Of two with one meaning, a single column comes first."""
        single = dict(self._headings.names)
        joined: dict[Spelling, Meaning] = {}
        for surname in self._meaning(Meaning.SURNAME):
            if given := self._given_names(surname, single):
                parts = self._in_order(sorted([surname, *given]))
                joined[parts] = min(single[given[0]], Meaning.ENGLISH_NAME)
                for column in parts:
                    del single[column]
        candidates = {self._under_one_heading(n): meaning for n, meaning in single.items()}
        people = {
            spelling: meaning
            for spelling, meaning in candidates.items()
            if meaning is not Meaning.PERSON or not self._mostly(spelling[0], is_code)
        }
        everything = (people | joined) or candidates
        whole = {each: meaning for each, meaning in everything.items() if meaning < Meaning.TEAM}
        return whole or everything

    def _given_names(self, surname: int, free: dict[int, Meaning]) -> list[int]:
        """The columns that go with a surname: in its script, and without the surname in them."""
        fitting = [
            column
            for column, meaning in free.items()
            if meaning not in (Meaning.SURNAME, Meaning.PERSON)
            and self._is_chinese(column) == self._is_chinese(surname)
            and (meaning is Meaning.GIVEN_NAME or not self._holds(column, surname))
        ]
        nearest = sorted(fitting, key=lambda column: abs(column - surname))[:1]
        return [each for each in fitting if free[each] is Meaning.GIVEN_NAME] or nearest

    def _holds(self, name: int, surname: int) -> bool:
        keys = [[TeamCells.key(row.cell(n)) for n in (name, surname)] for row in self._rows[:200]]
        return 2 * sum(part in whole for whole, part in keys) >= len(keys)

    def _under_one_heading(self, column: int) -> Spelling:
        last = self._sheet.merged_across.get((self._top.number, column), column)
        is_split = last > column and self._may_be_half(column)
        return tuple(range(column, last + 1)) if is_split else (column,)

    def _may_be_half(self, column: int) -> bool:
        """It is headed so; or it holds single words, and the column after it has no heading."""
        if self._headings.names[column] in (Meaning.SURNAME, Meaning.GIVEN_NAME):
            return True

        def is_word(cell: str) -> bool:
            return len(cell) <= 2 if is_chinese(cell) else " " not in cell

        return (
            not self._top.cell(column + 1).strip()
            and self._mostly(column + 1, lambda cell: not re.search(r"\d", cell))
            and (self._mostly(column, is_word) or self._mostly(column + 1, is_word))
            and self._is_chinese(column) == self._is_chinese(column + 1)
            and (self._mostly(column, is_word) or not self._is_chinese(column))
        )

    def _in_order(self, columns: Sequence[int]) -> Spelling:
        """A Chinese name starts with the surname, whichever column comes first."""
        surnames = [n for n in self._meaning(Meaning.SURNAME) if self._is_chinese(n)]
        return tuple(sorted(columns, key=lambda column: column not in surnames))

    def _team(self, chosen: str | None) -> int | None:
        """One headed Team. Failing that, the year or class column that holds our teams."""
        if chosen is not None:
            return next(iter(self._chosen([chosen], "team")), None)

        def fitness(column: int) -> tuple[bool, int]:
            cells = [each for each in self._sheet.filled_down(self._rows, column) if each.strip()]
            is_team = bool(cells) and self._headings.teams[column] is Meaning.TEAM
            return is_team, sum(cell in self._teams for cell in cells)

        scores = {column: fitness(column) for column in self._headings.teams}
        if not any(map(any, scores.values())) and self._sheet.title in self._teams:
            self.team_is = self._sheet.title
            self.notes.append(Remark(_("Each sheet's title is taken as its team."), "team"))
            return None
        if not scores:
            self._refuse(
                _("No column is headed Team or 隊伍. A roster needs names and teams."), "team"
            )
            return None
        best = max(scores, key=scores.__getitem__)
        for column, (is_team, matches) in scores.items():
            if column != best and matches and is_team == scores[best][0]:
                self._require_agreement(best, column, "team")
        return best

    def _require_agreement(self, one: int, other: int, choice: str) -> None:
        for row in self._rows:
            if TeamCells.key(row.cell(other)) not in ("", TeamCells.key(row.cell(one))):
                problem = self._sheet.about(row, self._disagreement(one, other))
                self.problems.append(Remark(problem, choice))
                return

    def _disagreement(self, one: int, other: int) -> str:
        heading = tidy(self._top.cell(one))
        if other not in self._headed_as(one):
            problem = _("The columns “%(one)s” and “%(other)s” differ, and either could be meant.")
            return problem % {"one": heading, "other": tidy(self._top.cell(other))}
        problem = _(
            "Columns %(one)s and %(other)s are both headed “%(heading)s”, and differ. If lists "
            "stand side by side, add one at a time, choosing its own columns."
        )
        return problem % {"one": LETTERS[one], "other": LETTERS[other], "heading": heading}

    def _row_of_teams(self) -> Row | None:
        """The first row to name any team, if it names several and the next names none."""
        for row, under in pairwise([self._top, *self._rows[:HEADINGS_WITHIN_ROWS]]):
            if teams := {self._teams[cell] for cell in row.cells if cell in self._teams}:
                is_alone = not any(cell in self._teams for cell in under.cells)
                return row if len(teams) > 1 and is_alone else None
        return None

    def _refuse(self, problem: str, choice: str) -> None:
        if row := self._row_of_teams():
            problem = _(
                "Each team seems to have a column. Add one at a time: with this as the row of "
                "headings, choose the team's column for the names, and that team for all."
            )
            self.problems.append(Remark(self._sheet.about(row, problem), "name team"))
        elif self._top.number:
            self.problems.append(Remark(self._sheet.about(self._top, problem), choice))
        else:
            problem = _(
                "No row has the headings. Put Name and Team, or 姓名 and 隊伍, above their columns."
            )
            self.problems.append(Remark(problem, choice))

    def _meaning(self, meaning: Meaning) -> list[int]:
        return [column for column, each in self._headings.names.items() if each is meaning]

    def _mostly(self, column: int, holds: Callable[[str], bool]) -> bool:
        cells = [tidy(row.cell(column)) for row in self._rows[:200]]
        cells = [cell for cell in cells if not is_placeholder(cell)]
        return 2 * sum(map(holds, cells)) > len(cells)

    def _is_chinese(self, column: int) -> bool:
        return self._mostly(column, is_chinese)

    def _listed(self, columns: Iterable[int]) -> str:
        return show_list(map(self.label, columns))

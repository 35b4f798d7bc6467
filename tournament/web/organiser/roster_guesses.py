"""The form above a roster's preview: each guess, beside what the other answers would give."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.files.rosters.choices import Choices, NamesAre
from tournament.files.rosters.delimited import encoding_label, possible_encodings
from tournament.files.rosters.reading import Reading
from tournament.files.rosters.sheet import Sheet
from tournament.files.rosters.source import open_file
from tournament.files.rosters.team_cells import STAND_INS, TeamCells
from tournament.files.rosters.tidying import tidy
from tournament.models import Event

Shown = dict[str, list[str]]
"""Each field's values, as a browser sends them back if nobody touches it."""

_SAMPLE = 4
_MOST_HEADING_ROWS = 30
_MOST_UNKNOWN_TEAMS = 100
_COLUMN, _ONE_TEAM, _SHEET, _TEAM_FOR = "column:", "is:", "sheet", "team_for:"
_TICKED = "on"


class GuessesForm(forms.Form):
    """Only drawn. What comes back is read by `choices_after`."""

    def __init__(self, reading: Reading, event: Event, data: bytes) -> None:
        super().__init__()
        self.shown: Shown = {}
        self._reading, self._first = reading, reading.blocks[0]
        self._teams = [(team.name, team.name) for team in event.teams.all()]
        self._teams.append((STAND_INS[0], _("Stand-in")))
        self._ask_of_the_file(event, data)
        samples = self._samples()
        self._ask_of_the_columns(samples)
        if not event.individuals:
            self._ask_of_teams(samples)
            self._ask_of_unknown_teams()

    @property
    def of_the_file(self) -> list[forms.BoundField]:
        return self._named("encoding", "sheet", "heading_row", "hidden_rows", "skip_repeats")

    @property
    def of_names(self) -> list[forms.BoundField]:
        return self._named("name", "names_are")

    @property
    def of_teams_and_tags(self) -> list[forms.BoundField]:
        return self._named("team", "team_from_above", "tag")

    @property
    def of_unknown_teams(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(_TEAM_FOR)]

    def _named(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def _ask_of_the_file(self, event: Event, data: bytes) -> None:
        source, choices = self._reading.source, self._reading.choices
        if source.encoding:
            options = list(_encodings(data, event))
            self._one("encoding", _("Which names look right?"), options, source.encoding)
            self.fields["encoding"].widget = forms.RadioSelect(choices=options)
        sheets = [sheet for sheet in source.sheets if sheet.rows]
        if len(sheets) > 1:
            options = [(each.title, _beside(each.title, self._names_on(each))) for each in sheets]
            read = dict.fromkeys(block.sheet.title for block in self._reading.blocks)
            self._several("sheet", _("Sheets"), options, read)
        top = self._first.top
        rows = [
            row
            for n, row in enumerate(self._first.sheet.rows)
            if n < _MOST_HEADING_ROWS or row.number == top.number
        ]
        options = [(str(row.number), f"{row.number}: {_sample(row.cells)}") for row in rows]
        options.append(("0", _("There are no headings")))
        self._one("heading_row", _("Row of headings"), options, str(top.number))
        if any(line.row.number in line.sheet.hidden for line in self._reading.lines):
            self._tick("hidden_rows", _("Read hidden rows too"), choices.hidden_rows)
        notes = (note for line in self._reading.lines for note in line.notes)
        if choices.skip_repeats or any(note.settled_by == "skip_repeats" for note in notes):
            self._tick("skip_repeats", _("Leave out repeats"), choices.skip_repeats)

    def _samples(self) -> dict[str, str]:
        """The first cells of each column, by its label."""
        samples: dict[str, str] = {}
        for block in self._reading.blocks:
            used = {*block.columns.names, *block.columns.tags, block.columns.team} - {None}
            for column in sorted(
                each for each in {*block.columns.labels, *used} if each is not None
            ):
                cells = (row.cell(column) for row in block.rows)
                if (label := block.columns.label(column)) not in samples:
                    samples[label] = _sample(cells)
        return samples

    def _ask_of_the_columns(self, samples: Mapping[str, str]) -> None:
        columns = self._first.columns
        ticks = [(label, _beside(label, sample)) for label, sample in samples.items()]
        self._several("name", _("The name's columns"), ticks, map(columns.label, columns.names))
        ways = [
            (NamesAre.PARTS.value, _("One name, in parts")),
            (NamesAre.EITHER.value, _("The first that is filled")),
            (NamesAre.PLAYERS.value, _("A player in each column and line")),
        ]
        self._one("names_are", _("They hold"), ways, columns.names_are.value)
        self._several("tag", _("The tag's columns"), ticks, map(columns.label, columns.tags))
        self.fields["tag"].help_text = _(
            "Optional. It tells namesakes apart: a class and number, say."
        )

    def _ask_of_teams(self, samples: Mapping[str, str]) -> None:
        columns = self._first.columns
        options: list[Any] = [
            ("", _("Choose")),
            (_("From a column"), [(_COLUMN + n, f"{n}: {cells}") for n, cells in samples.items()]),
            (_("One team for all"), [(_ONE_TEAM + name, label) for name, label in self._teams]),
        ]
        if self._first.sheet.title:
            options.insert(2, (_SHEET, _("Each sheet's title")))
        if self._reading.choices.team_is:
            team = _ONE_TEAM + self._reading.choices.team_is
        elif columns.team is not None:
            team = _COLUMN + columns.label(columns.team)
        else:
            team = _SHEET if columns.team_is else ""
        self._one("team", _("Team"), options, team)
        from_above = self._reading.choices.team_from_above
        if from_above or any(line.team_cell == "" for line in self._reading.lines):
            self._tick("team_from_above", _("A blank team is the one above"), from_above)

    def _ask_of_unknown_teams(self) -> None:
        chosen = self._reading.choices.team_for
        lines = self._reading.lines
        cells = {
            TeamCells.key(each.team_cell): each.team_cell
            for each in lines
            if each.team_cell is not None
        }
        options = [("", _("Leave these rows out")), *self._teams]
        asked = [
            key for key, cell in cells.items() if key in chosen or cell not in self._reading.teams
        ]
        for key in asked[:_MOST_UNKNOWN_TEAMS]:
            label = Truncator(cells[key]).chars(50) or _("No team")
            self._one(_TEAM_FOR + key, label, options, chosen.get(key, ""))

    def _names_on(self, sheet: Sheet) -> str:
        lines = (line for line in self._reading.lines if line.sheet is sheet)
        names = _sample(name for line in lines for name in line.names)
        return names or _sample(cell for row in sheet.rows for cell in row.cells)

    def _one(self, name: str, label: str, options: list[Any], value: str) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=options, initial=value, required=False
        )
        self.shown[name] = [value]

    def _several(self, name: str, label: str, options: list[Any], values: Iterable[str]) -> None:
        self.shown[name] = list(values)
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            choices=options,
            initial=self.shown[name],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def _tick(self, name: str, label: str, is_ticked: bool) -> None:
        self.fields[name] = forms.BooleanField(label=label, initial=is_ticked, required=False)
        self.shown[name] = [_TICKED] if is_ticked else []


def choices_after(before: Choices, shown: Shown, posted: QueryDict) -> Choices:
    """Only what the organiser has changed becomes a choice. The rest is guessed afresh."""
    changed = {
        name: _in_order_of_ticking(values, posted.getlist(name))
        for name, values in shown.items()
        if set(values) != set(posted.getlist(name))
    }
    said: dict[str, Any] = msgspec.to_builtins(before)
    if "encoding" in changed:
        # Every heading and cell now reads differently.
        said, changed = {}, {"encoding": changed["encoding"]}
    if "heading_row" in changed:
        for name in ("name", "names_are", "team", "tag"):
            said.pop(name, None)
    if "name" in changed and shown["names_are"] != [NamesAre.PARTS]:
        said["names_are"] = shown["names_are"][0]
    for name, values in changed.items():
        said |= _meaning_of(name, values, said.get("team_for", {}))
    return msgspec.convert(said, Choices, strict=False)


def _in_order_of_ticking(before: list[str], now: list[str]) -> list[str]:
    return [each for each in dict.fromkeys([*before, *now]) if each in now]


def _meaning_of(name: str, values: list[str], team_for: Mapping[str, str]) -> dict[str, object]:
    value = values[0] if values else ""
    if name.startswith(_TEAM_FOR):
        teams = {**team_for, name.removeprefix(_TEAM_FOR): value}
        return {"team_for": {cell: team for cell, team in teams.items() if team}}
    if name == "team":
        return {
            "team": value.removeprefix(_COLUMN) if value.startswith(_COLUMN) else None,
            "team_is": value.removeprefix(_ONE_TEAM) if value.startswith(_ONE_TEAM) else None,
            "team_from_sheet": value == _SHEET,
        }
    if name in ("hidden_rows", "skip_repeats", "team_from_above"):
        return {name: bool(values)}
    return {name: values if name in ("sheet", "name", "tag") else value or None}


def _encodings(data: bytes, event: Event) -> Iterator[tuple[str, str]]:
    """Each that the file can be in, with the first of its names that tell them apart."""
    for encoding in possible_encodings(data):
        with suppress(InvalidError):
            [sheet] = (source := open_file(data, encoding)).sheets
            top = source._replace(sheets=[Sheet(sheet.rows[:100])])
            names = [name for line in Reading(top, event).lines for name in line.names]
            cells = [cell for row in sheet.rows for cell in row.cells]
            sample = _sample(name for name in names if not name.isascii())
            sample = sample or _sample(cell for cell in cells if not cell.isascii())
            yield encoding, _beside(encoding_label(encoding), sample)


def _sample(cells: Iterable[str]) -> str:
    first = islice(filter(None, map(tidy, cells)), _SAMPLE)
    return Truncator(show_list(first)).chars(60)


def _beside(label: str, sample: str) -> str:
    label = Truncator(label).chars(60)
    return format_html('<span class="grow">{} <span class="hint">{}</span></span>', label, sample)

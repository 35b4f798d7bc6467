"""From a file or a paste to the players that it lists. Nothing is stored here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO

from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.files.rosters.blocks import Block, Line, Listed, blocks_of, without_headings
from tournament.files.rosters.choices import GUESS, Choices, Remark
from tournament.files.rosters.headings import headings_in
from tournament.files.rosters.sheet import Sheet, too_many_rows
from tournament.files.rosters.source import Source, open_file, open_paste, read_whole
from tournament.files.rosters.team_cells import TeamCells
from tournament.models import Event, Player
from tournament.models.names import name_key, tag_key
from tournament.rules import MOST_PLAYERS
from tournament.standings.namesakes import find_on_roster

_MOST_NOTES = 20


@dataclass
class Roster:
    players: list[Listed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was chosen or passed over, for a person to check."""
    settled_by: dict[str, str] = field(default_factory=dict)
    """For a note, the field of `Choices` that settles it."""


def read_roster(file: IO[bytes], event: Event, choices: Choices = GUESS) -> Roster:
    return Reading(open_file(read_whole(file), choices.encoding), event, choices).roster()


def read_paste(text: str, event: Event, choices: Choices = GUESS) -> Roster:
    return Reading(open_paste(text), event, choices).roster()


def _refuse_team_choices(choices: Choices) -> None:
    for name in ("team", "team_is", "team_from_sheet", "team_from_above", "team_for"):
        if getattr(choices, name):
            problem = _("This is an event of individuals. Leave out the options about teams.")
            raise InvalidError(problem, field=name)


class Reading:
    """What each row gives. A row that cannot be used says why, and spoils no other."""

    def __init__(self, source: Source, event: Event, choices: Choices = GUESS) -> None:
        if event.individuals:
            _refuse_team_choices(choices)
        self.source, self.choices = source, choices
        self.teams = TeamCells(event, choices.team_for)
        self.notes = list(source.notes)
        self.problems: list[Remark] = []
        """Those of the file or of its headings. Each line has its own."""
        self.blocks = self._blocks()
        self.lines: list[Line] = []
        count = 0
        for block in self.blocks:
            self.notes += block.columns.notes
            self.problems += block.columns.problems
            for line in block.lines():
                self.lines.append(line)
                if (count := count + len(line.players)) > MOST_PLAYERS:
                    raise too_many_rows()
        self.problems += self._missing_columns()
        self._mark_repeats()
        self._mark_namesakes(list(event.players.all()))

    @property
    def players(self) -> list[Listed]:
        return [player for line in self.lines for player in line.players]

    def roster(self) -> Roster:
        """For where nobody sees a preview: the first problem refuses the whole file."""
        of_rows = (line.placed(line.problem) for line in self.lines if line.problem)
        for problem in (*self.problems, *of_rows):
            raise self._with_encoding(problem).refusal()
        if not self.players:
            if any(line.row.number in line.sheet.hidden for line in self.lines):
                raise Remark(_("Only hidden rows have names."), "hidden_rows").refusal()
            raise InvalidError(_("There are no names under the headings."))
        remarks = [*self.notes, *(line.placed(note) for line in self.lines for note in line.notes)]
        settled_by = dict(remarks)
        notes = list(settled_by)
        if len(notes) > _MOST_NOTES:
            # However many there are of one kind, no other kind goes unmentioned.
            told = {settled_by[note] for note in notes[:_MOST_NOTES]}
            untold = {settled_by[n]: n for n in reversed(notes) if settled_by[n] not in told}
            notes[_MOST_NOTES:] = [*untold.values(), _("There are more notes than can be shown.")]
        return Roster(self.players, notes, settled_by)

    def _missing_columns(self) -> Iterator[Remark]:
        """Sheets may head their names differently, so long as none is left with fewer parts."""
        every = [block.columns for block in self.blocks]
        labels = (*(self.choices.name or ()), *(self.choices.tag or ()))
        nowhere = [label for label in labels if all(each.find(label) is None for each in every)]
        most = max(len(each.names) for each in every)
        for columns in every:
            for label in columns.unfound:
                if label in nowhere or len(columns.names) < most:
                    yield columns.missing(label, "name")
        for label in self.choices.tag or ():
            if label in nowhere:
                yield every[0].missing(label, "tag")

    def _with_encoding(self, problem: Remark) -> Remark:
        """A wrong guess at the encoding may be the cause of anything."""
        return Remark(*(" ".join(each) for each in zip(problem, *self.source.notes, strict=True)))

    def _blocks(self) -> list[Block]:
        sheets = [sheet for sheet in self.source.sheets if sheet.rows]
        if not sheets:
            raise InvalidError(_("There is nothing in this roster."))
        if self.choices.sheet:
            sheets = list(self._chosen_sheets(sheets))
        found = [
            list(blocks_of(sheet, self.teams, self.choices))
            or [without_headings(sheet, self.teams, self.choices)]
            for sheet in sheets
        ]
        if not self.choices.sheet:
            best = max(map(self._promise, found))
            for blocks in found:
                if self._promise(blocks) < best:
                    self.notes.append(self._passed_over(blocks[0].sheet))
            found = [blocks for blocks in found if self._promise(blocks) == best]
            if len(found) > 1:
                titles = show_list(blocks[0].sheet.title for blocks in found)
                note = _("These sheets are all read: %(sheets)s.") % {"sheets": titles}
                self.notes.append(Remark(note, "sheet"))
        return [block for blocks in found for block in blocks]

    def _passed_over(self, sheet: Sheet) -> Remark:
        note = (
            _("The sheet “%(sheet)s” has no heading for names, and was passed over.")
            if self.teams.individuals
            else _(
                "The sheet “%(sheet)s” has no headings for names and teams, and was passed over."
            )
        )
        return Remark(note % {"sheet": sheet.title}, "sheet")

    def _promise(self, blocks: Sequence[Block]) -> tuple[bool, bool]:
        """Whether a sheet has names, and whether it has the headings that make that surer."""
        first = blocks[0]
        if self.teams.individuals:
            return bool(first.top.number and first.columns.spellings), bool(first.top.number)
        wants_column = not (self.choices.team_is or self.choices.team_from_sheet)
        has_teams = first.columns.team is not None or bool(headings_in(first.top.cells).teams)
        return bool(first.columns.spellings), wants_column and has_teams

    def _chosen_sheets(self, sheets: Sequence[Sheet]) -> Iterator[Sheet]:
        wanted = {name_key(title): title for title in self.choices.sheet or ()}
        for key in wanted.keys() - {name_key(sheet.title) for sheet in sheets}:
            problem = _("There is no sheet “%(sheet)s” with anything on it, or it is hidden.")
            raise Remark(problem % {"sheet": wanted[key]}, "sheet").refusal()
        return (sheet for sheet in sheets if name_key(sheet.title) in wanted)

    def _mark_repeats(self) -> None:
        first: dict[object, Line] = {}
        for line in self.lines:
            kept = []
            for player in line.players:
                key = name_key(player.name), player.team, tag_key(player.tag)
                earlier = first.get(key)
                first.setdefault(key, line)
                if earlier:
                    self._mark_repeat(player, line, earlier)
                if not (earlier and self.choices.skip_repeats):
                    kept.append(player)
            line.players = kept

    def _mark_repeat(self, player: Listed, line: Line, earlier: Line) -> None:
        blanks = {"name": player.name, "row": earlier.row.number, "sheet": earlier.sheet.title}
        if self.choices.skip_repeats:
            line.notes.append(Remark(_("“%(name)s” is a repeat, and was passed over.") % blanks))
        elif earlier.sheet is line.sheet:
            note = _("“%(name)s” is in row %(row)s too, and is taken as a second person.")
            line.notes.append(Remark(note % blanks, "skip_repeats"))
        else:
            note = _("“%(name)s” is on the sheet “%(sheet)s” too.") % blanks
            line.notes.append(Remark(note, "skip_repeats"))
            # One sheet is often an earlier copy of the other.
            if not (self.choices.sheet or self.problems):
                self.problems.append(line.placed(Remark(note, "sheet")))

    def _mark_namesakes(self, roster: Sequence[Player]) -> None:
        """Where a tag decides whether somebody is on the roster already."""
        listed = [(line, player) for line in self.lines for player in line.players]
        named = [Player(name=each.name, team=each.team, tag=each.tag) for _line, each in listed]
        known = find_on_roster(named, roster)
        unlisted = defaultdict(list)
        for other in set(roster).difference(known):
            unlisted[name_key(other.name), other.team_id].append(str(other))
        for (line, _listed), each, player in zip(listed, named, known, strict=True):
            if player and each.tag and not player.tag:
                note = _("“%(name)s” is on the roster without a tag, and gets this one.")
                line.notes.append(Remark(note % {"name": player.name}))
            elif not player and (others := unlisted.get((name_key(each.name), each.team_id))):
                note = _("%(other)s is on the roster, and is taken to be somebody else.")
                line.notes.append(Remark(note % {"other": min(others)}, "tag"))

"""From a file or a paste to the players that it lists. Nothing is stored here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.blocks import Listed, blocks_of
from tournament.files.rosters.delimited import decode, read_delimited
from tournament.files.rosters.headings import headings_in
from tournament.files.rosters.sheet import MOST_BYTES, Sheet, too_many_rows
from tournament.files.rosters.team_cells import TeamCells
from tournament.models import Event, Team
from tournament.rules import MOST_PLAYERS

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MOST_NOTES = 20


@dataclass
class Roster:
    players: list[Listed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was chosen or passed over, for a person to check."""


def read_roster(file: IO[bytes], event: Event) -> Roster:
    """The content says what kind of file it is, whatever it is called."""
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InvalidError(_("A roster file is at most 5 MB."))
    if data.startswith(_OLD_OFFICE):
        raise InvalidError(
            _("This is an old .xls file, or has a password. Save it as plain xlsx or CSV UTF-8.")
        )
    if not data.startswith(_ZIP):
        return read_paste(decode(data), event)
    # Imported here, so that a server holds openpyxl in memory only once a workbook has come.
    from tournament.files.rosters.workbook import read_workbook

    return _roster_in(read_workbook(data), event)


def read_paste(text: str, event: Event) -> Roster:
    return _roster_in([read_delimited(text)], event)


def _roster_in(sheets: Sequence[Sheet], event: Event) -> Roster:
    """Several sheets make one roster if no team is on two of them."""
    teams, roster = TeamCells(event), Roster()
    sheet_of: dict[Team | None, Sheet] = {}
    lists = [(sheet, blocks) for sheet in sheets if (blocks := list(blocks_of(sheet, teams)))]
    if not lists:
        raise _no_headings(sheets)
    for sheet, blocks in lists:
        players = [player for block in blocks for player in block.players(roster.notes)]
        for team in dict.fromkeys(player.team for player in players if player.team):
            if (other := sheet_of.setdefault(team, sheet)) is not sheet:
                raise InvalidError(
                    _("The sheets “%(one)s” and “%(other)s” both list %(team)s. Hide one.")
                    % {"one": other.title, "other": sheet.title, "team": team.name}
                )
        roster.players += players
    if len(roster.players) > MOST_PLAYERS:
        raise too_many_rows()
    if not roster.players:
        raise InvalidError(_("There are no names under the headings."))
    read = {sheet.title for sheet, _blocks in lists}
    roster.notes += [
        _("The sheet “%(sheet)s” has no headings for names and teams, and was passed over.")
        % {"sheet": sheet.title}
        for sheet in sheets
        if sheet.rows and sheet.title not in read
    ]
    roster.notes = list(dict.fromkeys(roster.notes))
    if len(roster.notes) > _MOST_NOTES:
        roster.notes[_MOST_NOTES:] = [_("There are more notes than can be shown.")]
    return roster


def _no_headings(sheets: Sequence[Sheet]) -> InvalidError:
    if not any(sheet.rows for sheet in sheets):
        return InvalidError(_("There is nothing in this roster."))
    for sheet in sheets:
        for row in sheet.rows:
            found = headings_in(row.cells)
            if found.names:
                problem = _("No column is headed Team or 隊伍. A roster needs names and teams.")
                return InvalidError(sheet.about(row, problem))
            if found.teams:
                problem = _("No column is headed Name or 姓名. A roster needs names and teams.")
                return InvalidError(sheet.about(row, problem))
    return InvalidError(
        _("No row has the headings. Put Name and Team, or 姓名 and 隊伍, above their columns.")
    )

import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from scoring.refusals import RefusalError
from tournament.access import Actor
from tournament.files.rosters.choices import Choices, NamesAre, UnsettledError
from tournament.files.rosters.importing import import_roster, report, summarise
from tournament.files.rosters.reading import read_roster
from tournament.management.base import (
    DaideeCommand,
    find_event,
    open_input,
    printable,
    unusable_input,
)
from tournament.models.names import with_tag

# The flags that settle each kind of doubt.
FLAGS = {
    "encoding": "--encoding NAME",
    "sheet": "--sheet TITLE",
    "heading_row": "--heading-row ROW",
    "name": "--name HEADING",
    "names_are": "--names-are players | parts",
    "team": "--team HEADING | --team-is TEAM",
    "team_for": "--team-for CELL=TEAM | --team HEADING | --team-is TEAM",
    "team_from_above": "--team-from-above",
    "tag": "--tag HEADING",
    "hidden_rows": "--hidden-rows",
    "skip_repeats": "--skip-repeats",
}


class Command(DaideeCommand):
    help = "Adds players from xlsx, xls, ods, CSV or TSV. Reading a file twice adds nobody twice."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--event", required=True, metavar="SLUG", dest="slug")
        parser.add_argument("--dry-run", action="store_true", help="show the names; store nothing")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one object")

        group = parser.add_argument_group(
            "in place of a guess", "A HEADING may also be a column's letter."
        )
        say, one_of = group.add_argument, group.add_mutually_exclusive_group().add_argument
        say("--name", action="append", metavar="HEADING", help="repeat it for a name in parts")
        say(
            "--names-are",
            choices=[each.value for each in NamesAre],
            help="parts of one name, the first that is filled, or a player each column and line",
        )
        one_of("--team", metavar="HEADING")
        one_of("--team-is", metavar="TEAM", help="one team for all")
        one_of("--team-from-sheet", action="store_true", help="each sheet's title is its team")
        say("--team-from-above", action="store_true", help="a blank team is the one above")
        say("--team-for", action="append", metavar="CELL=TEAM", help="repeatable")
        say("--tag", action="append", metavar="HEADING", help='repeatable; "" for no tag')
        say("--sheet", action="append", metavar="TITLE", help="repeatable")
        say("--heading-row", type=int, metavar="ROW", help="0 if there are no headings")
        say("--encoding", metavar="NAME", help="such as big5, big5hkscs, gb18030 or cp1252")
        say("--hidden-rows", action="store_true", help="read hidden rows too")
        say("--skip-repeats", action="store_true", help="one name, team and tag is one player")

    def handle(
        self, *args: Any, file: str, slug: str, dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        event, by = find_event(slug), Actor.command("import_roster")
        try:
            with open_input(file) as source:
                roster = read_roster(source, event, Choices.as_typed(options))
            entries = import_roster(event=event, players=roster.players, by=by, dry_run=dry_run)
        except UnsettledError as error:
            raise unusable_input(f"{file}: {_with_flag(*error.remark)}") from None
        except (RefusalError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise unusable_input(f"{file}: {cause}") from None
        if as_json:
            self.stdout.write(json.dumps({"players": report(entries)}, ensure_ascii=False))
        else:
            for each in entries:
                is_player = event.individuals and not each.stand_in
                side = each.team.name if each.team else _("Player") if is_player else _("Stand-in")
                self.stdout.write(f"{printable(side)}\t{printable(with_tag(each.name, each.tag))}")
        for note in roster.notes:
            self.tell(_with_flag(note, roster.settled_by.get(note, "")))
        self.tell(summarise(entries, dry_run=dry_run))


def _with_flag(message: str, settled_by: str) -> str:
    if not (flags := " | ".join(FLAGS[each] for each in settled_by.split())):
        return message
    return message + " " + _("To say otherwise: %(flags)s") % {"flags": flags}

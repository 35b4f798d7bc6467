import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from scoring.refusals import RefusalError
from tournament.access import Actor
from tournament.files.rosters.importing import import_roster, report, summarise
from tournament.files.rosters.reading import read_roster
from tournament.management.base import (
    DaideeCommand,
    find_event,
    open_input,
    printable,
    unusable_input,
)


class Command(DaideeCommand):
    help = "Adds players from CSV, TSV or xlsx. Reading a file twice adds nobody twice."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--event", required=True, metavar="SLUG", dest="slug")
        parser.add_argument("--dry-run", action="store_true", help="show the names; store nothing")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one object")

    def handle(
        self, *args: Any, file: str, slug: str, dry_run: bool, as_json: bool, **options: Any
    ) -> None:
        event, by = find_event(slug), Actor.command("import_roster")
        try:
            with open_input(file) as source:
                roster = read_roster(source, event)
            entries = import_roster(event=event, players=roster.players, by=by, dry_run=dry_run)
        except (RefusalError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise unusable_input(f"{file}: {cause}") from None
        if as_json:
            self.stdout.write(json.dumps({"players": report(entries)}, ensure_ascii=False))
        else:
            for name, team, _is_new in entries:
                side = team.name if team else _("Stand-in")
                self.stdout.write(f"{printable(side)}\t{printable(name)}")
        for message in [*roster.notes, summarise(entries, dry_run=dry_run)]:
            self.tell(message)

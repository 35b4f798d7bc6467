from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from scoring.refusals import RefusalError
from tournament.access import Actor
from tournament.files.event_file.importing import import_event
from tournament.files.event_file.reading import read_event_file
from tournament.management.base import DaideeCommand, open_input, unusable_input


class Command(DaideeCommand):
    help = "Stores event files, each whole or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        refused = 0
        for name in files:
            try:
                with open_input(name) as file:
                    event = import_event(
                        file=read_event_file(file), by=Actor.command("import_event")
                    )
            except (RefusalError, OSError) as error:
                refused += 1
                self.tell(f"{name}: {error.strerror if isinstance(error, OSError) else error}")
            else:
                self.tell(_("%(file)s: stored as %(slug)s.") % {"file": name, "slug": event.slug})
        if refused:
            raise unusable_input(
                _("Files refused: %(refused)s of %(count)s. Nothing of those was stored.")
                % {"refused": refused, "count": len(files)}
            )

from argparse import ArgumentParser
from typing import Any

from tournament.files.backups.saving import whole_or_not_at_all
from tournament.files.event_file.exporting import encode_event_file, export_event
from tournament.management.base import DaideeCommand, find_event, output_path, unusable_input


class Command(DaideeCommand):
    help = "Prints or writes an event file that import_event reads back to the same standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument(
            "--output",
            default="-",
            metavar="FILE",
            help="write it to this file, as UTF-8",
        )

    def handle(self, *args: Any, slug: str, output: str = "-", **options: Any) -> None:
        content = encode_event_file(export_event(find_event(slug)))
        if output == "-":
            self.stdout.write(content.decode())
            return
        try:
            with whole_or_not_at_all(output_path(output)) as file:
                file.write(content)
        except OSError as error:
            raise unusable_input(f"{output}: {error.strerror}.") from None

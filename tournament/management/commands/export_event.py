from argparse import ArgumentParser
from typing import Any

from tournament.files.event_file.exporting import encode_event_file, export_event
from tournament.management.base import DaideeCommand, find_event


class Command(DaideeCommand):
    help = "Prints an event file that import_event reads back to the same standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        self.stdout.write(encode_event_file(export_event(find_event(slug))).decode())

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from tournament.files.backups.saving import save_backup
from tournament.management.base import DaideeCommand, output_path, unusable_input


class Command(DaideeCommand):
    help = "Saves everything to one file. Daidee can go on serving meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file of this name is replaced")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        path = output_path(file)
        try:
            save_backup(path)
        except OSError as error:
            raise unusable_input(
                _("%(file)s: %(why)s. No backup was made.") % {"file": file, "why": error.strerror}
            ) from None
        self.tell(_("Saved to %(file)s. It holds private data: keep it safe.") % {"file": file})

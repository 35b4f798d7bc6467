from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from tournament.config.data_folder import SECRET_KEY_FILE
from tournament.config.storage import sqlite_files
from tournament.files.backups.saving import save_backup
from tournament.management.base import DaideeCommand, unusable_input


class Command(DaideeCommand):
    help = "Saves everything to one file. Daidee can go on serving meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file of this name is replaced")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        path = Path(file).resolve()
        if path in _files_in_use():
            problem = _("Daidee keeps its own data in that file. Choose another name.")
            raise unusable_input(f"{file}: {problem}")
        if path.exists() and not path.is_file():
            problem = _("Name a file to save to, such as cup.zip, and not a folder or a device.")
            raise unusable_input(f"{file}: {problem}")
        try:
            save_backup(path)
        except OSError as error:
            raise unusable_input(
                _("%(file)s: %(why)s. No backup was made.") % {"file": file, "why": error.strerror}
            ) from None
        self.tell(_("Saved to %(file)s. It holds private data: keep it safe.") % {"file": file})


def _files_in_use() -> set[Path]:
    return {settings.DATA_DIR / SECRET_KEY_FILE, *(path.resolve() for path in sqlite_files())}

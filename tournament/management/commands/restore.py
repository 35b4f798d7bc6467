from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import RefusalError
from tournament.files.backups.archive import open_archive
from tournament.files.backups.restoring import restore_backup
from tournament.management.base import DaideeCommand, unusable_input
from tournament.management.migrating import migrate_database
from tournament.management.soundness import LostDatabaseError, check_database, set_aside_database
from tournament.models import Event


class Command(DaideeCommand):
    help = "Loads a backup, whole or not at all, where there are no events yet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            self.make_way_for(Path(file))
            manifest = restore_backup(Path(file))
        except (RefusalError, OSError) as error:
            why = f"{error.strerror}." if isinstance(error, OSError) else error
            raise unusable_input(" ".join([f"{file}: {why}", _("Nothing was restored.")])) from None
        made_at = f"{timezone.localtime(manifest.made_at):%Y-%m-%d %H:%M %Z}"
        self.tell(
            _("Restored the backup of %(time)s. Events: %(count)s.")
            % {"time": made_at, "count": Event.objects.count()}
        )

    def make_way_for(self, backup: Path) -> None:
        try:
            check_database()
        except LostDatabaseError:
            # It is left without tables, so that it is still known for lost if the restore fails.
            with open_archive(backup):
                folder = set_aside_database()
            if folder:
                self.tell(_("What was left of the database is in %(folder)s") % {"folder": folder})
        else:
            migrate_database()

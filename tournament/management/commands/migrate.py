from typing import Any

from django.core.management.commands import migrate

from tournament.files.backups.automatic import back_up_before_migrating
from tournament.management.soundness import check_database


class Command(migrate.Command):
    help = f"{migrate.Command.help} A backup is made first."
    is_backed_up = False

    def handle(self, *args: Any, **options: Any) -> None:
        check_database()
        super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        """Only by now is it certain that something will change, forwards or backwards."""
        if action in ("apply_start", "unapply_start") and not self.is_backed_up:
            back_up_before_migrating()
            self.is_backed_up = True
        super().migration_progress_callback(action, *args, **kwargs)

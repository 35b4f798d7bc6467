"""The backup that is made before every migration."""

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tournament.files.backups.folder import next_path, thin_out
from tournament.files.backups.saving import save_backup


def back_up_before_migrating() -> None:
    """If this fails, so must the migration. A new database has nothing to lose."""
    if MigrationRecorder(connection).applied_migrations():
        path = next_path("before-migration")
        save_backup(path)
        thin_out("before-migration", newest=path)

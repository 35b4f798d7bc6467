"""Brings the database up to date before a command uses it."""

from django.conf import settings

from tournament.config.data_folder import taking_turns
from tournament.files.backups.automatic import back_up_before_migrating
from tournament.files.backups.schema import changing_schema, is_up_to_date, migrate_to_latest


def migrate_database() -> None:
    """After a backup, and all the way or not at all."""

    with taking_turns(settings.DATA_DIR / "migrate.lock"):
        if is_up_to_date():
            return
        with changing_schema():
            # A server with another data folder may have done it while this one waited.
            if not is_up_to_date():
                back_up_before_migrating()
                migrate_to_latest()

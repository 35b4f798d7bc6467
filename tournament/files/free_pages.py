"""Takes deleted and overwritten rows out of the database's own files."""

from django.apps import apps
from django.db import OperationalError, connection

_CHECKPOINT_TRIES = 5


def clear_free_pages() -> None:
    """Other writers wait meanwhile. It cannot run inside a transaction."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A plain VACUUM frees the space but leaves its bytes. ANALYZE drops the sampled values.
            for model in apps.get_models():
                table = connection.ops.quote_name(model._meta.db_table)
                cursor.execute(f"VACUUM (FULL, ANALYZE) {table}")
            return
        cursor.execute("VACUUM")
        for _try in range(_CHECKPOINT_TRIES):
            # Until the log is emptied, the old pages are in both files. Each try waits for readers.
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            is_busy, *_pages = cursor.fetchone()
            if not is_busy:
                return
    raise OperationalError("Another program is still reading the database.")

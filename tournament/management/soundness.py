"""Stops a command from using a database that is lost, damaged, read-only or too new."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.core.files import locks
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from tournament import __version__
from tournament.config.storage import Trouble, note_trouble, read_only_paths, sqlite_files
from tournament.files.backups.folder import latest_backup

_SERVING_LOCK = "serving.lock"


class LostDatabaseError(ConflictError):
    """Only a backup can help."""


def check_database() -> None:
    if paths := read_only_paths():
        raise ConflictError(
            _("These are read-only: %(files)s. Let Daidee write to them, then try again.")
            % {"files": ", ".join(map(str, paths))}
        )
    check_not_emptied()
    if sqlite_files() and not _passes_quick_check():
        raise _lost(_("The database, %(file)s, is damaged."))
    loader = MigrationLoader(connection)
    ours = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
    if not ours <= set(loader.graph.nodes):
        raise ConflictError(
            _("A newer Daidee has changed this database, and this one is %(version)s. Upgrade it.")
            % {"version": __version__}
        )


def check_not_emptied() -> None:
    """An empty database is a new installation, unless there are backups beside it."""
    files = sqlite_files()
    if not (files and files[0].resolve().parent == settings.DATA_DIR and latest_backup()):
        return
    # By its size first, because SQLite deletes the log of an empty file on opening it.
    if not (files[0].exists() and files[0].stat().st_size) or _has_no_tables():
        raise _lost(
            _(
                "The database, %(file)s, is empty or missing, though it has backups. "
                "To begin anew, set DAIDEE_DATA_DIR to a new folder."
            )
        )


def _has_no_tables() -> bool:
    with _unless_damaged():
        return not connection.introspection.table_names()
    return False


def _passes_quick_check() -> bool:
    with _unless_damaged(), connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check(1)")
        return bool(cursor.fetchall() == [("ok",)])
    return False


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        if note_trouble(error) is not Trouble.DAMAGED:
            raise


def _lost(problem: str) -> LostDatabaseError:
    if backup := latest_backup():
        made_at = f"{timezone.localtime(backup.made_at):%Y-%m-%d %H:%M %Z}"
        advice = _("The latest backup is of %(time)s. To restore it, run:") % {"time": made_at}
    else:
        advice = _("There is no automatic backup. If you have one of your own, run:")
    command = f'  daidee restore "{backup.path if backup else "FILE"}"'
    return LostDatabaseError("\n".join([problem % {"file": sqlite_files()[0]}, advice, command]))


@contextmanager
def serving() -> Iterator[None]:
    """Keeps `set_aside_database` from moving the files from under a server."""
    with (settings.DATA_DIR / _SERVING_LOCK).open("a+") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


def set_aside_database() -> Path | None:
    """Move whatever is left of it into a new folder. It may hold hands that no backup has."""
    connection.close()
    with (settings.DATA_DIR / _SERVING_LOCK).open("a+") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise ConflictError(_("Daidee is still running on the damaged database. Stop it."))
        remains = [path for path in sqlite_files() if path.exists()]
        if not any(path.stat().st_size for path in remains):
            return None
        folder = Path(mkdtemp(prefix="damaged-", dir=remains[0].parent))
        for path in remains:
            path.rename(folder / path.name)
        return folder

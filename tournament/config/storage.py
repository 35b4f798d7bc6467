"""Tells trouble with the disk or the database from a fault in the program."""

import errno
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

Found = TypeVar("Found")


class Trouble(TextChoices):
    FULL = "full", _("The disk that Daidee writes to is full. Make room on it, then try again.")
    READ_ONLY = (
        "read_only",
        _("The database or its folder is read-only. Let Daidee write to it, and start it again."),
    )
    UNWRITABLE = (
        "unwritable",
        _("Daidee cannot write to its disk. See whether that is full, then try again."),
    )
    DAMAGED = "damaged", _("The database is damaged. Stop Daidee, and restore the latest backup.")
    DOWN = "down", _("The database is not answering. Try again in a moment.")


_BY_ERRNO = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG], Trouble.FULL),
    **dict.fromkeys([errno.EACCES, errno.EPERM, errno.EROFS], Trouble.READ_ONLY),
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    # SQLite reports a quota, or a limit on a file's size, as it does a failing disk.
    sqlite3.SQLITE_IOERR: Trouble.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
    sqlite3.SQLITE_BUSY: Trouble.DOWN,
}
_BY_POSTGRESQL_STATE = {
    "53100": Trouble.FULL,
    "25006": Trouble.READ_ONLY,
    "XX001": Trouble.DAMAGED,
    "XX002": Trouble.DAMAGED,
}

_met: set[Trouble] = set()


def storage_trouble(error: BaseException) -> str | None:
    """What to tell a person, if the fault is with the storage and not with the program."""
    trouble = note_trouble(error)
    return str(trouble.label) if trouble else None


def note_trouble(error: BaseException) -> Trouble | None:
    """The kind of trouble that this error is, which `lasting_trouble` will remember."""
    if trouble := _trouble_of(error):
        _met.add(trouble)
    return trouble


def lasting_trouble() -> Trouble | None:
    """What is wrong even though the database answers. Damage does not heal between requests."""
    if Trouble.DAMAGED in _met:
        return Trouble.DAMAGED
    return Trouble.READ_ONLY if read_only_paths() else None


def sqlite_files() -> list[Path]:
    """The database and the two files beside it, which need not exist. None for PostgreSQL."""
    if connection.vendor != "sqlite":
        return []
    return [Path(f"{connection.settings_dict['NAME']}{ending}") for ending in ("", "-wal", "-shm")]


def unless_in_trouble(query: Callable[[], Found]) -> Found | None:
    """For a short cut past the views. A view will meet the trouble too, and has words for it."""
    try:
        return query()
    except DatabaseError:
        connection.close()
        return None


def read_only_paths() -> list[Path]:
    paths = [settings.DATA_DIR, *sqlite_files()]
    return [path for path in paths if not os.access(path, os.W_OK) and path.exists()]


def _trouble_of(error: BaseException) -> Trouble | None:
    if isinstance(error, OSError):
        trouble = _BY_ERRNO.get(error.errno or 0)
        is_ours = Path(str(error.filename)).is_relative_to(settings.DATA_DIR)
        return trouble if is_ours or trouble is Trouble.FULL else None
    if not isinstance(error, DatabaseError):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        # The low byte is the kind of error, and the rest is its detail.
        trouble = _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        return Trouble.READ_ONLY if trouble is Trouble.UNWRITABLE and read_only_paths() else trouble
    otherwise = Trouble.DOWN if isinstance(error, OperationalError | InterfaceError) else None
    return _BY_POSTGRESQL_STATE.get(getattr(cause, "sqlstate", ""), otherwise)

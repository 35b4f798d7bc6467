"""Tells a full disk, or a database that is down, from a fault in the program."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


_POSTGRESQL_DISK_FULL = "53100"


# SQLite reports a quota, or a limit on a file's size, as it does a failing disk.
_SQLITE_CANNOT_WRITE = {sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY}


def storage_trouble(error: BaseException) -> str | None:
    """What to tell a person, if the fault is with the storage and not with the program."""
    full = _("The disk that Daidee writes to is full. Make room on it, then try again.")
    if isinstance(error, OSError):
        return full if error.errno in _NO_ROOM else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        # The low byte is the kind of error, and the rest is its detail.
        kind = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if kind == sqlite3.SQLITE_FULL:
            return full
        if kind in _SQLITE_CANNOT_WRITE:
            return _("Daidee cannot write to its disk. See whether that is full, then try again.")
        if kind != sqlite3.SQLITE_BUSY:
            return None
    if getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL:
        return full
    return _("The database is not answering. Try again in a moment.")

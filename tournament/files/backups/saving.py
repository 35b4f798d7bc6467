"""Writes the database as it stood at one moment, while others go on changing it."""

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from tournament import __version__
from tournament.files.backups.archive import (
    FORMAT,
    MANIFEST,
    Contents,
    Manifest,
    Migration,
    encode_rows,
    member_for,
)
from tournament.files.backups.schema import models_at, stored_fields

PARTIAL = ".partial"
# A job's upload and report are files that are kept for a week, and can be made again.
# A receipt is of use only to a page that is open now.
LEFT_OUT = {"tournament.job", "tournament.receipt"}
ROWS_IN_A_STEP = 50

_SNAPSHOT = "snapshot"
_BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def save_backup(path: Path) -> None:
    for _percent in save_in_steps(path):
        pass


def save_in_steps(path: Path) -> Iterator[int]:
    """Yields the per cent of the tables done, every few rows."""
    with (
        whole_or_not_at_all(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED) as archive,
        _one_moment(),
    ):
        loader = MigrationLoader(connections[_SNAPSHOT])
        manifest = Manifest(FORMAT, __version__, timezone.now(), _applied(loader), tables={})
        models = models_at(manifest.migrations, loader)
        for done, model in enumerate(models):
            table = model._meta.db_table
            contents = manifest.tables[table] = Contents(list(stored_fields(model)), rows=0)
            with (
                archive.open(member_for(table), "w", force_zip64=True) as member,
                closing(_rows_of(model)) as rows,
            ):
                while step := list(islice(rows, ROWS_IN_A_STEP)):
                    member.write(encode_rows(step))
                    contents.rows += len(step)
                    yield 100 * done // len(models)
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def _applied(loader: MigrationLoader) -> list[Migration]:
    applied = sorted(key for key in loader.applied_migrations if key[0] in loader.migrated_apps)
    if not set(applied) <= set(loader.graph.nodes):
        raise ConflictError(_("A newer Daidee has changed this database. Back it up with that."))
    return applied


def _rows_of(model: type[Model]) -> Generator[tuple[Any, ...], None, None]:
    if model._meta.label_lower in LEFT_OUT:
        return
    names = [field.attname for field in stored_fields(model).values()]
    rows = model._base_manager.using(_SNAPSHOT).order_by("pk").values_list(*names)
    yield from rows.iterator(chunk_size=ROWS_IN_A_STEP)


@contextmanager
def _one_moment() -> Iterator[None]:
    """A connection of its own, in a transaction that sees no later change and blocks no writer."""
    reader = connections[_SNAPSHOT] = connection.copy(_SNAPSHOT)
    try:
        # Not `atomic`, which on SQLite is set to take the write lock.
        with reader.cursor() as cursor:
            cursor.execute(_BEGIN_READING[reader.vendor])
        yield
    finally:
        reader.close()
        del connections[_SNAPSHOT]


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """The file takes its name once it is all on the disk. Only its owner can read it."""
    # Not `tempfile`, which on Windows tries a folder that it may not write to for hours.
    partial = path.with_name(f"daidee-{uuid4().hex}{PARTIAL}")
    partial.touch(mode=0o600, exist_ok=False)
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            _flush_to_disk(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    # The new name must outlast a power cut too. Windows cannot open a folder, and has no need to.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` stops at the drive's own cache. Some file systems can go no further.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

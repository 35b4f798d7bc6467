"""Writes a backup again with some rows changed or left out, and otherwise as it was."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.contrib.sessions.models import Session
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from tournament.changes.erasing.rows import Edit, Row, Select
from tournament.files.backups.archive import (
    MANIFEST,
    Contents,
    Manifest,
    damaged,
    encode_rows,
    member_for,
    open_archive,
    read_rows,
    too_new,
)
from tournament.files.backups.saving import whole_or_not_at_all

# Left out: one may hold a message with a name in it, or the id of a phone that is deleted.
_SESSIONS = Session._meta.db_table


def rewrite_backup(path: Path, edits_to: Callable[[Select], list[Edit]]) -> bool:
    """Whether it needed any edit. It keeps its version, so an older Daidee can still restore it."""
    with open_archive(path) as (archive, manifest):
        if not set(manifest.migrations) <= set(MigrationLoader(None).graph.nodes):
            raise too_new(manifest)
        edits = edits_to(partial(_select, archive, manifest))
    if not edits:
        return False
    by_table: defaultdict[str, dict[object, Row | None]] = defaultdict(dict)
    for edit in edits:
        by_table[edit.model._meta.db_table][edit.id] = edit.changes
    times = path.stat()
    # The old file is closed first: Windows will not replace one that is open.
    with (
        whole_or_not_at_all(path) as file,
        ZipFile(file, "w", ZIP_DEFLATED) as new,
        open_archive(path) as (old, manifest),
    ):
        for table, contents in manifest.tables.items():
            rows = _edited(_rows_in(old, table, contents), by_table[table])
            if table == _SESSIONS:
                rows = iter(())
            written = 0
            with new.open(member_for(table), "w", force_zip64=True) as member:
                for row in rows:
                    member.write(encode_rows([tuple(row.values())]))
                    written += 1
            contents.rows = written
        new.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    os.utime(path, (times.st_atime, times.st_mtime))
    return True


def _rows_in(archive: ZipFile, table: str, contents: Contents) -> Iterator[Row]:
    for values in read_rows(archive, table):
        if len(values) != len(contents.columns):
            raise damaged()
        yield dict(zip(contents.columns, values, strict=True))


def _select(
    archive: ZipFile,
    manifest: Manifest,
    model: type[Model],
    column: str,
    values: Collection[object],
) -> list[Row]:
    table = model._meta.db_table
    # An older Daidee may have had neither.
    if table not in manifest.tables or column not in manifest.tables[table].columns:
        return []
    return [
        row for row in _rows_in(archive, table, manifest.tables[table]) if row[column] in values
    ]


def _edited(rows: Iterator[Row], edits: Mapping[object, Row | None]) -> Iterator[Row]:
    for row in rows:
        if (changes := edits.get(row.get("id"), {})) is not None:
            yield row | changes

"""A backup is a zip file: a manifest, and for each table a file with one JSON array a row."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError

FORMAT = 1
MANIFEST = "daidee-backup.json"

Migration = tuple[str, str]
"""An app's label, and the name of one of its migrations."""


class Contents(msgspec.Struct):
    columns: list[str]
    rows: int


class Heading(msgspec.Struct):
    """The part of the manifest that every format will have."""

    format: int
    version: str


class Manifest(Heading):
    made_at: datetime
    migrations: list[Migration]
    tables: dict[str, Contents]


def member_for(table: str) -> str:
    return f"tables/{table}.jsonl"


def encode_rows(rows: Iterable[tuple[Any, ...]]) -> bytes:
    # Django's own encoder would cut a time to the millisecond.
    return "".join(f"{_encode(row)}\n" for row in rows).encode()


_encode = json.JSONEncoder(default=str, separators=(",", ":")).encode


def read_rows(archive: ZipFile, table: str) -> Iterator[list[Any]]:
    with _reading(), archive.open(member_for(table)) as lines:
        yield from map(json.loads, lines)


@contextmanager
def open_archive(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    with path.open("rb") as file:
        try:
            archive = ZipFile(file)
            archive.getinfo(MANIFEST)
        except _UNREADABLE:
            raise InvalidError(
                _("This is not a backup that Daidee made, or only a part of one.")
            ) from None
        with _reading():
            text = archive.read(MANIFEST)
            heading = msgspec.json.decode(text, type=Heading)
            if heading.format > FORMAT:
                raise too_new(heading)
            manifest = msgspec.json.decode(text, type=Manifest)
        yield archive, manifest


def too_new(heading: Heading) -> InvalidError:
    return InvalidError(
        _("This backup is from a newer Daidee (%(version)s). Upgrade, then restore it.")
        % {"version": heading.version[:20]}
    )


def damaged() -> InvalidError:
    return InvalidError(_("This backup is damaged. Try another copy, or an earlier backup."))


# What `zipfile` and the decoders raise, depending on which byte is wrong.
_UNREADABLE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (*_UNREADABLE, msgspec.DecodeError):
        raise damaged() from None

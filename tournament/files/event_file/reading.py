"""From bytes to an `EventFile`, or a refusal that names the place."""

import re
from typing import Any, Protocol

import msgspec
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.event_file.schema import FORMAT, MOST_BYTES, NEWEST_FORMAT, EventFile
from tournament.files.strict_json import parse_json
from tournament.models import StageKind

_PATH_IN_TABLE = re.compile(r"`\$\.stages\[(\d+)\]\.tables\[(\d+)\](?:\.(hands|seats)\[(\d+)\])?")


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def read_event_file(file: Readable) -> EventFile:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InvalidError(_("An event file is at most 20 MB."))
    document = parse_json(data)
    # Before the shape is checked, since a newer format may have keys that this one does not.
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and not FORMAT <= version <= NEWEST_FORMAT:
        message = (
            _("This file has format %(version)s, from a newer Daidee. Upgrade to read it.")
            if version > FORMAT
            else _("There is no format %(version)s. Write 1.")
        )
        raise InvalidError(message % {"version": version})
    try:
        return msgspec.convert(document, EventFile)
    except msgspec.ValidationError as error:
        raise InvalidError(_with_place(str(error), document)) from None
    except UnicodeEncodeError:
        raise InvalidError(_("This holds a character that is not text.")) from None


def _with_place(message: str, document: Any) -> str:
    """msgspec counts from 0 in a JSON path. People know a table by its name, and count from 1."""
    path = _PATH_IN_TABLE.search(message.rpartition(" - at ")[2])
    if not path or " - at " not in message:
        return message
    stage, table, part, index = path.groups()
    kind = document["stages"][int(stage)].get("kind")
    if kind not in StageKind.values:
        return message
    place = StageKind(kind).table_name(int(table) + 1)
    if part:
        phrase = _("%(table)s hand %(hand)s") if part == "hands" else _("%(table)s seat %(seat)s")
        place = phrase % {"table": place, "hand": int(index) + 1, "seat": int(index) + 1}
    return f"{place}: {message}"

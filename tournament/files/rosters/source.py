"""From a file's bytes to its sheets. The content says what kind it is, whatever it is called."""

from collections.abc import Sequence
from typing import IO, NamedTuple

from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.files.rosters.choices import Remark
from tournament.files.rosters.delimited import (
    decode,
    encoding_label,
    guess_encoding,
    read_delimited,
)
from tournament.files.rosters.sheet import MOST_BYTES, Sheet

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Source(NamedTuple):
    sheets: Sequence[Sheet]
    encoding: str | None = None
    """Where another may be the right one: it was chosen, or the text is not Unicode."""
    notes: Sequence[Remark] = ()


def read_whole(file: IO[bytes]) -> bytes:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise InvalidError(_("A roster file is at most 5 MB."))
    return data


def open_paste(text: str) -> Source:
    return Source([read_delimited(text)])


def open_file(data: bytes, encoding: str | None = None) -> Source:
    # Imported here, so that a server holds their libraries in memory only once they are needed.
    if data.startswith(_OLD_OFFICE):
        from tournament.files.rosters.xls import read_xls

        return Source(read_xls(data))
    if data.startswith(_ZIP):
        from tournament.files.rosters.workbook import read_workbook

        return Source(read_workbook(data))
    used = encoding or guess_encoding(data)
    sheets = [read_delimited(decode(data, used))]
    if encoding:
        return Source(sheets, encoding)
    if data.isascii() or used.startswith("utf"):
        return Source(sheets)
    note = _("The file is not Unicode, and was read as %(encoding)s. Check the names.")
    guessed = Remark(note % {"encoding": encoding_label(used)}, "encoding")
    return Source(sheets, used, [guessed])

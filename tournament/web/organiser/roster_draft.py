"""What a roster's preview carries from one sending to the next.

It all travels in the form, signed, so that the server keeps no list of children that was never
imported.
"""

import zlib
from base64 import b64decode, b64encode
from hashlib import sha256
from typing import Self

import msgspec
from django.core import signing
from msgspec import Struct

from tournament.files.rosters.choices import GUESS, Choices, UnsettledError
from tournament.files.rosters.delimited import possible_encodings
from tournament.files.rosters.source import Source, open_file, open_paste
from tournament.web.organiser.roster_guesses import Shown

# Django takes a form of 2.5 MB, in which this is a third larger, and the names need room too.
MOST_CARRIED_BYTES = 1_400_000


class Draft(Struct, frozen=True):
    digest: str
    packed: str
    """The file. Empty if it is too large, and has to be chosen again."""
    is_paste: bool
    choices: Choices = GUESS
    shown: Shown = {}

    @classmethod
    def of(cls, data: bytes, *, is_paste: bool) -> Self:
        packed = zlib.compress(data)
        carried = b64encode(packed).decode() if len(packed) <= MOST_CARRIED_BYTES else ""
        return cls(sha256(data).hexdigest(), carried, is_paste)

    @classmethod
    def unsign(cls, signed: str) -> Self:
        return msgspec.convert(signing.loads(signed, salt=__name__), cls)

    def sign(self) -> str:
        return signing.dumps(msgspec.to_builtins(self), salt=__name__, compress=True)

    def data(self, chosen_again: bytes) -> bytes | None:
        if self.packed:
            return zlib.decompress(b64decode(self.packed))
        return chosen_again if sha256(chosen_again).hexdigest() == self.digest else None

    def open(self, data: bytes) -> Source:
        if self.is_paste:
            return open_paste(data.decode())
        try:
            return open_file(data, self.choices.encoding)
        except UnsettledError:
            # With no guess at the encoding, the organiser still gets to choose one by its names.
            if (first := next(possible_encodings(data), None)) is None:
                raise
            return open_file(data, first)

"""From a file to the text of each record in it, without ever holding much more than one."""

from array import array
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

import msgspec

from games.records.reading import UNREADABLE, read_label
from games.records.schema import MAX_RECORD_BYTES

_LONGEST_LINE = len(BOM_UTF8) + MAX_RECORD_BYTES + len(b"\r\n") + 1

NumberedLine = tuple[int, bytes]


def split_records(file: IO[bytes]) -> Iterator[tuple[int | None, bytes]]:
    """Each record and its line number, which is `None` for one record spread over the file.

    A record that is too large is cut short, but stays too large, so the reader refuses it.
    """
    lines = _lines(file)
    numbers, texts = _read_start(lines)
    start = zip(numbers, texts, strict=True)
    if _is_spread_out(texts):
        yield None, _join(start)
    else:
        yield from start
        yield from lines


def _lines(file: IO[bytes]) -> Iterator[NumberedLine]:
    """The lines that are not blank, without their ends."""
    read = partial(file.readline, _LONGEST_LINE)
    for number, line in enumerate(iter(read, b""), 1):
        piece, blank = line, not line.removeprefix(BOM_UTF8).strip()
        while len(piece) == _LONGEST_LINE and not piece.endswith(b"\n"):
            piece = read()
            blank = blank and not piece.strip()
        if not blank:
            yield number, line.removeprefix(BOM_UTF8).removesuffix(b"\n").removesuffix(b"\r")


def _read_start(lines: Iterator[NumberedLine]) -> tuple[Iterable[int], list[bytes]]:
    """Enough lines to tell the two kinds of file apart: one, if it is JSON by itself.

    Their numbers are kept apart, since half a million short lines would take 50 MB as pairs.
    """
    numbers, texts, size = array("Q"), [], 0
    for number, text in lines:
        numbers.append(number)
        texts.append(text)
        size += len(text) + 1
        if size > MAX_RECORD_BYTES + 1 or (len(texts) == 1 and _is_json(text)):
            break
    return numbers, texts


def _is_spread_out(lines: list[bytes]) -> bool:
    """Whether these lines are one record, rather than JSON Lines with a bad first line.

    An indented record with a slip in it should get one verdict, not one for every line.
    """
    if len(lines) < 2:
        return False
    # `bytes.join` would first take 80 bytes for each line.
    whole = bytearray()
    for line in lines:
        whole += line + b"\n"
    if _is_json(whole):
        return True
    # The opening bracket may come after a title, or the fence of a code block.
    opens_alone = any(line.strip() in (b"{", b"[") for line in lines[:3])
    indented = opens_alone or lines[1].startswith((b" ", b"\t", b'"'))
    return indented and not any(b'"game"' in line and read_label(line).game for line in lines)


def _is_json(text: bytes | bytearray) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except UNREADABLE:
        return False
    return True


def _join(lines: Iterable[NumberedLine]) -> bytes:
    """The lines with the blank ones put back, so that an error names the right line."""
    text, previous = bytearray(), 1
    for number, line in lines:
        if len(text) > MAX_RECORD_BYTES:
            break
        text += b"\n" * min(number - previous, MAX_RECORD_BYTES) + line
        previous = number
    return bytes(text)

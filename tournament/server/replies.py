"""What the gateway hands to granian."""

from pathlib import Path
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    content: bytes | Path

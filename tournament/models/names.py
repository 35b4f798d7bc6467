"""When two names are one, and how a tag tells namesakes apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

TAG_LENGTH = 50

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
    r"\u115f\u1160\u2800\u3164\uffa0]"
)
# Between letters these spell something, in Persian or in an emoji.
_JOINERS = "\u200c\u200d"


def without_invisibles(typed: str) -> str:
    """With one space between words, and nothing that a reader cannot see."""
    words = (word.strip(_JOINERS) for word in _INVISIBLE.sub("", typed).split())
    return " ".join(filter(None, words))


def name_key(name: str) -> str:
    """Two names are one whatever their letter case, spacing or width."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def tag_key(tag: str) -> str:
    """A spreadsheet makes 01 into 1. Spaces count: class 1, number 12, is not 11, number 2."""
    return " ".join(name_key(part).lstrip("0") or "0" for part in tag.split())


def with_tag(name: str, tag: str) -> str:
    return f"{name} ({tag})" if tag else name


def told_apart(names: Mapping[int, str], tags: Mapping[int, str]) -> dict[int, str]:
    """Each player's name, with their tag only where somebody else has that name too."""
    if not any(tags.values()):
        return dict(names)
    times = Counter(map(name_key, names.values()))
    return {
        player: with_tag(name, tags[player]) if times[name_key(name)] > 1 else name
        for player, name in names.items()
    }


def numbered_apart(names: Mapping[int, str], numbers: Mapping[int, int]) -> dict[int, str]:
    """Each player's name, with their number only where it reads as somebody else's."""
    times = Counter(map(name_key, names.values()))
    return {
        player: f"{name} #{numbers[player]}" if times[name_key(name)] > 1 else name
        for player, name in names.items()
    }

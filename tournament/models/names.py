"""When two names are one, and how a tag tells namesakes apart."""

import unicodedata
from collections import Counter
from collections.abc import Mapping

TAG_LENGTH = 50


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

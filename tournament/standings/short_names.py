"""Shortens a name as a Hong Kong roster has it: in either script or both, with asides."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

from tournament.rules import MOST_PLAYERS

MASK = "○"
COMPOUND_SURNAMES = (
    *("歐陽", "司徒", "司馬", "上官", "諸葛", "夏侯", "皇甫", "慕容", "端木", "令狐", "尉遲"),
    *("欧阳", "司马", "诸葛", "尉迟", "公孫", "公孙", "東方", "东方", "申屠", "宇文", "淳于"),
)

# A bracket that is never closed runs to the end of the name.
_ASIDE = re.compile(r'[(\[{<【〔〈《「『“"][^)\]}>】〕〉》」』”"]*[)\]}>】〕〉》」』”"]?')


@lru_cache(maxsize=MOST_PLAYERS)
def shorten(name: str) -> str:
    """陳曉晴 becomes 陳○晴, Jason Ho becomes Jason H., and Bea becomes B.

    Whatever is in brackets is left out, and so is a class or a number. Beside a Chinese name only
    a lone first name stays: a spelling in letters would give the masked character away.
    """
    name = unicodedata.normalize("NFKC", name)
    return _shorten(_ASIDE.sub(" ", name)) or _shorten(name) or MASK


def _shorten(name: str) -> str:
    before_chinese = "".join(takewhile(lambda letter: not _is_chinese(letter), name))
    parts = "".join(each if _is_in_word(each) else " " for each in before_chinese).split()
    words = [part for part in parts if part[0].isalpha() and not re.search(r"\d", part)]
    if chinese := name.removeprefix(before_chinese):
        first_name = words if len(words) == 1 else []
        return " ".join([*first_name, _mask(_chinese_name(chinese))])
    initials = [f"{word[0]}." for word in words]
    return " ".join([words[0], *initials[1:]] if len(words) > 1 else initials)


def _is_in_word(letter: str) -> bool:
    return letter.isalnum() or letter in "-'’" or unicodedata.category(letter).startswith("M")


def _is_chinese(letter: str) -> bool:
    """Older Hong Kong systems keep rare characters in Unicode's private use area."""
    is_wide = letter.isalpha() and unicodedata.east_asian_width(letter) == "W"
    return is_wide or unicodedata.category(letter) == "Co"


def _chinese_name(name: str) -> str:
    """The Chinese characters that it starts with. Spaces and invisible marks do not end them."""
    visible = (each for each in name if unicodedata.category(each) not in ("Zs", "Cf", "Mn"))
    return "".join(takewhile(_is_chinese, visible))


def _mask(name: str) -> str:
    """A given name of one character is hidden whole."""
    if len(name) == 3 and name.startswith(COMPOUND_SURNAMES):
        return name[:2] + MASK
    if len(name) <= 2:
        return name[0] + MASK
    return name[0] + MASK * (len(name) - 2) + name[-1]

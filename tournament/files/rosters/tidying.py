"""Takes out of a cell what its typist did not mean and cannot see."""

import re
import unicodedata

from tournament.models.names import without_invisibles

# Full-width letters, and the radicals and ligatures that a PDF gives in place of characters.
# NFKC on a whole name would also rewrite O´Neil and Ⅱ.
_LOOK_ALIKES = re.compile(r"[\u2f00-\u2fdf\ufb00-\ufb06\uff01-\uffef]+")
_HAN = r"[\u3400-\u9fff\U00020000-\U0003ffff]"
# Lists pad 陳　一 to the width of 陳大文.
_PADDING = re.compile(rf"(?<={_HAN})[^\S\r\n]+(?={_HAN})")
_TOTAL = r"(?:(?:grand |sub-?)?totals?|[合總总共小][計计共數数]?(?:人[數数])?|人[數数])"
_UNIT = r"(?:[人名位]|players?|students?|pupils?)"
_COUNT = re.compile(rf"{_TOTAL}[ :=]*\d+ ?{_UNIT}?|\d+ ?{_UNIT}(?: in (?:total|all))?", re.I)
_BARE_TOTAL = re.compile(rf"{_TOTAL}[ :]*{_UNIT}?", re.I)
_PLACEHOLDER = re.compile(
    r"[-‐–—―_./\\ ]*|NA|(?i:n ?/ ?a|n\.a\.?|nil|none|null|tb[acd])"
    r"|不適用|不适用|[無无]|[沒没]有|待定"
)
_CODE = re.compile(r"[A-Za-z]{0,3}[-\d.]{3,}[A-Za-z]?|\d+|\S+@\S+")
# Class 9-10 once a spreadsheet has had it: in a workbook, and as it is then saved in CSV.
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d+/\d+/\d+|\d\d?-[A-Z][a-z]{2}|\d\d?月\d\d?日")
_CHINESE = re.compile(f"{_HAN}+")


def tidy(cell: str) -> str:
    text = _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), cell)
    return unicodedata.normalize("NFC", without_invisibles(text))


def tidy_name(cell: str) -> str:
    return tidy(_PADDING.sub("", cell))


def is_total(cell: str, *, even_bare: bool = False) -> bool:
    """Such as 合共 21 人. A bare "Total", with no figure, might be somebody's nickname."""
    text = tidy(cell)
    return bool(_COUNT.fullmatch(text) or (even_bare and _BARE_TOTAL.fullmatch(text)))


def is_placeholder(text: str) -> bool:
    """Nothing, or what people write for nothing, such as N/A."""
    return bool(_PLACEHOLDER.fullmatch(text))


def is_code(text: str) -> bool:
    """A number, a student's id or an email address."""
    return len(text) < 100 and bool(_CODE.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_chinese(text: str) -> bool:
    return bool(_CHINESE.fullmatch(text.replace(" ", "")))

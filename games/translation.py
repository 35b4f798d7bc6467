"""Lets a host program translate the games' messages without the games importing it."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def gettext(message: str) -> str:
    return _translate(message)


def show_list(items: Iterable[object]) -> str:
    """`1, 2, 3`, or in Chinese `1、2、3`."""
    # Translators: this stands between the items of a list.
    return gettext(", ").join(map(str, items))


def show_signed(figure: int) -> str:
    """`+3`, `0` or `−3`."""
    return f"{figure:+}".replace("-", "−") if figure else "0"


def show_sentences(first: str, second: str) -> str:
    """One after the other, which in Chinese takes no space."""
    # Translators: two whole sentences.
    return gettext("%(first)s %(second)s") % {"first": first, "second": second}


def translate_with(translate: Callable[[str], str]) -> None:
    """Pass every message from now on through `translate`, such as Django's `gettext`."""
    global _translate
    _translate = translate

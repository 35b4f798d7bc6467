"""The names that Daidee makes up, for stand-ins and for players who go by their number."""

import re
from collections.abc import Callable
from functools import cache

from django.utils.translation import gettext as _

from tournament.config.languages import in_every_language


def numbered_name(number: int | str) -> str:
    """For a player whose name is hidden or erased."""
    return _("Player %(number)s") % {"number": number}


def is_erased(stored: str, number: int) -> bool:
    return _number_in(stored, numbered_name) == str(number)


def number_of_player(stored: str) -> int | None:
    """The reverse of `numbered_name`, in any language."""
    number = _number_in(stored, numbered_name)
    return int(number) if number else None


def stand_in_name(number: int | str) -> str:
    return _("Stand-in %(number)s") % {"number": number}


def made_up_name(stored: str) -> str | None:
    """In the reader's language. None for a name that somebody typed."""
    number = _number_in(stored, stand_in_name)
    return stand_in_name(number) if number else None


def shown_name(stored: str) -> str:
    return made_up_name(stored) or stored


def _number_in(stored: str, make_up: Callable[[str], str]) -> str | None:
    found = _pattern(make_up).fullmatch(stored)
    return next(filter(None, found.groups())) if found else None


@cache
def _pattern(make_up: Callable[[str], str]) -> re.Pattern[str]:
    """A name is stored, in a database or an event file, in the language of whoever caused it."""
    wordings = in_every_language(lambda: make_up("NUMBER"))
    return re.compile("|".join(map(re.escape, wordings)).replace("NUMBER", "([1-9][0-9]*)"))

"""The names that Daidee makes up, for stand-ins and for players who go by their number."""

import re

from django.utils.translation import gettext as _

# As they are stored, in a database or an event file: in the language of whoever seated them.
_MADE_UP = re.compile(r"(?:Stand-in|莊員) ([1-9][0-9]*)")
_NUMBERED = ("Player {}", "選手 {}")


def numbered_name(number: int) -> str:
    """For a player whose name is hidden or erased."""
    return _("Player %(number)s") % {"number": number}


def is_erased(stored: str, number: int) -> bool:
    return stored in (name.format(number) for name in _NUMBERED)


def stand_in_name(number: int | str) -> str:
    return _("Stand-in %(number)s") % {"number": number}


def made_up_name(stored: str) -> str | None:
    """In the reader's language. None for a name that somebody typed."""
    made_up = _MADE_UP.fullmatch(stored)
    return stand_in_name(made_up[1]) if made_up else None


def shown_name(stored: str) -> str:
    return made_up_name(stored) or stored

"""The names that Daidee makes up for stand-ins. Each reader gets them in their own language."""

import re

from django.utils.translation import gettext as _

# As they are stored, in a database or an event file: in the language of whoever seated them.
_MADE_UP = re.compile(r"(?:Stand-in|莊員) ([1-9][0-9]*)")


def stand_in_name(number: int | str) -> str:
    return _("Stand-in %(number)s") % {"number": number}


def made_up_name(stored: str) -> str | None:
    """In the reader's language. None for a name that somebody typed."""
    made_up = _MADE_UP.fullmatch(stored)
    return stand_in_name(made_up[1]) if made_up else None


def shown_name(stored: str) -> str:
    return made_up_name(stored) or stored

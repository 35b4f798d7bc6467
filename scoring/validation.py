"""Checks a row's fields before it is stored, and refuses in the words of the field."""

import re

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from scoring.refusals import InvalidError

REASON_LENGTH = 500

# PostgreSQL cannot store a NUL, and no database can store half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def validate(row: models.Model) -> None:
    """Run the validators of every field that holds a value. Relations are left to the database."""
    for field in row._meta.concrete_fields:
        if field.is_relation or not field.editable:
            continue
        value = getattr(row, field.attname)
        if field.blank and value in field.empty_values:
            continue
        try:
            if isinstance(value, str) and _UNSTORABLE.search(value):
                raise ValidationError(_("This holds a character that is not text."))
            field.clean(value, row)
        except ValidationError as error:
            message = _("%(field)s: %(problem)s") % {
                "field": capfirst(field.verbose_name),
                "problem": error.messages[0],
            }
            raise InvalidError(message, field=field.name) from None


def required_reason(reason: str) -> str:
    reason = reason.strip()
    if not reason:
        raise InvalidError(_("Give a reason. It is kept in the history."), field="reason")
    if len(reason) > REASON_LENGTH or _UNSTORABLE.search(reason):
        raise InvalidError(
            _("A reason is plain text of at most %(limit)s characters.") % {"limit": REASON_LENGTH},
            field="reason",
        )
    return reason


def check_seat(seat: int, game: AnyGame = DEFAULT_GAME) -> None:
    if seat not in game.seats:
        message = _("There is no seat %(seat)s. Seats run from 1 to %(last)s.")
        raise InvalidError(message % {"seat": seat, "last": game.seats[-1]}, field="seat")

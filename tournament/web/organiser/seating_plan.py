"""A seating that is being changed by swaps. It travels whole in one hidden field, unstored.

So the form has a handful of fields, and names each player once, whatever the size of the event.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

import msgspec
from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.refusals import InvalidError
from tournament.models import Player
from tournament.rules import MOST_SEATS, MOST_TABLES
from tournament.web.pages.forms import ReasonField

NEW_BYE, NEW_STAND_IN = "bye", "stand-in"

TablePlan = Annotated[Sequence[int | None], msgspec.Meta(max_length=MOST_SEATS)]


def seat_key(table: int, seat: int) -> str:
    return f"{table}-{seat}"


class Plan(msgspec.Struct, frozen=True):
    """Players are their ids, and None is a new stand-in."""

    tables: Annotated[Sequence[TablePlan], msgspec.Meta(max_length=MOST_TABLES)]
    byes: Sequence[int] = ()

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()

    @property
    def players(self) -> set[int]:
        return {*filter(None, (player for table in self.tables for player in table)), *self.byes}

    def swapped(self, picks: Sequence[str], roster: Mapping[int, Player]) -> Self:
        """A pick is a `seat_key`, the id of somebody with no seat, `NEW_BYE` or `NEW_STAND_IN`."""
        places: dict[str, int | None] = {NEW_BYE: None, NEW_STAND_IN: None}
        places |= {str(player): player for player in (*roster.keys() - self.players, *self.byes)}
        seats = []
        for number, table in enumerate(self.tables, 1):
            seats.append([seat_key(number, seat) for seat in range(1, len(table) + 1)])
            places.update(zip(seats[-1], table, strict=True))
        if len(picks) != 2 or not places.keys() >= set(picks):
            raise InvalidError(gettext("Tick exactly two, and then swap them."))
        one, other = picks
        places[one], places[other] = places[other], places[one]
        byes = filter(None, (places[str(key)] for key in (*self.byes, NEW_BYE)))
        return type(self)(
            [[places[key] for key in keys] for keys in seats],
            [player for player in byes if player in roster and not roster[player].is_stand_in],
        )

    def with_another_table(self, waiting: Sequence[int], seat_count: int) -> Self:
        """For the byes, then whoever is waiting, and then stand-ins."""
        table = [*self.byes, *waiting, *[None] * seat_count][:seat_count]
        return type(self)([*self.tables, table], self.byes[seat_count:])


class PlanField(forms.Field):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Plan:
        try:
            return msgspec.json.decode(value or "", type=Plan)
        except msgspec.DecodeError:
            raise forms.ValidationError(self.error_messages["required"]) from None


class PlanForm(forms.Form):
    plan = PlanField()
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False)
    override = ReasonField(
        label=_("Override"),
        help_text=_(
            "To seat before every table is settled, or to seat somebody who did not go through, "
            "say why. The board shows it."
        ),
        required=False,
    )

    def show(self, **values: object) -> None:
        """Draw the form with these values, whether or not it was sent with others."""
        self.initial.update(values)
        self.data = {**dict(self.data.items()), **values}

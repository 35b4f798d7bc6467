"""Big Two's score sheet, and its row in the grid for typing one in."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.big_two import Rules
from games.big_two.points import HAND_SIZE, points_for
from games.big_two.table import BIG_TWO
from scoring.models import CARDS_LEFT, Hand
from tournament.web.pages.games.entry import BaseRowForm

CELLS = list(Hand.result_columns)


def score_sheet(rules: Rules) -> dict[str, object]:
    return {
        "last_heading": _("Ruling: write the seat's number"),
        "last_columns": RowForm.ruling_columns,
        "prices": [(cards, points_for(cards, rules)) for cards in range(HAND_SIZE + 1)],
    }


class CellField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        # Not a number input, whose value the arrow keys and the mouse wheel would alter.
        widget = forms.TextInput({"inputmode": "numeric", "aria-label": label})
        super().__init__(required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        """A cell with only a space in it looks empty, and is."""
        return super().to_python(value and value.strip())


class RowForm(BaseRowForm):
    game = BIG_TWO
    ruling_columns = (gettext_lazy("Timed out"), gettext_lazy("Did not block"))

    def cell_field(self, label: str) -> forms.Field:
        return CellField(label)

    def check_is_whole(self) -> None:
        if missing := [name for name in CARDS_LEFT if self.cleaned_data[name] is None]:
            for name in missing:
                self.add_error(name, forms.Field.default_error_messages["required"])
            message = _("Hand %(number)s: give all four seats' cards left. The winner has 0.")
            raise forms.ValidationError(message % {"number": self.number})

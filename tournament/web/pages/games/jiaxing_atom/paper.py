"""Jiaxing Atom's score sheet, and its row in the grid for typing one in."""

from django import forms
from django.utils.translation import gettext as _

from games.jiaxing_atom import Rules
from games.jiaxing_atom.table import ATOM
from tournament.web.pages.games.entry import BaseRowForm
from tournament.web.pages.games.jiaxing_atom.pad import points_for_winners


def score_sheet(rules: Rules) -> dict[str, object]:
    return {
        "last_heading": _("Drawn for the hand"),
        "last_columns": [_("Knife"), _("Banker")],
        "prices": points_for_winners(rules)[1:],
    }


class RowForm(BaseRowForm):
    game = ATOM

    def cell_field(self, label: str) -> forms.Field:
        return forms.BooleanField(required=False, widget=forms.CheckboxInput({"aria-label": label}))

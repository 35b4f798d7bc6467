"""Jiaxing Atom's score sheet, and its row in the grid for typing one in."""

from django import forms
from django.utils.translation import gettext as _

from games.jiaxing_atom import Rules
from games.jiaxing_atom.table import ATOM, Result
from tournament.web.pages.games.entry import BaseRowForm


def points_for_winners(rules: Rules) -> list[tuple[int, int]]:
    """A winner's points and a loser's, by how many won, from none."""
    scores = (ATOM.score(Result(ATOM.seats[:count]), rules) for count in range(len(ATOM.seats)))
    return [(points[0], points[-1]) for points in scores]


def score_sheet(rules: Rules) -> dict[str, object]:
    return {
        "seat_column": _("Won"),
        "last_heading": _("Drawn for the hand"),
        "last_columns": [_("Knife"), _("Banker")],
        "prices": points_for_winners(rules)[1:],
    }


class RowForm(BaseRowForm):
    game = ATOM

    def cell_field(self, label: str) -> forms.Field:
        return forms.BooleanField(required=False, widget=forms.CheckboxInput({"aria-label": label}))

"""Jiaxing Atom's form for a hand's result, which two pages show."""

from django import forms
from django.utils.translation import gettext as _

from games.jiaxing_atom.table import Result
from tournament.web.pages.games.entry import BaseHandForm


class HandForm(BaseHandForm):
    def result_fields(self, labels: dict[int, str]) -> dict[str, forms.Field]:
        winners = forms.TypedMultipleChoiceField(
            label=_("Winners"),
            help_text=_("Tick everybody on the side that won."),
            coerce=int,
            choices=labels.items(),
            widget=forms.CheckboxSelectMultiple,
        )
        return {"winners": winners}

    def initial_for(self, result: Result) -> dict[str, object]:
        return {"winners": list(result.winners)}

    @property
    def result(self) -> Result:
        return Result(tuple(sorted(self.cleaned_data["winners"])))

"""Saying that two names are one entrant, and taking that back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.changes.series.merges import merge_names, undo_merge
from tournament.standings.series.known_names import known_names, name_mask
from tournament.web.pages.forms import refusals_on
from tournament.web.series.keeper import Keeper, keeper_page


class MergeForm(forms.Form):
    name = forms.CharField(label=_("This name"), widget=forms.Select)
    same_as = forms.CharField(
        label=_("is the same entrant as"),
        help_text=_("The table shows both under this name, in later contests too."),
        widget=forms.Select,
    )


@keeper_page
def new_merge(keeper: Keeper) -> HttpResponse:
    form, names = MergeForm(keeper.posted), known_names(keeper.series, keeper.actor)
    for field in form.fields.values():
        field.widget.choices = [("", ""), *((name, name) for name in names)]
    if form.is_valid():
        with refusals_on(form):
            merge_names(series=keeper.series, by=keeper.actor, **form.cleaned_data)
            return keeper.done(gettext("They are now one entrant."))
    title = gettext("Join two names")
    return keeper.render("form", form=form, title=title, submit=title)


@keeper_page
def undo(keeper: Keeper, pk: int) -> HttpResponse:
    merge, form = get_object_or_404(keeper.series.merges, pk=pk), forms.Form(keeper.posted)
    if form.is_valid():
        undo_merge(merge=merge, by=keeper.actor)
        return keeper.done(gettext("They are two entrants again."))
    mask, title = name_mask(keeper.series, keeper.actor), gettext("Separate")
    intro = f"{mask(merge.name)} = {mask(merge.same_as)}"
    return keeper.render("form", form=form, title=title, submit=title, intro=intro)

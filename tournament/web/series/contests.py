"""Adding an event or another contest to a series, correcting one, and taking one out."""

import re
import unicodedata
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import organised_events
from tournament.changes.series.contests import (
    add_contest,
    add_event,
    awards_of,
    correct_contest,
    remove_contest,
)
from tournament.models import Event
from tournament.models.events import NAME_LENGTH
from tournament.standings.series.known_names import known_teams
from tournament.web.pages.forms import refusals_on
from tournament.web.series.keeper import Keeper, keeper_page

_AWARD = re.compile(r"(?P<name>.+)[,，:：\t](?P<points>[^,，:：\t]*)")
# What is left of "Y09, 1,500" if its last comma is taken to end the name.
_ENDS_IN_POINTS = re.compile(r"[,，:：\t]\s*-?\d+\s*$")


class AwardsField(forms.Field):
    """A name and its points on each line, as typed or as pasted from two columns."""

    widget = forms.Textarea(attrs={"rows": 8})

    def to_python(self, value: Any) -> list[tuple[str, int]]:
        awards = []
        for line in filter(str.strip, (value or "").splitlines()):
            found = _AWARD.fullmatch(line) or _AWARD.fullmatch(line.strip())
            points = unicodedata.normalize("NFKC", found["points"]).strip() if found else ""
            is_whole = re.fullmatch(r"([-+]?[0-9]{1,9})?", points)
            if not found or not is_whole or _ENDS_IN_POINTS.search(found["name"]):
                message = gettext("“%(line)s” is not a name, a comma and a whole number of points.")
                raise forms.ValidationError(message % {"line": line.strip()})
            if points:
                awards.append((found["name"].strip(), int(points)))
        return awards


class ContestForm(forms.Form):
    name = forms.CharField(
        label=_("Contest"), help_text=_("Such as football."), max_length=NAME_LENGTH
    )
    awards = AwardsField(
        label=_("Points"),
        help_text=_(
            "On each line, a name, a comma and the points. You can paste two columns of a "
            "spreadsheet. Whoever has nothing after the comma did not take part."
        ),
        error_messages={"required": _("Give somebody points, after the comma.")},
    )


class EventForm(forms.Form):
    event = forms.ModelChoiceField(Event.objects.none(), label=_("Event"), empty_label=None)


@keeper_page
def new_event(keeper: Keeper) -> HttpResponse:
    series, form = keeper.series, EventForm(keeper.posted)
    events = organised_events(keeper.actor).filter(individuals=series.individuals).order_by("-pk")
    # One that another tab has just added is no error.
    offered = events if form.is_bound else events.exclude(contests__series=series)
    form.fields["event"].queryset = offered  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            added = add_event(series=series, event=form.cleaned_data["event"], by=keeper.actor)
            return keeper.done(gettext("“%(name)s” is in the series.") % {"name": added})
    if not offered.exists():
        intro = gettext("You organise no other event with this kind of entrant.")
        return keeper.render("form", title=gettext("Add an event"), intro=intro)
    intro = gettext("You can add an event that you organise. It counts once it is published.")
    title = gettext("Add an event")
    return keeper.render("form", form=form, title=title, submit=gettext("Add"), intro=intro)


@keeper_page
def new_contest(keeper: Keeper) -> HttpResponse:
    lines = "\r\n".join(f"{name}, " for name in known_teams(keeper.series))
    form = ContestForm(keeper.posted, initial={"awards": lines})
    if form.is_valid():
        with refusals_on(form):
            added = add_contest(series=keeper.series, by=keeper.actor, **form.cleaned_data)
            return keeper.done(gettext("“%(name)s” is in the series.") % {"name": added})
    title = gettext("Add another contest")
    return keeper.render("form", form=form, title=title, submit=gettext("Add"))


@keeper_page
def contest(keeper: Keeper, pk: int) -> HttpResponse:
    typed = get_object_or_404(keeper.series.contests, pk=pk, event=None)
    lines = "\r\n".join(f"{name}, {points}" for name, points in awards_of(typed))
    form = ContestForm(keeper.posted, initial={"name": typed.name, "awards": lines})
    # An erasure changes names in it too, and this form must not bring them back.
    if keeper.accepts(form, Q(details__id=pk) | Q(details__has_key="erasure")):
        with refusals_on(form):
            correct_contest(contest=typed, by=keeper.actor, **form.cleaned_data)
            return keeper.done(gettext("The series is saved."))
    return keeper.render("form", form=form, title=typed.name, submit=gettext("Save"))


@keeper_page
def remove(keeper: Keeper, pk: int) -> HttpResponse:
    found, form = get_object_or_404(keeper.series.contests, pk=pk), forms.Form(keeper.posted)
    if keeper.accepts(form, Q(details__id=pk)):
        remove_contest(contest=found, by=keeper.actor)
        return keeper.done(gettext("“%(name)s” is out of the series.") % {"name": found})
    intro = (
        gettext("Its points leave the table. The event itself stays as it is.")
        if found.event
        else gettext("Its points leave the table. History keeps what they were.")
    )
    title = gettext("Take out “%(name)s”") % {"name": found}
    submit = gettext("Take out")
    return keeper.render("form", form=form, title=title, submit=submit, intro=intro, danger=True)

"""Erasing names, and deleting an event."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache

from tournament.access import Power
from tournament.changes.erasing.database import require_event_name
from tournament.models import Job, JobKind, Player
from tournament.web.pages import leaving, rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page


class EventNameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type the event's name"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )


@staff_page(Power.ORGANISE)
def erase_names(staff: StaffRequest) -> HttpResponse:
    start = partial(leaving.start_erasing, staff.event, staff.actor)
    return _ask_for_name(staff, start, gettext("Erase names"), leaving.effects_of_erasing(None))


@staff_page(Power.ORGANISE)
def delete_event(staff: StaffRequest) -> HttpResponse:
    start = partial(leaving.start_deleting, staff.event, staff.actor)
    return _ask_for_name(staff, start, gettext("Delete the event"), leaving.effects_of_deleting())


def _ask_for_name(
    staff: StaffRequest, start: Callable[[], Job], title: str, effects: list[str]
) -> HttpResponse:
    form = EventNameForm(staff.posted)
    form.fields["name"].help_text = gettext("It is “%(name)s”.") % {"name": staff.event.name}
    # Any change at all is missing from the event file that this page offered.
    if staff.accepts(form, Q()):
        with refusals_on(form):
            require_event_name(staff.event, form.cleaned_data["name"])
            return redirect(start())
    return staff.render(
        "organiser/leaving.html",
        form=form,
        title=title,
        effects=effects,
        offers_file=True,
        back=staff.url("organiser:settings"),
    )


@staff_page(Power.ORGANISE)
def erase_player(staff: StaffRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(staff.event.players, pk=pk)
    return _erase(staff, [player], rests_on.player(player), gettext("Erase this player's name"))


@staff_page(Power.ORGANISE)
def erase_removed(staff: StaffRequest) -> HttpResponse:
    title = gettext("Erase the names of removed players")
    return _erase(staff, [], rests_on.removed_names(), title)


def _erase(staff: StaffRequest, players: list[Player], basis: Q, title: str) -> HttpResponse:
    form = forms.Form(staff.posted)
    if staff.accepts(form, basis):
        return redirect(leaving.start_erasing(staff.event, staff.actor, players))
    return staff.render(
        "organiser/leaving.html",
        form=form,
        title=title,
        effects=leaving.effects_of_erasing(players),
        back=staff.url("organiser:players"),
    )


@never_cache
@login_required
def progress(request: HttpRequest, id: UUID) -> HttpResponse:
    """Not under the event's address, since the event may be gone."""
    job = get_object_or_404(Job, pk=id, kind=JobKind.ERASURE, owner=request.user)
    return render(request, "organiser/erasure.html", {"job": job})

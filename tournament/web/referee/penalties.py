"""Spectator penalties: a referee gives them, and an organiser can withdraw them."""

from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access import Power
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.models import Action, Event, Penalty, Team
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm
from tournament.web.pages.forms import (
    ReasonField,
    ReasonForm,
    refusals_on,
)
from tournament.web.pages.staff import StaffRequest, staff_page


class PenaltyForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput)
    team = forms.ModelChoiceField(Team.objects.none())
    reason = ReasonField(
        label=gettext_lazy("What happened?"),
        help_text=gettext_lazy("The board shows this if names are in full."),
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"key": uuid4()})
        self.fields["team"] = forms.ModelChoiceField(
            event.teams.all(), label=_("Team"), widget=forms.RadioSelect
        )


@staff_page(Power.REFEREE)
def penalties(staff: StaffRequest) -> HttpResponse:
    form = PenaltyForm(staff.posted, staff.event)
    if form.is_valid():
        with refusals_on(form):
            penalty = penalise_team(by=staff.actor, **form.cleaned_data)
            message = _("%(team)s loses 1 point.") % {"team": penalty.entrant.name}
            return staff.done(message, staff.url("referee:penalties"))
    given = Penalty.objects.filter(team__event=staff.event).select_related("team").reverse()
    return staff.render("referee/penalties.html", form=form, penalties=given)


@staff_page(Power.ORGANISE)
def withdraw(staff: StaffRequest, key: UUID) -> HttpResponse:
    penalty = get_object_or_404(Penalty, key=key, team__event=staff.event)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(withdraw_penalty, penalty=penalty),
        title=_("Withdraw a penalty"),
        intro=str(penalty),
        submit=_("Withdraw it"),
        back=staff.url("referee:penalties"),
        message=_("The penalty is withdrawn."),
        rests_on=rests_on.changes(Action.PENALTY_WITHDRAWN, team=penalty.entrant.name),
    )

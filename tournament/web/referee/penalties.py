"""Spectator penalties: a referee gives them, and an organiser can withdraw them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access import Power
from tournament.changes.penalties import naming, penalise, withdraw_penalty
from tournament.models import Action, Event, Penalty, Player, Team
from tournament.models.names import name_key
from tournament.standings.briefly import show_briefly
from tournament.standings.namesakes import answers_to
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm
from tournament.web.pages.forms import (
    ReasonField,
    ReasonForm,
    refusals_on,
)
from tournament.web.pages.staff import StaffRequest, staff_page


class PlayerField(forms.CharField):
    """A name typed with the help of a list, which is quicker than scrolling through 200."""

    def __init__(self, players: Sequence[Player]) -> None:
        widget = forms.TextInput(attrs={"list": "roster", "autocomplete": "off"})
        super().__init__(label=_("Player"), widget=widget)
        alike = Counter(name_key(str(each)) for each in players)
        self.players = {
            f"{each} #{each.number}" if alike[name_key(str(each))] > 1 else str(each): each
            for each in players
        }

    def clean(self, value: Any) -> Player:
        typed = super().clean(value)
        listed = [name for name in self.players if name_key(name) == name_key(typed)]
        found = listed or [name for name, each in self.players.items() if answers_to(each, typed)]
        if not found:
            message = _("No player is called “%(name)s”. Choose a name from the list.")
            raise forms.ValidationError(message % {"name": typed})
        if len(found) > 1:
            message = _("Several players have that name. Choose one: %(players)s.")
            raise forms.ValidationError(message % {"players": show_briefly(found)})
        return self.players[found[0]]


class PenaltyForm(forms.Form):
    key = forms.UUIDField(widget=forms.HiddenInput)
    team = forms.ModelChoiceField(Team.objects.none())
    reason = ReasonField(
        label=gettext_lazy("What happened?"),
        help_text=gettext_lazy("The board shows this if names are in full."),
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, initial={"key": uuid4()})
        if event.individuals:
            del self.fields["team"]
            self.fields["player"] = PlayerField(list(event.players.filter(individual=True)))
            self.order_fields(["player"])
        else:
            self.fields["team"] = forms.ModelChoiceField(
                event.teams.all(), label=_("Team"), widget=forms.RadioSelect
            )


@staff_page(Power.REFEREE)
def penalties(staff: StaffRequest) -> HttpResponse:
    form = PenaltyForm(staff.posted, staff.event)
    if form.is_valid():
        with refusals_on(form):
            fields = dict(form.cleaned_data)
            entrant = fields.pop("player" if staff.event.individuals else "team")
            penalise(entrant=entrant, by=staff.actor, **fields)
            message = _("%(team)s loses 1 point.") % {"team": entrant}
            return staff.done(message, staff.url("referee:penalties"))
    given = Penalty.objects.given_in(staff.event).reverse()
    return staff.render("referee/penalties.html", form=form, penalties=given)


@staff_page(Power.ORGANISE)
def withdraw(staff: StaffRequest, key: UUID) -> HttpResponse:
    penalty = get_object_or_404(Penalty.objects.given_in(staff.event), key=key)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(withdraw_penalty, penalty=penalty),
        title=_("Withdraw a penalty"),
        intro=str(penalty),
        submit=_("Withdraw it"),
        back=staff.url("referee:penalties"),
        message=_("The penalty is withdrawn."),
        rests_on=rests_on.changes(Action.PENALTY_WITHDRAWN, **naming(penalty)),
    )

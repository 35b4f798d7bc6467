"""Spectator penalties: a referee gives them, and an organiser can withdraw them."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.models import Action, Penalty
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm
from tournament.web.pages.forms import ReasonForm, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page
from tournament.web.referee.forms import PenaltyForm


@staff_page(Power.REFEREE)
def penalties(staff: StaffRequest) -> HttpResponse:
    form = PenaltyForm(staff.posted, staff.event)
    if form.is_valid():
        with refusals_on(form):
            penalty = penalise_team(by=staff.actor, **form.cleaned_data)
            message = _("%(team)s loses 1 point.") % {"team": penalty.team.name}
            return staff.done(message, staff.url("referee:penalties"))
    given = Penalty.objects.filter(team__event=staff.event).select_related("team").reverse()
    return staff.render("referee/penalties.html", form=form, penalties=given)


@staff_page(Power.ORGANISE)
def withdraw(staff: StaffRequest, key: UUID) -> HttpResponse:
    penalty = Penalty.objects.get(key=key, team__event=staff.event)
    return ask_and_confirm(
        staff,
        ReasonForm(staff.posted),
        partial(withdraw_penalty, penalty=penalty),
        title=_("Withdraw a penalty"),
        intro=str(penalty),
        submit=_("Withdraw it"),
        back=staff.url("referee:penalties"),
        message=_("The penalty is withdrawn."),
        rests_on=rests_on.changes(Action.PENALTY_WITHDRAWN, team=penalty.team.name),
    )

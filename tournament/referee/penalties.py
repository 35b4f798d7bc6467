"""Spectator penalties: a referee gives them, and an organiser can withdraw them."""

from functools import partial
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.models import Action, Penalty
from tournament.pages import rests_on
from tournament.pages.corrections import ask_and_confirm
from tournament.pages.forms import ReasonForm, refusals_on
from tournament.pages.staff import Visit, staff_page
from tournament.referee.forms import PenaltyForm


@staff_page(Power.REFEREE)
def penalties(visit: Visit) -> HttpResponse:
    form = PenaltyForm(visit.posted, visit.event)
    if form.is_valid():
        with refusals_on(form):
            penalty = penalise_team(by=visit.actor, **form.cleaned_data)
            message = _("%(team)s loses 1 point.") % {"team": penalty.team.name}
            return visit.done(message, visit.url("referee:penalties"))
    given = Penalty.objects.filter(team__event=visit.event).select_related("team").reverse()
    return visit.render("referee/penalties.html", form=form, penalties=given)


@staff_page(Power.ORGANISE)
def withdraw(visit: Visit, key: UUID) -> HttpResponse:
    penalty = Penalty.objects.get(key=key, team__event=visit.event)
    return ask_and_confirm(
        visit,
        ReasonForm(visit.posted),
        partial(withdraw_penalty, penalty=penalty),
        title=_("Withdraw a penalty"),
        intro=str(penalty),
        submit=_("Withdraw it"),
        back=visit.url("referee:penalties"),
        message=_("The penalty is withdrawn."),
        rests_on=rests_on.changes(Action.PENALTY_WITHDRAWN, team=penalty.team.name),
    )

"""Seating a round, or a stage of individuals: the proposal, any swaps, and one tap to confirm."""

from dataclasses import dataclass
from functools import partial

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import ConflictError, InvalidError, RefusalError
from tournament.changes.later_rounds import rounds_to_follow, seat_as_proposed
from tournament.changes.seating import seat_stage
from tournament.models import Stage
from tournament.rules import MOST_TABLES
from tournament.standings.proposal import propose_seating
from tournament.standings.round_proposal import propose_round
from tournament.web.organiser.seating_plan import Plan, PlanForm
from tournament.web.organiser.seating_review import Review
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import confirm_and_make
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest
from tournament.web.pages.stale_forms import changes_since_drawn, stale_notice


class StaleError(ConflictError):
    """The plan was made from something that has since changed."""


class AskingForm(forms.Form):
    """In the address. Either field asks for a proposal, even for a stage that is seated."""

    tables = forms.IntegerField(min_value=1, max_value=MOST_TABLES, required=False)
    odd = forms.ChoiceField(choices=[("byes", ""), ("stand_ins", "")], required=False)


@dataclass
class SwappingPage:
    """Only the storing holds the lock. Pairing a large round takes too long for that."""

    staff: StaffRequest
    stage: Stage

    def __post_init__(self) -> None:
        asking = AskingForm(self.staff.request.GET)
        asked = asking.cleaned_data if asking.is_valid() else {}
        self.is_proposal = any(asked.values()) or not self.stage.is_seated
        self.table_count = asked.get("tables")
        self.stand_ins = asked.get("odd") == "stand_ins"
        self.posted = self.staff.request.POST
        self.form = PlanForm(self.staff.posted)

    def respond(self) -> HttpResponse:
        plan, is_edit = None, "swap" in self.posted or "add_table" in self.posted
        if self.form.is_valid():
            plan = self.form.cleaned_data["plan"]
            with refusals_on(self.form):
                try:
                    if not is_edit:
                        return self._confirm(plan)
                    self._require_fresh()
                    plan = self._edited(plan)
                except StaleError:
                    plan = None
                    raise
        return self._render(plan)

    def _require_fresh(self) -> None:
        staff, is_overridden = self.staff, bool(self.form.cleaned_data["override"])
        if self.stage.is_round:
            basis = rests_on.round_plan(self.stage, self.is_proposal, is_overridden)
        else:
            basis = rests_on.proposal(self.stage)
        with transaction.atomic():
            changes = changes_since_drawn(staff.request, staff.event, basis)
        if changes:
            raise StaleError(stale_notice(changes))

    def _edited(self, plan: Plan) -> Plan:
        review = Review(self.stage)
        if "add_table" in self.posted:
            return plan.with_another_table(review.waiting(plan), len(review.game.seats))
        return plan.swapped(self.posted.getlist("pick"), review.roster)

    def _confirm(self, plan: Plan) -> HttpResponse:
        staff, stage = self.staff, self.stage
        if len(self.posted.getlist("pick")) > 1:
            raise InvalidError(_("Swap the two that are ticked, or untick them, and then confirm."))
        change = partial(
            seat_stage,
            stage=stage,
            seating=plan.tables,
            byes=plan.byes,
            override=self.form.cleaned_data["override"],
            replaces=self.form.cleaned_data["replaces"],
            may_give_up=False,
            by=staff.actor,
        )
        later = rounds_to_follow(stage) if "all" in self.posted else []
        message = _("%(stage)s: seated.") % {"stage": show_list(map(str, [stage, *later]))}
        then, newly_seated = staff.url("organiser:control"), []

        def store() -> HttpResponse:
            self._require_fresh()
            if stage.is_round and not stage.is_seated:
                newly_seated.append(change())
                return staff.done(message, then)
            return confirm_and_make(staff, change, message=message, then=then)

        response = staff.once(store)
        if newly_seated:
            self._seat_ahead(later)
        return response

    def _seat_ahead(self, rounds: list[Stage]) -> None:
        for each in rounds:
            try:
                seat_as_proposed(stage=each, by=self.staff.actor, stand_ins=self.stand_ins)
            except RefusalError as refusal:
                stopped = _("But the seating stopped at %(stage)s. %(reason)s")
                messages.error(self.staff.request, stopped % {"stage": each, "reason": refusal})
                return

    def _proposal(self) -> Plan:
        if self.stage.is_round:
            return Plan(*propose_round(self.stage, stand_ins=self.stand_ins))
        return Plan(propose_seating(self.stage, self.table_count))

    def _render(self, plan: Plan | None) -> HttpResponse:
        stage, review, refusal = self.stage, Review(self.stage), None
        ticked = self.posted.getlist("pick") if self.form.errors else []
        if plan is None or not plan.players <= review.roster.keys():
            ticked = []
            try:
                plan = self._proposal() if self.is_proposal else review.as_seated
            except RefusalError as error:
                plan, refusal = Plan([]), error
            self.form.show(replaces=stage.seating_version if stage.is_seated else None)
        self.form.show(plan=plan)
        return self.staff.render(
            "organiser/swapping.html",
            form=self.form,
            refusal=refusal,
            ticked=ticked,
            is_proposal=self.is_proposal,
            is_changed=not self.is_proposal and plan != review.as_seated,
            stand_ins=self.stand_ins,
            later_rounds=rounds_to_follow(stage),
            most_tables=MOST_TABLES,
            **review.of(plan),
        )

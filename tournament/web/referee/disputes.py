"""Deciding between a hand's record and its entered result."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.recordings import JudgedHand
from scoring.refusals import RefusalError
from tournament.changes.hands import void_hand
from tournament.changes.previews import preview
from tournament.changes.recordings import attach_record, take_recorded_result, uphold_result
from tournament.models import Action, Table
from tournament.standings.reading import read_table
from tournament.standings.recorded import judged_hands_at, players_of_hand
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import confirm_and_make
from tournament.web.pages.forms import ReasonField, SheetForm, refusals_on
from tournament.web.pages.staff import StaffRequest
from tournament.web.pages.stale_forms import changes_since_drawn

DECISIONS = {
    "take": _("Take the record's result"),
    "uphold": _("Let the entered result stand"),
    "withdraw": _("Take the record off"),
}


class SettleForm(SheetForm):
    recording = forms.IntegerField(widget=forms.HiddenInput)
    hand = forms.IntegerField(widget=forms.HiddenInput, required=False)
    decision = forms.ChoiceField(
        label=_("Decision"), choices=list(DECISIONS.items()), widget=forms.RadioSelect
    )
    reason = ReasonField()

    def offer(self, decisions: list[str]) -> None:
        """Narrow only the widget, so that a decision from an old page is told what has changed."""
        self.fields["decision"].widget.choices = [(key, DECISIONS[key]) for key in decisions]


def _open_decisions(judged: JudgedHand) -> list[str]:
    entered = judged.entered and judged.entered.result
    is_open = {
        "take": judged.verdict.result not in (None, entered),
        "uphold": judged.is_disputed and entered is not None,
        "withdraw": True,
    }
    return [key for key in DECISIONS if is_open[key]]


def settle(staff: StaffRequest, table: Table, number: int) -> HttpResponse:
    judged = judged_hands_at(table).get(number)
    if judged is None:
        changes = changes_since_drawn(staff.request, staff.event, _basis(table, number))
        back = staff.table_url(table.name)
        return staff.render("referee/record_gone.html", changes=changes, back=back)
    stored = table.latest_version(number)
    versions = {"recording": judged.recording.version, "hand": stored and stored.version}
    form = SettleForm(staff.posted, read_table(table), **versions)
    form.offer(_open_decisions(judged))
    if staff.accepts(form, _basis(table, number)):
        with refusals_on(form):
            change = _change_for(form.cleaned_data, table=table, number=number, by=staff.actor)
            message = gettext("Your decision is saved.")
            return confirm_and_make(staff, change, message=message, then=staff.request.path)
    players = players_of_hand(table, number)
    return staff.render(
        "referee/record.html",
        form=form,
        table=table,
        judged=judged,
        players=players,
        can_void=_can_void(staff, table, judged),
    )


def _basis(table: Table, number: int) -> Q:
    """The result, the record, any earlier decision, and the rules that the verdict follows."""
    records = (Action.RECORD_ATTACHED, Action.RECORD_WITHDRAWN, Action.RESULT_UPHELD)
    return (
        rests_on.hand(table, number)
        | rests_on.changes(*records, table=table.name, hand=number)
        | rests_on.changes(Action.RULES_CHANGED)
    )


def _change_for(typed: dict[str, Any], **about: Any) -> Callable[[], object]:
    about |= {"sheet": typed["sheet"], "reason": typed["reason"]}
    changes: dict[str, Callable[[], object]] = {
        "take": partial(take_recorded_result, replaces=typed["hand"], **about),
        "uphold": partial(uphold_result, version=typed["hand"], **about),
        "withdraw": partial(attach_record, record=None, replaces=typed["recording"], **about),
    }
    return changes[typed["decision"]]


def _can_void(staff: StaffRequest, table: Table, judged: JudgedHand) -> bool:
    """Found by trying, so that the page offers no void that would be refused."""
    if not (judged.is_disputed and judged.entered):
        return False
    void = partial(void_hand, table=table, number=judged.number, replaces=judged.entered.version)
    try:
        preview(staff.event, partial(void, reason="A preview", by=staff.actor))
    except RefusalError:
        return False
    return True

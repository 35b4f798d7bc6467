"""The event's name, its rules and the format of its stages."""

from functools import partial
from typing import Any

import msgspec
from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournament.access import Power
from tournament.changes.events import change_event, change_privacy, change_rules
from tournament.changes.format import change_format
from tournament.changes.teams import entrants_may_change
from tournament.models import Action, Event, NameDisplay, Stage, StageKind
from tournament.rules import drops_hands
from tournament.standings.planned_format import HAND_RULES
from tournament.standings.reading import read_standings
from tournament.web.organiser.publishing import would_reveal_an_old_result
from tournament.web.organiser.rounds import format_summary
from tournament.web.pages import rests_on
from tournament.web.pages.corrections import ask_and_confirm, confirm_and_make
from tournament.web.pages.forms import ReasonField, RewardsField, refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

# These forms borrow the models' fields but are not ModelForms: only a change may save.


class DetailsForm(forms.Form):
    def __init__(self, data: Any, event: Event) -> None:
        names = ["name", "public", "time_zone"]
        super().__init__(data, initial=forms.model_to_dict(event, names))
        self.fields |= forms.fields_for_model(
            Event, names, labels={"public": gettext("Anybody may see the board")}
        )


class PrivacyForm(forms.Form):
    name_display = forms.ChoiceField(
        label=_("Players' names"), choices=NameDisplay.choices, widget=forms.RadioSelect
    )
    final_held_back = forms.BooleanField(
        label=_("Hold the final's scores back for the ceremony"),
        help_text=_("The hall sees who is playing, but no score or place, until you reveal them."),
        required=False,
    )


class RulesForm(forms.Form):
    rewards = RewardsField(label=_("Rewards"), help_text=_("For first place, second, and so on."))
    reason = ReasonField(required=False, help_text=_("Needed once hands have been played."))

    def __init__(self, data: Any, event: Event) -> None:
        initial = msgspec.structs.asdict(event.rules)
        super().__init__(
            data, initial=initial | {"seconds_per_move": f"{event.seconds_per_move:g}"}
        )
        help_texts = {
            "hands_counted": gettext("Each player's best hands make their total."),
            "penalty_hands_always_count": gettext("A time-out or a missed block is never dropped."),
            "double_from": gettext(
                "From this many cards left, each costs 2. Thirteen always cost 39."
            ),
        }
        borrowed = forms.fields_for_model(Event, exclude=["rewards"], help_texts=help_texts)
        self.fields = {name: borrowed[name] for name in borrowed if name in initial} | self.fields
        # A closed list cuts a long choice short on a phone.
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.widget = forms.RadioSelect(choices=field.widget.choices)


class FormatForm(forms.Form):
    reason = ReasonField(required=False, help_text=_("Needed once this stage has hands."))

    def __init__(self, data: Any, stage: Stage) -> None:
        names = ["table_count", "advance", "hands_played", "hands_counted"]
        super().__init__(data, initial=forms.model_to_dict(stage, names))
        as_the_event = gettext("Leave empty to follow the event: %(count)s.")
        help_texts = {
            "table_count": gettext("0 leaves this stage out."),
            "hands_played": as_the_event % {"count": stage.event.hands_played},
            "hands_counted": as_the_event % {"count": stage.event.hands_counted},
        }
        self.fields = forms.fields_for_model(Stage, names, help_texts=help_texts) | self.fields
        if not drops_hands(stage.event.game):
            del self.fields["hands_counted"]
        if stage.is_final or stage.is_round:
            for name in ("table_count", "advance"):
                self.fields[name].widget = forms.HiddenInput()
        self.event = stage.event

    def clean(self) -> None:
        """Hands counted that nobody typed come with a cut in hands played, and go with it."""
        played, counted = (self.cleaned_data.get(name) for name in HAND_RULES)
        was_played, was_counted = (self.initial[name] for name in HAND_RULES)
        if "hands_counted" not in self.fields:
            self.cleaned_data["hands_counted"] = None
        elif played and counted is None:
            self.cleaned_data["hands_counted"] = self._counted_of(played)
        elif was_played and not played and counted == was_counted == self._counted_of(was_played):
            self.cleaned_data["hands_counted"] = None

    def _counted_of(self, played: int) -> int:
        return min(played, self.event.hands_counted)


@staff_page(Power.ORGANISE)
def overview(staff: StaffRequest) -> HttpResponse:
    event, stages = staff.event, list(staff.event.stages.all())
    has_knock_out = event.cut or not event.round_count
    return staff.render(
        "organiser/settings.html",
        format=format_summary(event, read_standings(event)),
        rounds=[stage for stage in stages if stage.is_round and stage.is_in_format],
        knock_out=[stage for stage in stages if has_knock_out and not stage.is_round],
        entrants_may_change=entrants_may_change(event),
    )


@staff_page(Power.ORGANISE)
def details(staff: StaffRequest) -> HttpResponse:
    form = DetailsForm(staff.posted, staff.event)
    back = staff.url("organiser:settings")
    if staff.accepts(form, rests_on.changes(Action.EVENT_CHANGED)):
        with refusals_on(form):
            change_event(event=staff.event, by=staff.actor, **form.cleaned_data)
            return staff.done(gettext("The event is saved."), back)
    return staff.ask(form, title=gettext("The event"), submit=gettext("Save"), back=back)


@staff_page(Power.ORGANISE)
def privacy(staff: StaffRequest) -> HttpResponse:
    initial = forms.model_to_dict(staff.event, list(PrivacyForm.base_fields))
    form = PrivacyForm(staff.posted, initial=initial)
    if not staff.event.stages.get(key=StageKind.FINAL).is_in_format:
        del form.fields["final_held_back"]
    back = staff.url("organiser:settings")
    if staff.accepts(form, rests_on.privacy(staff.event)):
        change_privacy(event=staff.event, by=staff.actor, **form.cleaned_data)
        return staff.done(gettext("The event is saved."), back)
    return staff.render(
        "organiser/revealing.html",
        form=form,
        is_outdated=would_reveal_an_old_result(staff.event),
        title=gettext("What the hall sees"),
        intro=gettext(
            "This holds at once on the board, the projector, the results, the API and the "
            "downloads. The staff's own pages still show everything."
        ),
        submit=gettext("Save"),
        back=back,
    )


@staff_page(Power.ORGANISE)
def rules(staff: StaffRequest) -> HttpResponse:
    form = RulesForm(staff.posted, staff.event)
    back = staff.url("organiser:settings")
    if staff.accepts(form, rests_on.changes(Action.RULES_CHANGED)):
        typed = dict(form.cleaned_data)
        reason = typed.pop("reason")
        change = partial(
            change_rules, event=staff.event, rules=typed, reason=reason, by=staff.actor
        )
        with refusals_on(form):
            return confirm_and_make(
                staff, change, message=gettext("The rules are saved."), then=back
            )
    return staff.ask(
        form,
        title=gettext("Rules"),
        intro=gettext(
            "These hold for the whole event, hands already played included. "
            "To shorten one stage, change its format instead."
        ),
        submit=gettext("Save the rules"),
        back=back,
    )


@staff_page(Power.ORGANISE)
def stage_format(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = get_object_or_404(staff.event.stages, key=kind)
    return ask_and_confirm(
        staff,
        FormatForm(staff.posted, stage),
        partial(change_format, stage=stage),
        title=gettext("Format: %(stage)s") % {"stage": stage},
        submit=gettext("Save the format"),
        back=staff.url("organiser:settings"),
        message=gettext("The format is saved."),
        rests_on=rests_on.stage_format(stage),
    )

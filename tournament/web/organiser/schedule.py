"""When and where each stage is played, and starting its clock."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.access import Power
from tournament.changes.schedule import Slot, change_schedule, start_sitting
from tournament.models import Action, Stage
from tournament.standings.schedule import current_sitting, late_tables, read_schedule
from tournament.standings.values import Standings
from tournament.web.pages import rests_on
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.staff import StaffRequest, staff_page

STAGES_ON_A_PAGE = 100
"""A form may send only so many fields."""


class StartField(forms.DateTimeField):
    """To the minute, as the browser's own picker has it."""

    widget = forms.TextInput({"type": "datetime-local"})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, datetime):
            return f"{timezone.localtime(value):%Y-%m-%dT%H:%M}"
        return value


class ScheduleForm(forms.Form):
    def __init__(self, data: Any, stages: Sequence[Stage]) -> None:
        super().__init__(data)
        self.stages = stages
        for stage in stages:
            fields = forms.fields_for_model(
                Stage, Slot._fields, field_classes={"starts_at": StartField}
            )
            for name, field in fields.items():
                self.fields[f"{stage.key}_{name}"] = field
                self.initial[f"{stage.key}_{name}"] = getattr(stage, name)

    def rows(self) -> Iterator[tuple[Stage, list[forms.BoundField]]]:
        for stage in self.stages:
            yield stage, [self[f"{stage.key}_{name}"] for name in Slot._fields]

    def slots(self) -> Iterator[tuple[str, Slot]]:
        for stage, fields in self.rows():
            slot = Slot(*(self.cleaned_data[field.name] for field in fields))
            # A clock that is running was started at some second, which the form does not show.
            if stage.starts_at and slot.starts_at == stage.starts_at.replace(second=0):
                slot = slot._replace(starts_at=stage.starts_at)
            yield stage.key, slot


@staff_page(Power.ORGANISE)
def schedule(staff: StaffRequest) -> HttpResponse:
    stages = [stage for stage in staff.event.stages.all() if stage.is_in_format]
    page = Paginator(stages, STAGES_ON_A_PAGE).get_page(staff.request.GET.get("page"))
    form = ScheduleForm(staff.posted, list(page))
    reshaped = (Action.EVENT_CHANGED, Action.FORMAT_CHANGED, Action.ROUNDS_CHANGED)
    if staff.accepts(
        form, rests_on.changes(Action.SCHEDULE_CHANGED, *reshaped) | rests_on.erasures()
    ):
        with refusals_on(form):
            change_schedule(event=staff.event, slots=dict(form.slots()), by=staff.actor)
            _warn_of_disorder(staff)
            return staff.done(_("Saved."), staff.url("organiser:control"))
    return staff.render("organiser/schedule.html", form=form, page=page)


def _warn_of_disorder(staff: StaffRequest) -> None:
    """Not refused, since a day that runs late leaves the later stages' times behind."""
    starts = [(each.label, each.starts_at) for each in read_schedule(staff.event) if each.starts_at]
    for (earlier, start), (later, next_start) in pairwise(starts):
        if next_start < start:
            message = _("Check the schedule: “%(later)s” starts before “%(earlier)s”.")
            messages.warning(staff.request, message % {"later": later, "earlier": earlier})
            return


@staff_page(Power.ORGANISE)
def start(staff: StaffRequest, kind: str) -> HttpResponse:
    stage = get_object_or_404(staff.event.stages, key=kind)
    if not stage.is_in_format:
        raise Http404
    form, back = forms.Form(staff.posted), staff.url("organiser:control")
    if staff.accepts(form, rests_on.changes(Action.SCHEDULE_CHANGED)):
        start_sitting(event=staff.event, key=stage.key, by=staff.actor)
        return staff.done(_("The clock is running."), back)
    intro = _("Its start becomes this moment, and it keeps its whole length. No other stage moves.")
    return staff.ask(
        form, title=stage.label, intro=intro, submit=_("Start the clock now"), back=back
    )


def sitting_context(staff: StaffRequest, standings: Standings) -> dict[str, object]:
    """What Control says of the sitting."""
    sitting, now = current_sitting(read_schedule(staff.event), standings), timezone.now()
    if sitting is None:
        return {}
    return {
        "sitting": sitting,
        "late_tables": late_tables(sitting, standings, now),
        "has_rung": sitting.ends_at and sitting.ends_at <= now,
    }

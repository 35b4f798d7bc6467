"""When and where each stage is played."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event
from tournament.models.face import YEARS


class Slot(NamedTuple):
    starts_at: datetime | None = None
    minutes: int | None = None
    place: str = ""


@transaction.atomic
def change_schedule(*, event: Event, slots: Mapping[str, Slot], by: Actor) -> None:
    """`slots` is by the stages' keys. A stage that it leaves out stays as it is."""
    event = lock_as_organiser(event.pk, by)
    stages = {stage.key: stage for stage in event.stages.all() if stage.is_in_format}
    changed = []
    for key, slot in slots.items():
        if key not in stages:
            raise InvalidError(_("This event has no stage “%(key)s”.") % {"key": key})
        stage, slot = stages[key], slot._replace(place=" ".join(slot.place.split()))
        if slot == (stage.starts_at, stage.minutes, stage.place):
            continue
        check_year(slot.starts_at, field="starts_at")
        stage.starts_at, stage.minutes, stage.place = slot
        validate(stage)
        stage.save(update_fields=Slot._fields)
        changed.append(key)
    if changed:
        log_change(event, Action.SCHEDULE_CHANGED, by=by, stages=changed)


@transaction.atomic
def start_sitting(*, event: Event, key: str, by: Actor) -> None:
    """For a day that runs late or early: the stage has its whole length from now."""
    stage = lock_as_organiser(event.pk, by).stages.get(key=key)
    slot = Slot(timezone.now().replace(microsecond=0), stage.minutes, stage.place)
    change_schedule(event=event, slots={key: slot}, by=by)


def check_year(day: date | None, *, field: str) -> None:
    if day and day.year not in YEARS:
        message = _("Give a year from %(first)s to %(last)s.")
        raise InvalidError(message % {"first": YEARS[0], "last": YEARS[-1]}, field=field)

"""Asking for an event's results pack. `packing` builds it."""

from functools import partial

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser
from tournament.jobs.dispatch import dispatch
from tournament.jobs.reports import has_report
from tournament.models import Event, Job, JobKind, JobState


def latest_pack(event: Event) -> Job | None:
    return event.jobs.filter(kind=JobKind.RESULTS_PACK).last()


def is_current(pack: Job, event: Event) -> bool:
    """It is built, and nothing has changed since."""
    return has_report(pack) and pack.summary.get("revision") == event.revision


@transaction.atomic
def request_pack(*, event: Event, by: Actor) -> Job:
    """Asking again before a pack has been started makes no second one."""
    event = lock_as_organiser(event.pk, by)
    pack = latest_pack(event)
    if pack and pack.state == JobState.WAITING and pack.language == get_language():
        return pack
    pack = Job.objects.create(
        kind=JobKind.RESULTS_PACK,
        event=event,
        owner=by.user,
        title=_("Results pack: %(event)s") % {"event": event.name},
        language=get_language(),
    )
    transaction.on_commit(partial(dispatch, pack.pk))
    return pack

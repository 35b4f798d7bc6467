"""How every change to a series begins and ends."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError
from tournament.access import Actor, require_series_organiser
from tournament.models import Event, Series, SeriesAction


def lock_series(series_id: int) -> Series:
    """Its events are locked first, since an erasure takes an event's lock and then this one."""
    list(events_in(series_id).select_for_update(of=["self"]).order_by("pk").values_list("pk"))
    return Series.objects.select_for_update().get(pk=series_id)


def lock_as_organiser(series_id: int, by: Actor, revision: int | None = None) -> Series:
    """`revision` is the one that the caller last saw, if they want nothing unseen overwritten."""
    series = lock_series(series_id)
    require_series_organiser(by, series)
    if revision not in (None, series.revision):
        raise ConflictError(_("The series has changed since you looked."), field="revision")
    return series


def log_change(
    series: Series,
    action: SeriesAction,
    *,
    by: Actor,
    event: Event | None = None,
    **details: object,
) -> None:
    """Raise the locked series' revision, which retires its cached pages, and say why."""
    series.revision += 1
    series.revised_at = timezone.now()
    series.save(update_fields=["revision", "revised_at"])
    series.audit_entries.create(
        revision=series.revision, action=action, event=event, details=details, actor=by.name
    )


def events_in(series_id: int) -> QuerySet[Event]:
    return Event.objects.filter(contests__series=series_id)


def retire_boards(events: QuerySet[Event]) -> None:
    """Have these events' cached boards drawn again, since each links to its series.

    No revision is raised: nothing in the event has changed, so none of its forms is stale.
    """
    events.update(revised_at=timezone.now())

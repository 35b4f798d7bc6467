"""How every change begins and ends."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils import timezone

from tournament.access import Actor, Power, require
from tournament.models import Action, AuditEntry, Event, LiveTable, Table
from tournament.models.prepared import PreparedQuery


def lock_event(event_id: int) -> Event:
    """Changes to one event run one at a time.

    SQLite has no row locks; there, `transaction_mode=IMMEDIATE` has locked the whole database.
    """
    if (event := _locked(event_id)) is None:
        raise Event.DoesNotExist
    return event


@PreparedQuery
def _locked(event_id: int) -> QuerySet[Event]:
    return Event.objects.select_for_update().filter(pk=event_id)


def lock_as_organiser(event_id: int, by: Actor) -> Event:
    event = lock_event(event_id)
    require(by, Power.ORGANISE, event)
    return event


def log_change(event: Event, action: Action, *, by: Actor, **details: object) -> None:
    """Raise the locked event's revision, which retires its cached board, and say why."""
    log_changes(event, action, [details], by=by)


def log_changes(
    event: Event, action: Action, details: Sequence[Mapping[str, object]], *, by: Actor
) -> None:
    """Several changes of one kind, with a revision and an entry for each."""
    if not details:
        return
    first = event.revision + 1
    event.revision += len(details)
    event.revised_at = at = timezone.now()
    event.save(update_fields=["revision", "revised_at"])
    AuditEntry.objects.bulk_create(
        AuditEntry(event=event, revision=number, action=action, details=each, actor=by.name, at=at)
        for number, each in enumerate(details, first)
    )
    if event.has_used_phones:
        _stir_phones(event, {each.get("table") for each in details})


def _stir_phones(event: Event, tables: set[object]) -> None:
    """A change at one table concerns its phones alone. Any other may concern them all."""
    live = LiveTable.objects.filter(table__stage__event=event)
    name = tables.pop() if len(tables) == 1 else None
    if isinstance(name, str):
        live = live.filter(table__in=Table.objects.called(name))
    live.stir(event, idle_too=name is not None)

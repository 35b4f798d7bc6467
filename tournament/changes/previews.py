"""What a change would do, found by making it and rolling it back."""

from collections.abc import Callable

from django.db import transaction

from tournament.changes.journal import lock_event
from tournament.models import Event
from tournament.standings.effects import (
    Effect,
    effects_between,
    effects_on_phones,
)
from tournament.standings.on_phones import played_by_computer, tables_on_phones
from tournament.standings.reading import read_names, read_standings


@transaction.atomic
def preview(event: Event, change: Callable[[], object]) -> list[Effect]:
    """Stores nothing. A change that would be refused is refused here too."""
    locked = lock_event(event.pk)
    before, on_phones = read_standings(locked), tables_on_phones(locked)
    change()
    after = read_standings(lock_event(event.pk))
    names = read_names(event)
    effects = [
        *effects_on_phones(on_phones, before, after, names, played_by_computer),
        *effects_between(before, after, names),
    ]
    transaction.set_rollback(True)
    return effects

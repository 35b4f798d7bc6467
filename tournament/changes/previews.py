"""What a change would do, found by making it and rolling it back."""

from collections.abc import Callable

from django.db import transaction

from tournament.changes.journal import lock_event
from tournament.models import Event
from tournament.standings.effects import (
    Effect,
    effects_between,
)
from tournament.standings.reading import read_names, read_standings


@transaction.atomic
def preview(event: Event, change: Callable[[], object]) -> list[Effect]:
    """Stores nothing. A change that would be refused is refused here too."""
    before = read_standings(lock_event(event.pk))
    change()
    after = read_standings(lock_event(event.pk))
    effects = list(effects_between(before, after, read_names(event)))
    transaction.set_rollback(True)
    return effects

"""What an organiser lets players do for themselves."""

from typing import TypedDict, Unpack

from django.db import transaction

from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event


class Settings(TypedDict, total=False):
    self_check_in: bool
    players_keep_score: bool
    deal_when_ready: bool
    move_when_late: bool


SETTINGS = tuple(Settings.__annotations__)


@transaction.atomic
def change_self_service(*, event: Event, by: Actor, **settings: Unpack[Settings]) -> Event:
    event = lock_as_organiser(event.pk, by)
    changed = {key: new for key, new in settings.items() if new != getattr(event, key)}
    if changed:
        for field, value in changed.items():
            setattr(event, field, value)
        event.has_let_players_score |= event.players_keep_score
        event.save()
        log_change(event, Action.SELF_SERVICE_CHANGED, by=by, settings=changed)
    return event

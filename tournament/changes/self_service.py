"""What an organiser lets players do for themselves."""

from django.db import transaction

from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event

SETTINGS = ("self_check_in", "players_keep_score")


@transaction.atomic
def change_self_service(
    *,
    event: Event,
    by: Actor,
    self_check_in: bool | None = None,
    players_keep_score: bool | None = None,
) -> Event:
    event = lock_as_organiser(event.pk, by)
    asked = {"self_check_in": self_check_in, "players_keep_score": players_keep_score}
    changed = {key: new for key, new in asked.items() if new not in (None, getattr(event, key))}
    if changed:
        for field, value in changed.items():
            setattr(event, field, value)
        event.has_let_players_score |= event.players_keep_score
        event.save()
        log_change(event, Action.SELF_SERVICE_CHANGED, by=by, settings=changed)
    return event

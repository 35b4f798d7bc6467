"""Who has come on the day."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event


@transaction.atomic
def check_in(*, event: Event, players: Collection[int], by: Actor, present: bool = True) -> None:
    """Only these players change, so that several people can take the door at once."""
    event = lock_as_organiser(event.pk, by)
    roster = event.players.in_bulk()
    if not roster.keys() >= set(players):
        raise InvalidError(_("That player is not on the roster."), field="players")
    changed = [roster[pk] for pk in sorted(set(players)) if roster[pk].checked_in != present]
    if changed:
        event.players.filter(pk__in=[each.pk for each in changed]).update(checked_in=present)
        action = Action.CHECKED_IN if present else Action.CHECKED_OUT
        log_change(event, action, by=by, players=[each.tagged_name for each in changed])

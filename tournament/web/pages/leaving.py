"""What the pages, the API and the commands all do, and say, around an erasure."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from tournament.access import Actor
from tournament.caching.revisions import forget_event
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.jobs.dispatch import dispatch
from tournament.models import Event, Job, Player


def start_erasing(event: Event, by: Actor, players: Sequence[Player] | None = None) -> Job:
    return _follow_up(erase_names(event=event, players=players, by=by), event, by)


def start_deleting(event: Event, by: Actor) -> Job:
    return _follow_up(delete_event(event=event, by=by), event, by)


def _follow_up(job: Job, event: Event, by: Actor) -> Job:
    transaction.on_commit(partial(forget_event, event.pk))
    # A command runs the job itself.
    if by.is_signed_in:
        transaction.on_commit(partial(dispatch, job.pk))
    return job


def effects_of_erasing(players: Sequence[Player] | None) -> list[str]:
    """None is everybody. With no players, only those who were removed are erased."""
    if players is None:
        names = [_("Every player's name and tag give way to their number, such as “Player 7”.")]
        staff = [_("The names of the staff leave the history."), _accounts()]
        entries = _("Every sign-up goes, even one that is still waiting.")
    else:
        one = _("The name and tag of %(player)s give way to “Player %(number)s”.")
        names, staff = [one % {"player": each, "number": each.number} for each in players], []
        entries = _("Refused sign-ups go, and so does any other sign-up of somebody who is erased.")
    return [
        " ".join([*names, _("The results stay.")]),
        _(
            "Typed text cannot be searched for a person, so every reason and note in this event "
            "is blanked. So is the name of anybody who was taken off its roster."
        ),
        _(
            "The announcement's own text, its house rules and how to enter are blanked too, and so "
            "are the notice to the hall and the words of players' queries. Copy any that you need."
        ),
        entries,
        *staff,
        *_copies(),
    ]


def effects_of_deleting() -> list[str]:
    return [
        _("The event goes whole: its players, hands, publications, history and slips."),
        _accounts(),
        *_copies(),
    ]


def _accounts() -> str:
    return _("A referee's or a dealer's account that serves no other event is renamed.")


def _copies() -> list[str]:
    return [
        _(
            "Any series that the event is in is changed too. Where these players were typed into "
            "its other contests, their points may be left with no name."
        ),
        _("The automatic backups are changed too. Other events stay in them as they were."),
        _(
            "Daidee cannot reach anything downloaded or printed, backups that you made, renamed or "
            "copied, or a database server's own archives. Destroy those yourself."
        ),
        _("This cannot be undone."),
    ]

"""Which entries have a place, and which are on the waiting list.

That is never stored. So it is right however entries arrive, and whoever leaves the roster.
"""

from dataclasses import dataclass

from django.db.models import QuerySet

from tournament.models import Event, SignUp, SignUpState
from tournament.models.names import name_key


@dataclass(frozen=True)
class Queued:
    entry: SignUp
    waiting_place: int | None = None
    """On the waiting list, from 1. None for an entry that has a place."""
    repeats_an_entry: bool = False
    is_on_roster: bool = False
    """Somebody of that name is."""

    @property
    def is_routine(self) -> bool:
        """Whether it can be approved without a closer look."""
        lost_its_team = not (self.entry.team_id or self.entry.event.individuals)
        is_marked = self.repeats_an_entry or self.is_on_roster or lost_its_team
        return not (is_marked or self.waiting_place)


def pending_in(event: Event) -> QuerySet[SignUp]:
    return event.sign_ups.filter(state=SignUpState.PENDING)


def ended_in(event: Event) -> QuerySet[SignUp]:
    return event.sign_ups.filter(state__in=[SignUpState.REFUSED, SignUpState.WITHDRAWN])


def places_left(event: Event) -> int | None:
    """The cap counts the whole roster, however they came, but for stand-ins and the withdrawn."""
    if event.sign_up_cap is None:
        return None
    playing = event.players.filter(withdrawn=False).exclude(team=None, individual=False)
    return max(event.sign_up_cap - playing.count(), 0)


def is_full(event: Event) -> bool:
    """Whether the next entry would join the waiting list."""
    places = places_left(event)
    return places is not None and pending_in(event).count() >= places


def read_queue(event: Event) -> list[Queued]:
    """The pending entries, in the order in which they came."""
    places = places_left(event)
    roster = set(map(name_key, event.players.values_list("name", flat=True)))
    refused = event.sign_ups.filter(state=SignUpState.REFUSED).values_list("name", flat=True)
    queue, seen = [], set(map(name_key, refused))
    for turn, entry in enumerate(pending_in(event).select_related("team"), 1):
        key = name_key(entry.name)
        queue.append(Queued(entry, _beyond(places, turn), key in seen, key in roster))
        seen.add(key)
    return queue


def read_ended(event: Event) -> list[Queued]:
    return list(map(Queued, ended_in(event).select_related("team")))


def waiting_place(entry: SignUp) -> int | None:
    if entry.state != SignUpState.PENDING:
        return None
    turn = pending_in(entry.event).filter(pk__lte=entry.pk).count()
    return _beyond(places_left(entry.event), turn)


def _beyond(places: int | None, turn: int) -> int | None:
    return turn - places if places is not None and turn > places else None

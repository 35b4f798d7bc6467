"""How every change to play on phones begins and ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.models import PhoneDeal
from scoring.phone_play import Play, require_deal_id
from scoring.refusals import ConflictError
from tournament.access import Actor, Power, require
from tournament.changes.journal import lock_event
from tournament.changes.table_lock import LockedTable, not_seated
from tournament.models import LiveTable, Table
from tournament.models.prepared import PreparedQuery
from tournament.standings.live_tables import Scene, read_scene

DAIDEE = Actor("Daidee", is_unrestricted=True)


class LockedPlay(NamedTuple):
    locked: LockedTable
    live: LiveTable
    scene: Scene
    now: datetime
    was_down: bool
    """The clock has just been put on by the time that no server was up."""

    def dealt(self, number: int, deal_id: int | None) -> PhoneDeal:
        """The deal in play, if that is the one that the sender was looking at."""
        dealt = self.scene.dealt
        if not (dealt and self.scene.is_in_play and number == self.scene.number):
            message = _("Hand %(number)s is not in play on the phones.") % {"number": number}
            raise ConflictError(message)
        require_deal_id(dealt.deal_id, deal_id)
        return dealt

    def await_move(self, play: Play | None) -> None:
        """Start the clock for the next move, or put it away if there is none."""
        if play and not play.is_over:
            self.live.start_clock(self.now, self.locked.event.seconds_per_move)
        else:
            self.live.clear_clock()
        self.keep(play)

    def keep(self, play: Play | None, *, wake: bool = True) -> None:
        """Store the table's state, with the time at which Daidee may have to move."""
        self.live.due_at = self.due_at(play) if play else None
        self.live.store(wake=wake)

    def due_at(self, play: Play) -> datetime | None:
        """When Daidee is to make the next move, for the computer or for a player who is late."""
        live, event = self.live, self.locked.event
        if live.paused_at or not live.began_at or not live.deadline:
            return None
        computers = self.scene.computer_seats(live)
        if play.hand.turn not in computers:
            return live.deadline if event.move_when_late else None
        people = (seat for seat in event.game.seats if seat not in computers)
        return min(live.began_at + play.time_to_think(people), live.deadline)


@contextmanager
def locking_play(table: Table, by: Actor, power: Power) -> Iterator[LockedPlay]:
    with transaction.atomic():
        event = lock_event(table.stage.event_id)
        if (live := _locked(table.pk)) is None:
            live = LiveTable.objects.create(table=table)
            event.has_used_phones = True
            event.save(update_fields=["has_used_phones"])
        scene = read_scene(live)
        require(by, power, event, scene.table if scene else table)
        if scene is None or scene.table.sheet is None:
            raise not_seated(table)
        # Under the lock the scene is current, so the table need not be read again.
        own = copy(scene.table)
        own.stage = copy(own.stage)
        own.stage.event = event
        locked = LockedTable(event, own, scene.table.sheet)
        now = timezone.now()
        was_down = live.allow_for_downtime(now)
        yield LockedPlay(locked, live, scene, now, was_down)


@PreparedQuery
def _locked(table_id: int) -> QuerySet[LiveTable]:
    return LiveTable.objects.select_for_update().filter(table=table_id)

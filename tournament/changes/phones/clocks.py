"""The clock: a referee's pause, the server's downtime, and the moves that Daidee makes."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from games.playing import hint, late_move
from scoring.models import CALL
from scoring.phone_play import Move, Play, read_play
from scoring.refusals import ConflictError
from tournament.access import Actor, Power
from tournament.changes.phones.deals import deal_if_ready
from tournament.changes.phones.live_lock import DAIDEE, LockedPlay, locking_play
from tournament.changes.phones.moves import add_move
from tournament.models import LiveTable, Table
from tournament.models.live_tables import DOWNTIME


def pause_play(
    *, table: Table, number: int, paused: bool, by: Actor, deal_id: int | None = None
) -> None:
    with locking_play(table, by, Power.OVERSEE) as at:
        play = read_play(at.dealt(number, deal_id), at.locked.event.game)
        if at.live.deadline is None:
            at.live.start_clock(at.now, at.locked.event.seconds_per_move)
        if paused:
            at.live.paused_at = at.live.paused_at or at.now
        else:
            at.live.resume(at.now)
        at.keep(play)


def let_computer_play(*, table: Table, plays: bool, by: Actor) -> None:
    """For every stand-in at the table, from now on."""
    with locking_play(table, by, Power.OVERSEE) as at:
        at.live.computer_plays, dealt = plays, at.scene.dealt
        if dealt and at.scene.is_in_play:
            at.keep(read_play(dealt, at.locked.event.game))
        else:
            _await_deal(at, wake=True)


def attend_to(table: Table) -> None:
    """Make the move that is Daidee's to make, if there is one, and put the clock right."""
    with locking_play(table, DAIDEE, Power.OVERSEE) as at:
        dealt = at.scene.dealt
        if not (dealt and at.scene.is_in_play):
            _await_deal(at, wake=at.live.deadline is not None)
            return
        play = read_play(dealt, at.locked.event.game)
        if at.live.deadline is None:
            at.await_move(play)
        elif move := _move_due(at, play):
            add_move(at, dealt, play, move, DAIDEE)
        else:
            at.keep(play, wake=at.was_down)


def watch_clocks() -> None:
    """Note that a server is up. A clock that has gone unwatched is left for `attend_to` to extend.

    It never waits for a row, so that it cannot deadlock with a change.
    """
    if not LiveTable.objects.running().exists():
        return
    with transaction.atomic():
        now = timezone.now()
        free = LiveTable.objects.running().select_for_update(skip_locked=True)
        running = LiveTable.objects.filter(pk__in=list(free.values_list("pk", flat=True)))
        running.filter(watched_at__gte=now - DOWNTIME).update(watched_at=now)
        running.filter(watched_at__lt=now - DOWNTIME).update(due_at=now)


def _await_deal(at: LockedPlay, *, wake: bool) -> None:
    """Between hands. The computer may just have taken the last seat that was not ready."""
    at.live.clear_clock()
    # Whoever was ready for a hand that has since been entered is not ready for its replay.
    at.live.ready = sorted(at.scene.ready(at.live))
    with suppress(ConflictError):
        if deal_if_ready(at):
            return
    at.keep(None, wake=wake)


def _move_due(at: LockedPlay, play: Play) -> Move | None:
    seat, due = play.hand.turn, at.due_at(play)
    if seat is None or due is None or due > at.now:
        return None
    is_computer = seat in at.scene.computer_seats(at.live)
    game, view = at.locked.event.game, play.hand.view(seat)
    choose = hint if is_computer or play.next_number == CALL else late_move
    return Move(play.next_number, seat, choose(game, view, play.rules))

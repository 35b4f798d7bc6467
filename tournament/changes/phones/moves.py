"""A move, whoever makes it. The last one stores the hand's result and its record."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.deals import read_cards, read_hand
from scoring.hands import DEALT_AGAIN
from scoring.models import PhoneDeal
from scoring.phone_play import Move, Play, phone_deal_of, read_play, require_deal_id, store_move
from scoring.refusals import ConflictError
from tournament.access import Actor, Power
from tournament.changes.hands import enter_result
from tournament.changes.phones.deals import require_seat, require_unpaused
from tournament.changes.phones.live_lock import DAIDEE, LockedPlay, locking_play
from tournament.changes.recordings import enter_record
from tournament.models import Table
from tournament.standings.live_tables import show_play


def make_move(
    *,
    table: Table,
    hand: int,
    number: int,
    cards: Sequence[str],
    by: Actor,
    deal_id: int | None = None,
) -> bool:
    """As a player. No cards is a pass, and move `CALL` is the banker's. False for a retry."""
    played = read_cards(cards, table.stage.event.game)
    with locking_play(table, by, Power.WATCH) as at:
        move = Move(number, require_seat(at, by), played, round(at.live.seconds_taken(at.now), 1))
        dealt, play = _play_of(at, hand, deal_id)
        if play.has(move):
            return False
        require_unpaused(at)
        add_move(at, dealt, play, move, DAIDEE)
        return True


def rule_time_out(
    *, table: Table, hand: int, number: int, by: Actor, deal_id: int | None = None
) -> bool:
    """As the referee, rule the hand lost by whoever has let move `number` run out of time."""
    with locking_play(table, by, Power.REFEREE) as at:
        dealt, play = _play_of(at, hand, deal_id)
        if number in play.moves and play.moves[number].cards is None:
            return False
        left = at.live.seconds_left(at.now)
        if play.hand.turn is None or number != play.next_number or left is None or left > 0:
            raise ConflictError(_("Nobody is out of time now. Look at the table again."))
        add_move(at, dealt, play, Move(number, play.hand.turn, None), by)
        return True


def add_move(at: LockedPlay, dealt: PhoneDeal, play: Play, move: Move, scorer: Actor) -> None:
    """`scorer` is named as having entered the result, if this move ends the hand."""
    store_move(dealt, play, move)
    if play.is_over:
        locked, number = at.locked, dealt.deal.number
        void = locked.table.latest_version(number)
        replaces, reason = (void.version, str(DEALT_AGAIN)) if void else (None, "")
        enter_result(locked, number, play.hand.result, by=scorer, replaces=replaces, reason=reason)
        enter_record(locked, number, play.hand.record(), by=scorer)
    else:
        transaction.on_commit(partial(show_play, dealt, play, at.live.table_id, at.live.step + 1))
    at.await_move(play)


def _play_of(at: LockedPlay, number: int, deal_id: int | None) -> tuple[PhoneDeal, Play]:
    """Of a finished hand too, since the retry of its last move may come after the next deal."""
    if 1 <= number <= len(at.scene.standing.results) and (
        dealt := phone_deal_of(read_hand(at.locked.sheet, number))
    ):
        require_deal_id(dealt.deal_id, deal_id)
    else:
        dealt = at.dealt(number, deal_id)
    return dealt, read_play(dealt, at.locked.event.game)

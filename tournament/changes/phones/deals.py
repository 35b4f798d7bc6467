"""Dealing to the phones, and throwing such a deal in."""

from collections.abc import Mapping, Sequence
from random import SystemRandom

from django.utils.translation import gettext as _

from games.cards import Card
from games.deals import shuffle_and_deal
from games.translation import show_list
from scoring.deals import HandInPlay, draw_lots, read_deal, read_hand, read_lots, store_deal
from scoring.models import DealKind
from scoring.phone_play import read_play, store_phone_deal
from scoring.refusals import ConflictError, ForbiddenError
from scoring.validation import required_reason
from tournament.access import Actor, Power, require
from tournament.changes.dealing import require_undealt
from tournament.changes.journal import log_change
from tournament.changes.phones.live_lock import DAIDEE, LockedPlay, locking_play
from tournament.changes.table_lock import SheetId
from tournament.models import Action, Table
from tournament.standings.on_phones import playing_elsewhere


def deal_to_phones(
    *,
    table: Table,
    by: Actor,
    cards: Sequence[Sequence[str]] | None = None,
    lots: Mapping[str, object] | None = None,
    computer_plays: bool | None = None,
    number: int | None = None,
    sheet: SheetId | None = None,
) -> None:
    """Deal the next hand, which is hand `number` if the sender says. Daidee draws what is left out.

    Only a dealer may choose the cards or the lots. `computer_plays` stays as it was if not given.
    """
    game = table.stage.event.game
    chosen, drawn = None if cards is None else read_deal(cards, game), read_lots(lots or {}, game)
    with locking_play(table, by, Power.OVERSEE) as at:
        if chosen or drawn:
            require(by, Power.DEAL, at.locked.event, at.locked.table)
        at.locked.require_sheet(sheet)
        if computer_plays is not None:
            at.live.computer_plays = computer_plays
        hand = _next_hand(at, number)
        _require_players_free(at)
        _deal(at, hand, by, chosen, drawn)


def say_ready(*, table: Table, number: int, by: Actor) -> None:
    """As a player, wait for hand `number`. Where the event says so, the last to say it deals."""
    with locking_play(table, by, Power.WATCH) as at:
        require_seat(at, by)
        assert by.player, "only a player has a seat"
        if at.scene.is_in_play and at.scene.number == number:
            return
        _next_hand(at, number)
        at.live.ready, at.live.ready_for = sorted({*at.scene.ready(at.live), by.player.pk}), number
        if not deal_if_ready(at):
            at.keep(None)


def take_back_ready(*, table: Table, number: int, by: Actor) -> None:
    """As a player, stop waiting for hand `number`. It is too late once that has been dealt."""
    with locking_play(table, by, Power.WATCH) as at:
        require_seat(at, by)
        assert by.player, "only a player has a seat"
        if at.scene.is_in_play and at.scene.number == number:
            raise ConflictError(_("Hand %(number)s has just been dealt.") % {"number": number})
        if number == at.live.ready_for and by.player.pk in at.scene.ready(at.live):
            at.live.ready = sorted(at.scene.ready(at.live) - {by.player.pk})
            at.keep(None)


def deal_if_ready(at: LockedPlay) -> bool:
    """Whether it dealt. It refuses if real cards are out."""
    awaited, ready = _people(at), at.scene.ready(at.live)
    if not (at.locked.event.deal_when_ready and awaited and awaited <= ready):
        return False
    if busy := playing_elsewhere(at.locked.table, awaited):
        # They say Ready again when they are back. Meanwhile the others see whom they wait for.
        at.live.ready = sorted(ready - busy.keys())
        return False
    _deal(at, _next_hand(at, None), DAIDEE)
    return True


def claim_redeal_on_phone(
    *, table: Table, number: int, by: Actor, deal_id: int | None = None
) -> None:
    """As a player, claim 雙公無ADee. A valid claim has the hand dealt again at once."""
    with locking_play(table, by, Power.WATCH) as at:
        seat, (event, table, sheet) = require_seat(at, by), at.locked
        play = read_play(at.dealt(number, deal_id), event.game)
        require_unpaused(at)
        play.require_redeal(seat)
        store_deal(read_hand(sheet, number), DealKind.REDEAL, by=DAIDEE.name)
        details = {"table": table.name, "hand": number, "seat": seat}
        log_change(event, Action.REDEAL_ALLOWED, by=DAIDEE, **details)
        _deal(at, read_hand(sheet, number), DAIDEE)


def void_phone_deal(
    *, table: Table, number: int, reason: str, by: Actor, deal_id: int | None = None
) -> None:
    """Throw in the hand that is in play. It can be dealt again, to the phones or with cards."""
    reason = required_reason(reason)
    with locking_play(table, by, Power.OVERSEE) as at:
        event, table, sheet = at.locked
        if not at.scene.is_in_play and number == at.scene.standing.next_hand:
            last = read_hand(sheet, number).deals[-1:]
            if [(each.kind, each.reason) for each in last] == [(DealKind.MISDEAL, reason)]:
                return
        at.dealt(number, deal_id)
        store_deal(read_hand(sheet, number), DealKind.MISDEAL, reason=reason, by=by.name)
        details = {"table": table.name, "hand": number, "reason": reason}
        log_change(event, Action.MISDEAL_VOIDED, by=by, **details)
        at.await_move(None)


def require_seat(at: LockedPlay, by: Actor) -> int:
    """Stricter than `Power.PLAY`, which a player keeps after a substitute has come in."""
    seat = at.scene.seat_of(by.player)
    if seat is None:
        raise ForbiddenError(_("Only a player who has a seat at this table can do that."))
    return seat


def require_unpaused(at: LockedPlay) -> None:
    if at.live.paused_at:
        raise ConflictError(_("The referee has paused this table."))


def _next_hand(at: LockedPlay, meant: int | None) -> HandInPlay:
    number = at.scene.standing.next_hand
    if number is None:
        raise ConflictError(at.scene.why_over)
    if meant not in (None, number):
        raise ConflictError(_("Hand %(number)s is not this table's next hand.") % {"number": meant})
    hand = read_hand(at.locked.sheet, number)
    require_undealt(at.locked, hand)
    return hand


def _people(at: LockedPlay) -> set[int]:
    """The players whose moves the computer does not make."""
    computers = at.scene.computer_seats(at.live)
    return {seat.player for seat in at.scene.standing.seats if seat.number not in computers}


def _require_players_free(at: LockedPlay) -> None:
    """Rounds can be seated ahead, and an earlier table reopened. A phone shows one hand."""
    if busy := playing_elsewhere(at.locked.table, _people(at)):
        names = at.scene.names(at.locked.event.name_display)
        message = _("Still in a hand on phones at %(tables)s: %(names)s.")
        where = {"tables": show_list(dict.fromkeys(busy.values()))}
        raise ConflictError(message % (where | {"names": show_list(names[pk] for pk in busy)}))


def _deal(
    at: LockedPlay,
    hand: HandInPlay,
    by: Actor,
    cards: Sequence[Sequence[Card]] | None = None,
    lots: Mapping[str, object] | None = None,
) -> None:
    event, table, _sheet = at.locked
    game, rng = event.game, SystemRandom()
    action = Action.CHOSEN_FOR_PHONES if cards else Action.DEALT_TO_PHONES
    cards = cards or shuffle_and_deal(game.pack, len(game.seats), rng)
    drawn = {**draw_lots(game, rng), **(lots or {})}
    dealt = store_phone_deal(hand, cards, drawn, event.rules, by=by.name)
    facts = {"lots": drawn} if drawn else {}
    log_change(event, action, by=by, table=table.name, hand=hand.number, **facts)
    at.live.ready = []
    at.await_move(read_play(dealt, game))

"""Every change to a practice table that is open.

Each is worked out with no lock held, and stored by one `UPDATE` if the row's step has not risen
meanwhile. So practice holds SQLite's write lock, which a referee needs, for that statement alone.
"""

from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import NamedTuple

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.deals import shuffle_and_deal
from games.playing import hint
from scoring.deals import draw_lots, read_cards
from scoring.phone_play import Move, Play, require_deal_id
from scoring.refusals import ConflictError
from tournament.models import PracticeTable
from tournament.models.links import digest_of
from tournament.standings.practice import Practice, PracticeDeal, Sitter, read_practice


class Changed(NamedTuple):
    table: Practice
    is_new: bool
    """False if there was nothing to store, as for a retry."""


def sit_down(*, code: str, token: str) -> Changed:
    """Take a seat from the next deal on, or take one's own back from the computer."""

    def act(table: Practice) -> None:
        if sitter := table.find(token):
            sitter.is_away = False
            return
        # Somebody who has left keeps their seat for as long as there is another.
        taken = {each.seat: each for each in table.sitters}
        free = [seat for seat in table.game.seats if seat not in taken]
        free += [seat for seat, each in taken.items() if each.is_away]
        if not free:
            raise ConflictError(_("Every seat at that table is taken."), field="code")
        sitter = Sitter(digest_of(token), free[0], table.row.hand + 1, is_ready=not table.play)
        table.sitters = [*(each for each in table.sitters if each.seat != sitter.seat), sitter]

    return _change(code, act)


def leave(*, code: str, token: str) -> Changed:
    """The computer takes the seat at once, unless nobody else is there."""

    def act(table: Practice) -> None:
        sitter = table.find(token)
        if sitter and any(each is not sitter and not each.is_away for each in table.sitters):
            sitter.is_away, sitter.is_ready = True, False

    return _change(code, act)


def say_ready(*, code: str, token: str, hand: int) -> Changed:
    """The last to say it deals."""

    def act(table: Practice) -> None:
        sitter = table.sitter(token)
        if hand == table.row.hand:
            return
        if table.turn or hand != table.row.hand + 1:
            message = _("Hand %(number)s is not this table's next hand.")
            raise ConflictError(message % {"number": hand})
        sitter.is_ready, sitter.is_away = True, False
        if not table.awaited:
            deal_next(table)

    return _change(code, act)


def take_back_ready(*, code: str, token: str, hand: int) -> Changed:
    def act(table: Practice) -> None:
        sitter = table.sitter(token)
        if hand == table.row.hand:
            raise ConflictError(_("Hand %(number)s has just been dealt.") % {"number": hand})
        if hand == table.row.hand + 1:
            sitter.is_ready = False

    return _change(code, act)


def make_move(
    *,
    code: str,
    token: str,
    hand: int,
    number: int,
    cards: Sequence[str],
    deal_id: int | None = None,
) -> Changed:
    """No cards is a pass, and move `CALL` is the banker's."""

    def act(table: Practice) -> None:
        sitter = table.sitter(token)
        play = _play_of(table, sitter, hand, deal_id)
        move = Move(number, sitter.seat, read_cards(cards, table.game))
        if not play.has(move):
            _add(table, play, move)
            sitter.is_away = False

    return _change(code, act)


def claim_redeal(*, code: str, token: str, hand: int, deal_id: int | None = None) -> Changed:
    def act(table: Practice) -> None:
        sitter = table.sitter(token)
        _play_of(table, sitter, hand, deal_id).require_redeal(sitter.seat)
        _deal(table, table.deal.leader if table.deal else None)

    return _change(code, act)


def catch_up(*, code: str, token: str) -> Changed:
    """Do what has fallen due: the computer's move, or going on without somebody who has left.

    The table's own phones ask for this, so one that nobody is looking at costs nothing.
    """

    def act(table: Practice) -> None:
        table.sitter(token)
        if (due := table.due_at) is None or due > timezone.now():
            return
        for sitter in table.awaited:
            sitter.is_away = True
        if (play := table.play) and (seat := table.turn):
            cards = hint(table.game, play.hand.view(seat), table.rules)
            _add(table, play, Move(play.next_number, seat, cards))
        else:
            deal_next(table)

    return _change(code, act)


def deal_next(table: Practice) -> None:
    last = table.play
    leader = table.game.next_leader(last.hand.result, table.row.hand) if last else None
    table.row.hand += 1
    _deal(table, leader)


def _deal(table: Practice, leader: int | None) -> None:
    game, row, rng = table.game, table.row, SystemRandom()
    cards = [list(held) for held in shuffle_and_deal(game.pack, len(game.seats), rng)]
    table.deal = PracticeDeal(row.step + 1, cards, draw_lots(game, rng), leader)
    row.deal, row.moves = msgspec.to_builtins(table.deal), []
    table.play = table.read_play()
    for sitter in table.sitters:
        sitter.is_ready = False


def _add(table: Practice, play: Play, move: Move) -> None:
    play.add(move)
    row = table.row
    row.moves.append(move)
    if play.is_over:
        points = table.game.score(play.hand.result, table.rules)
        row.totals = [total + each for total, each in zip(row.totals, points, strict=True)]


def _play_of(table: Practice, sitter: Sitter, hand: int, deal_id: int | None) -> Play:
    if not (table.play and table.deal and sitter.from_hand <= hand == table.row.hand):
        raise ConflictError(_("Hand %(number)s is not in play on the phones.") % {"number": hand})
    require_deal_id(table.deal.id, deal_id)
    return table.play


def _change(code: str, act: Callable[[Practice], None]) -> Changed:
    while True:
        table = read_practice(code)
        row, before = table.row, _state_of(table)
        act(table)
        if (state := _state_of(table)) == before:
            return Changed(table, False)
        unchanged = PracticeTable.objects.filter(code=code, step=row.step)
        row.step, row.changed_at = row.step + 1, timezone.now()
        if unchanged.update(step=row.step, changed_at=row.changed_at, **state):
            return Changed(table, True)


def _state_of(table: Practice) -> dict[str, object]:
    row = table.row
    state = {"hand": row.hand, "deal": row.deal, "moves": list(row.moves), "totals": row.totals}
    return state | {"sitters": msgspec.to_builtins(table.sitters)}

"""What a dealer needs to know about a table's next hand."""

from collections.abc import Sequence
from typing import NamedTuple

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from scoring.deals import HandInPlay, read_hand
from scoring.models import DealKind
from tournament.models import Table
from tournament.standings.explanations import seat_name
from tournament.standings.on_phones import UnlinkedSeat, computer_plays, unlinked_seats
from tournament.standings.reading import read_names, read_table


class Desk(NamedTuple):
    hand: HandInPlay
    players: list[str]
    game: AnyGame = DEFAULT_GAME
    unlinked: Sequence[UnlinkedSeat] = ()
    computer_plays: bool | None = None
    """For the stand-ins, on phones. None if the table has no stand-in."""

    @property
    def is_on_phones(self) -> bool:
        return self.hand.deal is not None and self.hand.deal.kind == DealKind.TO_PHONES

    @property
    def deal_from(self) -> int | None:
        """Hand 1 may be dealt from any seat."""
        return self.hand.leader

    @property
    def leader(self) -> int | None:
        return self.hand.first_to_play

    @property
    def order(self) -> tuple[int, ...]:
        return self.game.order_of_play(self.hand.number)

    def seat_name(self, seat: int) -> str:
        return seat_name(seat, self.players[seat - 1])


def read_desk(table: Table) -> Desk | None:
    """None if the table is not seated, or has played all its hands."""
    if table.sheet is None or (standing := read_table(table)).next_hand is None:
        return None
    names = read_names(table.stage.event)
    players = [names[seat.player] for seat in standing.seats]
    hand = read_hand(table.sheet, standing.next_hand)
    unlinked = unlinked_seats(table.stage.event, standing)
    return Desk(hand, players, standing.game, unlinked, computer_plays(standing))

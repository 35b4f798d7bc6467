"""Big Two as a competition sees it."""

from collections.abc import Mapping, Sequence

from games import cards
from games.big_two import computer, points, redeal, seats
from games.big_two.live import LiveBigTwo
from games.big_two.points import Result
from games.big_two.rules import Rules
from games.deals import Deal, Lot
from games.playing import SeatView, no_call
from games.protocol import Best, Ruling, TableGame
from games.translation import gettext as _
from games.translation import show_list, show_signed


class BigTwo(TableGame[Rules, Result]):
    name = "big-two"
    order_of_play = staticmethod(seats.order_of_play)
    seats = seats.SEATS
    best = Best.LOWEST
    result_type = Result
    rules_type = Rules
    pack = cards.PACK
    parse_card = staticmethod(cards.parse_card)
    may_redeal = staticmethod(redeal.may_redeal)
    check = staticmethod(points.check_result)
    score = staticmethod(points.score)
    next_leader = staticmethod(points.next_leader)
    computer_move = staticmethod(computer.computer_move)

    @property
    def title(self) -> str:
        return _("Big Two")

    def lots(self) -> Sequence[Lot]:
        return ()

    def first_to_play(self, deal: Deal, lots: Mapping[str, object]) -> int | None:
        return next((seat for seat, held in enumerate(deal, 1) if "3D" in held), None)

    def start(
        self,
        deal: Deal,
        *,
        number: int,
        leader: int | None,
        lots: Mapping[str, object],
        rules: Rules,
    ) -> LiveBigTwo:
        return LiveBigTwo(deal, number=number, leader=leader, rules=rules)

    def computer_call(self, view: SeatView) -> cards.Card:
        raise no_call()

    def nets(self, totals: Sequence[int]) -> tuple[int, ...]:
        """A seat's lead over each of the others, added up."""
        return tuple(sum(totals) - len(totals) * total for total in totals)

    def explain_net(self, totals: Sequence[int], seat: int) -> str:
        own = totals[seat - 1]
        leads = (f"({total} − {own})" for other, total in enumerate(totals, 1) if other != seat)
        working = f"{' + '.join(leads)} = {show_signed(self.nets(totals)[seat - 1])}"
        return _("Net, the lead over each other seat: %(sum)s.") % {"sum": working}

    def describe(self, result: Result) -> str:
        figures = {"cards": show_list(result.cards_left), "seat": result.offender}
        if result.timed_out:
            return _("cards left %(cards)s, and seat %(seat)s timed out") % figures
        if result.failed_to_block:
            return _("cards left %(cards)s, and seat %(seat)s did not block") % figures
        return _("cards left %(cards)s") % figures

    def offender(self, result: Result) -> int | None:
        return result.offender

    def ruling(self, result: Result) -> Ruling | None:
        if result.timed_out:
            return Ruling(
                _("Timed out"),
                _("Hand %(hand)s: %(name)s timed out, and scores twice the highest of the others."),
            )
        if result.failed_to_block:
            return Ruling(
                _("Did not block"),
                _("Hand %(hand)s: %(name)s did not block, and takes all the losers' points."),
            )
        return None

    @property
    def figure_name(self) -> str:
        return _("Cards left")

    def figures(self, result: Result) -> Sequence[int]:
        return result.cards_left


BIG_TWO = BigTwo()

"""The deal of a hand, as far as anybody has noted it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.big_two.points import HAND_SIZE
from games.big_two.seats import SEATS
from games.cards import PACK, Card, UnknownCardError, parse_card
from games.deals import ImpossibleDealError, check_deal
from scoring.hands import attempt_at, check_reached, leader_of, played_hands
from scoring.models import Deal, DealKind, MoveLog, Sheet, hands_on
from scoring.refusals import InvalidError


class HandInPlay(NamedTuple):
    """What is known of a hand apart from its result."""

    sheet: Sheet
    number: int
    attempt: int
    leader: int | None
    """By the sheet: None in hand 1, which the holder of 3♦ leads."""
    deals: list[Deal]
    """All that the dealer has done for this attempt at it, oldest first."""
    deal_version: int
    log: MoveLog
    """Not saved until it has a move."""

    @property
    def deal(self) -> Deal | None:
        return self.deals[-1] if self.deals and self.deals[-1].stands else None

    @property
    def cards(self) -> list[list[Card]] | None:
        return self.deal.cards if self.deal else None

    @property
    def first_to_play(self) -> int | None:
        """In hand 1, that is known only if the dealer noted the cards."""
        holders = (seat for seat, held in enumerate(self.cards or (), 1) if "3D" in held)
        return self.leader or next(holders, None)


def read_hand(sheet: Sheet, number: int) -> HandInPlay:
    versions = list(hands_on(sheet))
    played = played_hands(versions)
    check_reached(number, played)
    attempt = attempt_at(versions, number)
    deals = list(sheet.deals.filter(number=number).order_by("version"))
    log = sheet.move_logs.filter(number=number, attempt=attempt).first()
    return HandInPlay(
        sheet,
        number,
        attempt,
        leader=leader_of(number, played),
        deals=[deal for deal in deals if deal.attempt == attempt],
        deal_version=len(deals),
        log=log or MoveLog(sheet=sheet, number=number, attempt=attempt),
    )


def store_deal(
    hand: HandInPlay,
    kind: DealKind,
    *,
    by: str,
    cards: Sequence[Sequence[Card]] | None = None,
    reason: str = "",
) -> Deal:
    deal = Deal.objects.create(
        sheet=hand.sheet,
        number=hand.number,
        attempt=hand.attempt,
        version=hand.deal_version + 1,
        kind=kind,
        cards=cards,
        reason=reason,
        entered_by=by,
    )
    if not deal.stands and hand.log.moves:
        hand.log.moves, hand.log.version, hand.log.entered_by = [], hand.log.version + 1, ""
        hand.log.save()
    return deal


def read_cards(spellings: Sequence[str]) -> list[Card]:
    try:
        return [parse_card(text) for text in spellings]
    except UnknownCardError as error:
        raise InvalidError(str(error), field="cards") from None


def read_holding(spellings: Sequence[str]) -> list[Card]:
    """One seat's cards, as dealt."""
    cards = read_cards(spellings)
    if len(cards) != HAND_SIZE or len(set(cards)) != HAND_SIZE:
        raise InvalidError(
            _("Give that seat's 13 cards. These are %(count)s different ones.")
            % {"count": len(set(cards))},
            field="cards",
        )
    return cards


def read_deal(spellings: Sequence[Sequence[str]]) -> list[list[Card]]:
    """One seat may be left empty, and then holds the rest of the pack."""
    deal = [read_cards(held) for held in spellings]
    if deal.count([]) == 1:
        rest = [card for card in PACK if not any(card in held for held in deal)]
        deal[deal.index([])] = rest[:HAND_SIZE]
    try:
        check_deal(deal, PACK, len(SEATS))
    except ImpossibleDealError as error:
        raise InvalidError(str(error), field="cards") from None
    return [sorted(held, key=PACK.index) for held in deal]

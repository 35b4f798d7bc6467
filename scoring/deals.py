"""The deal of a hand, as far as anybody has noted it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.cards import Card, UnknownCardError
from games.catalogue import DEFAULT_GAME
from games.deals import ImpossibleDealError, check_deal
from games.protocol import AnyGame
from games.translation import show_list
from scoring.hands import attempt_at, check_reached, leader_of, played_hands
from scoring.models import Deal, DealKind, MoveLog, Sheet, hands_on
from scoring.refusals import InvalidError


class HandInPlay(NamedTuple):
    """What is known of a hand apart from its result."""

    sheet: Sheet
    number: int
    attempt: int
    leader: int | None
    """By the sheet: None where the hand before does not decide it."""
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
    def lots(self) -> dict[str, Any]:
        return self.deal.lots if self.deal else {}

    @property
    def first_to_play(self) -> int | None:
        """Where the sheet does not say, it is known only from what the dealer noted."""
        return self.leader or self.sheet.game.first_to_play(self.cards or (), self.lots)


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
    lots: Mapping[str, object] | None = None,
) -> Deal:
    deal = Deal.objects.create(
        sheet=hand.sheet,
        number=hand.number,
        attempt=hand.attempt,
        version=hand.deal_version + 1,
        kind=kind,
        cards=cards,
        lots=lots or {},
        reason=reason,
        entered_by=by,
    )
    if not deal.stands and hand.log.moves:
        hand.log.moves, hand.log.version, hand.log.entered_by = [], hand.log.version + 1, ""
        hand.log.save()
    return deal


def read_lots(given: Mapping[str, object], game: AnyGame) -> dict[str, object]:
    """What a dealer says was drawn, in the usual spellings. None stands for not drawn."""
    lots, read = {lot.key: lot for lot in game.lots()}, {}
    for key, value in given.items():
        if value is None:
            continue
        if key not in lots:
            raise InvalidError(_("Unknown key."), field=key)
        lot = lots[key]
        with suppress(ValueError):
            read[key] = lot.parse(str(value))
        if read.get(key) not in lot.values:
            choice = {"label": lot.label, "values": show_list(lot.values)}
            raise InvalidError(_("%(label)s: give one of %(values)s.") % choice, field=key)
    return read


def draw_lots(game: AnyGame, rng: Random) -> dict[str, object]:
    return {lot.key: rng.choice(lot.values) for lot in game.lots()}


def read_cards(spellings: Sequence[str], game: AnyGame = DEFAULT_GAME) -> list[Card]:
    try:
        return [game.parse_card(text) for text in spellings]
    except UnknownCardError as error:
        raise InvalidError(str(error), field="cards") from None


def read_holding(spellings: Sequence[str], game: AnyGame = DEFAULT_GAME) -> list[Card]:
    """One seat's cards, as dealt."""
    cards = read_cards(spellings, game)
    possible, share = (Counter(cards) & Counter(game.pack)).total(), _share_in(game)
    if not len(cards) == possible == share:
        raise InvalidError(
            _("Give that seat's %(share)s cards. These are %(count)s different ones.")
            % {"share": share, "count": possible},
            field="cards",
        )
    return cards


def read_deal(spellings: Sequence[Sequence[str]], game: AnyGame = DEFAULT_GAME) -> list[list[Card]]:
    """One seat may be left empty, and then holds the rest of the pack."""
    deal = [read_cards(held, game) for held in spellings]
    if deal.count([]) == 1:
        rest = Counter(game.pack) - Counter(chain.from_iterable(deal))
        deal[deal.index([])] = list(rest.elements())[: _share_in(game)]
    try:
        check_deal(deal, game.pack, len(game.seats))
    except ImpossibleDealError as error:
        raise InvalidError(str(error), field="cards") from None
    return [sorted(held, key=game.pack.index) for held in deal]


def _share_in(game: AnyGame) -> int:
    return len(game.pack) // len(game.seats)

"""Checks and stores the cards drawn for a tie. The caller holds the lock and the transaction."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from games.cards import Card, UnknownCardError, parse_card, show_card
from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from scoring.models import Draw, Sheet
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason

NO_DRAW: tuple[Card | None, ...] = (None,) * len(DEFAULT_GAME.seats)


def store_draw(
    sheet: Sheet,
    spellings: Sequence[str | None],
    *,
    replaces: int | None,
    reason: str,
    by: str,
    game: AnyGame = DEFAULT_GAME,
) -> Draw | None:
    """Add cards to the draw, or state it anew in place of its version `replaces`.

    Returns None if that changes nothing.
    """
    cards = _read_cards(spellings, len(game.seats))
    reason = "" if replaces is None else required_reason(reason)
    latest = sheet.draws.order_by("version").last()
    stored, version = (tuple(latest.cards), latest.version) if latest else ((None,) * len(cards), 0)
    if replaces != version:
        cards = _add_cards(cards, to=stored)
    if cards == stored:
        return None
    check_one_pack(cards)
    return Draw.objects.create(
        sheet=sheet, version=version + 1, cards=list(cards), reason=reason, entered_by=by
    )


def cancel_draw(sheet: UUID, *, by: str) -> None:
    """Supersede the sheet's draw with one that has no cards."""
    latest = Draw.objects.filter(sheet=sheet).latest("version")
    Draw.objects.create(
        sheet_id=sheet, version=latest.version + 1, cards=[None] * len(latest.cards), entered_by=by
    )


def _read_cards(spellings: Sequence[str | None], seats: int) -> tuple[Card | None, ...]:
    if len(spellings) != seats:
        message = _("A draw has a card, or null, for each of %(seats)s seats.") % {"seats": seats}
        raise InvalidError(message, field="cards")
    return tuple(None if text is None else read_drawn_card(text) for text in spellings)


def read_drawn_card(spelling: str) -> Card:
    try:
        return parse_card(spelling)
    except UnknownCardError as error:
        raise InvalidError(str(error), field="cards") from None


def _add_cards(
    cards: Sequence[Card | None], *, to: Sequence[Card | None]
) -> tuple[Card | None, ...]:
    for seat, (new, old) in enumerate(zip(cards, to, strict=True), 1):
        if new and old and new != old:
            raise ConflictError(
                _("Seat %(seat)s is already down as drawing %(old)s, not %(new)s, and that stands.")
                % {"seat": seat, "old": show_card(old), "new": show_card(new)}
            )
    return tuple(old or new for new, old in zip(cards, to, strict=True))


def check_one_pack(cards: Sequence[Card | None]) -> None:
    for card in filter(None, cards):
        if cards.count(card) > 1:
            raise InvalidError(
                _("%(card)s is drawn twice. All the players draw from one pack.")
                % {"card": show_card(card)},
                field="cards",
            )

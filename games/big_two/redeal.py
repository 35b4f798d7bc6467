"""Who may ask for a redeal (雙公無ADee)."""

from collections.abc import Iterable

from games.big_two.card_sets import OF_RANK, CardSet, card_set, cards_in
from games.cards import Card, show_cards
from games.checking import Claim
from games.translation import gettext as _

_ACES_AND_TWOS = OF_RANK["A"] | OF_RANK["2"]
_PICTURES = OF_RANK["J"] | OF_RANK["Q"] | OF_RANK["K"]


def may_redeal(dealt: Iterable[Card]) -> bool:
    """No A, no 2, and at most two of J, Q and K."""
    return is_weak(card_set(dealt))


def check_redeal(dealt: Iterable[Card]) -> Claim:
    """`may_redeal`, with the reason."""
    held = card_set(dealt)
    if is_weak(held):
        return Claim(True, _("These cards have no A, no 2 and at most two of J, Q and K."))
    if spoilers := held & _ACES_AND_TWOS:
        reason = _("These cards have an A or a 2: %(cards)s.")
    else:
        spoilers = held & _PICTURES
        reason = _("These cards have more than two of J, Q and K: %(cards)s.")
    return Claim(False, reason % {"cards": show_cards(cards_in(spoilers))})


def is_weak(dealt: CardSet) -> bool:
    return not dealt & _ACES_AND_TWOS and (dealt & _PICTURES).bit_count() <= 2

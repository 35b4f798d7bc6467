"""Throwing in a hand that has no result yet. The caller holds the lock and the transaction."""

from scoring.deals import read_hand, store_deal
from scoring.models import DealKind, Sheet
from scoring.phone_play import phone_deal_of
from scoring.recordings import store_recording


def throw_in(sheet: Sheet, number: int, *, reason: str, by: str) -> bool:
    """Supersede the hand's deal, moves and record, and return whether it had any."""
    hand = read_hand(sheet, number)
    latest = sheet.recordings.filter(number=number).order_by("version").last()
    taken_off = latest and store_recording(
        sheet, number, None, replaces=latest.version, reason=reason, by=by
    )
    if not (taken_off or hand.deal or hand.log.moves):
        return False
    store_deal(hand, DealKind.THROWN_IN, reason=reason, by=by)
    return True


def throw_in_from_phones(sheet: Sheet, number: int, *, reason: str, by: str) -> None:
    """The same, but only for a hand that is dealt to the phones."""
    if phone_deal_of(read_hand(sheet, number)):
        throw_in(sheet, number, reason=reason, by=by)

"""Storing the hands of a paper score sheet together."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.hands import DEALT_AGAIN, StoredHand, latest_versions
from scoring.models import HandVersion, hands_on
from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.hands import record_hand
from tournament.changes.table_lock import SheetId, lock_table
from tournament.models import Table
from tournament.rules import HandResult


class PaperHand(NamedTuple):
    number: int
    result: HandResult
    replaces: int | None = None
    """The version of the void that this hand was played in place of."""

    def follows_void(self, stored: HandVersion) -> bool:
        """The struck-out result itself does not: it is still on the paper, and easily copied."""
        return stored.void and stored.version == self.replaces and stored.result != self.result

    def rivals(self, stored: HandVersion) -> bool:
        return not self.follows_void(stored) if stored.void else stored.result != self.result


@transaction.atomic
def record_hands(
    *, table: Table, hands: Sequence[PaperHand], by: Actor, sheet: SheetId | None = None
) -> list[StoredHand]:
    """Store them all, or none. A hand that stands is never replaced: that is a correction."""
    locked = lock_table(table, by)
    for number, times in Counter(hand.number for hand in hands).items():
        if times > 1:
            message = _("Hand %(number)s is given more than once.") % {"number": number}
            raise InvalidError(message, field="hands")
    locked.require_sheet(sheet)
    latest = latest_versions(hands_on(locked.sheet))

    def record(hand: PaperHand) -> StoredHand:
        is_replay = hand.number in latest and hand.follows_void(latest[hand.number])
        return record_hand(
            table=table,
            number=hand.number,
            result=hand.result,
            replaces=hand.replaces if is_replay else None,
            reason=str(DEALT_AGAIN) if is_replay else "",
            by=by,
        )

    return [record(hand) for hand in sorted(hands, key=lambda hand: hand.number)]

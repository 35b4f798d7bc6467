"""A hand that a player enters counts at once, and waits for somebody else to confirm it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.models import HandVersion
from scoring.refusals import ConflictError, ForbiddenError
from tournament.access import Actor, Power, acting_at
from tournament.changes.journal import log_change
from tournament.changes.table_lock import SheetId, lock_table
from tournament.models import Action, Player, PlayerEntry, Table


@transaction.atomic
def confirm_hand(
    *, table: Table, number: int, version: int, by: Actor, sheet: SheetId | None = None
) -> HandVersion:
    """`version` is the one that was on the screen. One that needs no confirming is left alone."""
    locked = lock_table(table, by, Power.SCORE)
    locked.require_sheet(sheet)
    by = acting_at(by, locked.event, locked.table)
    hand = locked.table.latest_version(number)
    if hand is None or hand.void or hand.version != version:
        message = _("Hand %(number)s has changed since you saw it. Look at it again.")
        raise ConflictError(message % {"number": number}, field="version")
    if entry := _unconfirmed(hand):
        if by.player and entry.player_id == by.player.pk:
            raise ForbiddenError(_("You entered this hand, so another player has to confirm it."))
        entry.confirmed_at = timezone.now()
        entry.save()
        facts = {"table": locked.table.name, "hand": number, "version": version}
        log_change(locked.event, Action.HAND_CONFIRMED, by=by, **facts)
    return hand


def note_players_entry(table: Table, hand: HandVersion, player: Player) -> None:
    """For a version that has just been stored. A refusal rolls that back."""
    replaced = (
        table.versions(hand.number).get(version=hand.version - 1) if hand.version > 1 else None
    )
    if replaced and not replaced.void:
        if not _unconfirmed(replaced):
            message = _("Hand %(number)s is confirmed, so you cannot change it. Query it instead.")
            raise ForbiddenError(message % {"number": hand.number})
        # Any change at all would make the official result provisional again.
        if table.stage.event.publications.exists():
            raise ForbiddenError(
                _("The result is published, so you cannot change a hand. Query it instead.")
            )
    PlayerEntry.objects.create(
        player=player, sheet_id=hand.sheet_id, number=hand.number, version=hand.version
    )


def _unconfirmed(hand: HandVersion) -> PlayerEntry | None:
    entries = PlayerEntry.objects.filter(sheet=hand.sheet_id, number=hand.number)
    return entries.filter(version=hand.version, confirmed_at=None).first()

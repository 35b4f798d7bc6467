"""Checks and stores the hands of a sheet. The caller holds the lock and the transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame, ImpossibleResultError
from scoring.models import HAND_MODELS, HandVersion, Sheet, hands_on
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason

DEALT_AGAIN = gettext_lazy("Dealt again after the void.")
"""The reason given for the hand that is played in place of a void."""

Results = tuple[Any, ...]
"""Each of the game's own `result_type`."""


class RivalHandError(ConflictError):
    """Another version of this hand stands. A person has to choose between the two."""

    def __init__(self, stored: HandVersion) -> None:
        message = (
            _("Hand %(number)s was voided by %(who)s. Nothing was changed.")
            if stored.void
            else _("Hand %(number)s was already entered differently by %(who)s, and that stands.")
        )
        super().__init__(message % {"number": stored.number, "who": stored.entered_by})
        self.stored = stored


class StoredHand(NamedTuple):
    hand: HandVersion
    is_new: bool


class Entry(NamedTuple):
    """A `HandVersion` as a plain value."""

    number: int
    version: int
    void: bool
    result: Any


Version = TypeVar("Version", HandVersion, Entry)


def latest_versions(versions: Iterable[Version]) -> dict[int, Version]:
    """The version of each hand that stands, voids included, by the hand's number."""
    in_order = sorted(versions, key=lambda hand: (hand.number, hand.version))
    return {hand.number: hand for hand in in_order}


def played_hands(versions: Iterable[Version]) -> list[Version]:
    """The hands that score, in order. Voids come only at the end, so these have no gap."""
    return [hand for hand in latest_versions(versions).values() if not hand.void]


HandRows = list[tuple[Any, ...]]
"""The hands that score, in order, as bare values that are quick to read and to compare."""


def results_on(sheets: Collection[UUID], game: AnyGame = DEFAULT_GAME) -> dict[UUID, Results]:
    """Those of each sheet's played hands, in one query."""
    return {sheet: results_in(rows, game) for sheet, rows in rows_on(sheets, game).items()}


def rows_on(sheets: Collection[UUID], game: AnyGame = DEFAULT_GAME) -> dict[UUID, HandRows]:
    # The sheet as text, since making a UUID for each row would take longer than the query.
    rows = _scoring_hands(game.name).filter(sheet__in=sheets)
    by_sheet = defaultdict(list)
    for row in rows.values_list(Cast("sheet", TextField()), *HAND_MODELS[game.name].result_columns):
        by_sheet[row[0]].append(row[1:])
    return {sheet: [] for sheet in sheets} | {UUID(text): own for text, own in by_sheet.items()}


def results_in(rows: HandRows, game: AnyGame = DEFAULT_GAME) -> Results:
    return tuple(map(HAND_MODELS[game.name].result_from, rows))


@cache
def _scoring_hands(game_name: str) -> QuerySet[HandVersion]:
    """Built once, and only ever filtered further."""
    hands = HAND_MODELS[game_name].objects
    later = hands.filter(
        sheet=OuterRef("sheet"), number=OuterRef("number"), version__gt=OuterRef("version")
    )
    return hands.filter(~Exists(later), void=False).order_by("sheet", "number")


def attempt_at(versions: Iterable[HandVersion], number: int) -> int:
    """How often the hand has been voided, which tells its cards from those dealt before."""
    return sum(hand.void and hand.number == number for hand in versions)


def leader_of(number: int, played: Sequence[HandVersion]) -> int | None:
    """None where the hand before does not decide it, as in hand 1."""
    if number == 1:
        return None
    before = played[number - 2]
    return before.game.next_leader(before.result, before.number)


def check_hand_number(number: int, *, hands_played: int) -> None:
    if not 1 <= number <= hands_played:
        raise InvalidError(
            _("There is no hand %(number)s. This table plays hands 1 to %(last)s.")
            % {"number": number, "last": hands_played},
            field="number",
        )


def check_hand(
    number: int, result: object, *, hands_played: int, game: AnyGame = DEFAULT_GAME
) -> None:
    check_hand_number(number, hands_played=hands_played)
    try:
        game.check(result, number)
    except ImpossibleResultError as error:
        message = _("Hand %(number)s: %(problem)s") % {"number": number, "problem": error}
        raise InvalidError(message, field=error.field) from None


def check_reached(number: int, played: Sequence[HandVersion]) -> None:
    if number > len(played) + 1:
        raise ConflictError(
            _("Hand %(number)s cannot be stored before hand %(missing)s.")
            % {"number": number, "missing": len(played) + 1}
        )


def store_hand(
    sheet: Sheet,
    number: int,
    result: object,
    *,
    replaces: int | None,
    reason: str,
    by: str,
    voids_seen: int | None = None,
) -> StoredHand:
    """Store a checked hand as the sheet's next, or in place of its version `replaces`.

    `voids_seen` is how many voids the sheet had when the hand was entered, if the sender says.
    """
    versions = list(hands_on(sheet))
    latest = latest_versions(versions)
    stored = latest.get(number)
    if stored and not stored.void and stored.result == result:
        return StoredHand(stored, is_new=False)
    if stored and stored.version != replaces:
        raise RivalHandError(stored)
    if voids_seen not in (None, sum(hand.void for hand in versions)):
        raise ConflictError(
            _("An earlier hand was voided, so hand %(number)s may have to be played again.")
            % {"number": number},
            field="voids_seen",
        )
    if not stored and sheet.closed_early:
        raise ConflictError(_("This table was closed early. An organiser can reopen it."))
    check_reached(number, played_hands(latest.values()))
    hand = HAND_MODELS[sheet.game_name](sheet=sheet, number=number, version=1, entered_by=by)
    hand.result = result
    if stored:
        hand.version, hand.reason = stored.version + 1, required_reason(reason)
    hand.save()
    return StoredHand(hand, is_new=True)


def store_void(sheet: Sheet, number: int, *, replaces: int, reason: str, by: str) -> StoredHand:
    """Void version `replaces` of the latest hand. A retry finds its own void and stops there."""
    reason = required_reason(reason)
    versions = list(hands_on(sheet))
    for hand in versions:
        if hand.void and (hand.number, hand.version) == (number, replaces + 1):
            return StoredHand(hand, is_new=False)
    stored = latest_versions(versions).get(number)
    if stored is None:
        raise ConflictError(_("Hand %(number)s has not been entered.") % {"number": number})
    if stored.void or stored.version != replaces:
        raise RivalHandError(stored)
    if number != len(played_hands(versions)):
        raise ConflictError(
            _("Only the latest hand can be voided. Correct hand %(number)s instead.")
            % {"number": number}
        )
    void = type(stored)(
        sheet=sheet, number=number, version=replaces + 1, void=True, reason=reason, entered_by=by
    )
    void.result = stored.result
    void.save()
    return StoredHand(void, is_new=True)


def fill_sheet(sheet: Sheet, results: Sequence[object], *, hands_played: int, by: str) -> None:
    """Check and store all the hands of an empty sheet at once."""
    model, hands, now = HAND_MODELS[sheet.game_name], [], timezone.now()
    for number, result in enumerate(results, 1):
        check_hand(number, result, hands_played=hands_played, game=sheet.game)
        hand = model(sheet_id=sheet.pk, number=number, version=1, entered_by=by, entered_at=now)
        hand.result = result
        hands.append(hand)
    model.objects.bulk_create(hands)

"""What happened at a table. Points and totals are derived from these rows, never stored."""

import operator
import uuid
from functools import reduce
from itertools import permutations

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.big_two.points import HAND_SIZE, Result
from games.big_two.seats import SEATS
from scoring.append_only import AppendOnly
from scoring.validation import REASON_LENGTH

MOST_HANDS = 99
CARDS_LEFT = [f"cards_{seat}" for seat in SEATS]
"""The fields of a `Hand` that hold them."""


class Sheet(models.Model):
    """One sitting of four players."""

    # A phone may hold this id for hours. A counter could by then mean another sheet.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    opened_at = models.DateTimeField(_("opened at"), default=timezone.now, editable=False)
    closed_early = models.CharField(_("closed early because"), max_length=REASON_LENGTH, blank=True)

    class Meta:
        verbose_name = _("score sheet")
        verbose_name_plural = _("score sheets")

    def __str__(self) -> str:
        return self.id.hex[:8]

    def is_complete(self, *, hands: int, out_of: int) -> bool:
        """One that was closed early counts as having played all its hands."""
        return bool(self.closed_early) or hands >= out_of


class Version(AppendOnly):
    """One statement of a result. The highest version stands, and the others are its history."""

    version = models.PositiveIntegerField(_("version"))
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH, blank=True)
    entered_by = models.CharField(_("entered by"), max_length=150)
    entered_at = models.DateTimeField(_("entered at"), default=timezone.now, editable=False)

    class Meta:
        abstract = True


def _possible_result() -> Q:
    """Either one seat is out, or none is and a seat timed out."""

    def holding(seats: tuple[int, ...]) -> Q:
        return Q(**{f"cards_{seat}__range": (1, HAND_SIZE) for seat in seats})

    endings = {order[0]: order[1:] for order in permutations(SEATS)}
    won = reduce(
        operator.or_,
        (Q(**{f"cards_{winner}": 0}) & holding(losers) for winner, losers in endings.items()),
    )
    liable = Q(failed_to_block__isnull=True) | Q(failed_to_block__in=SEATS)
    timed_out = Q(timed_out__isnull=False, timed_out__in=SEATS, failed_to_block__isnull=True)
    return (won & liable & Q(timed_out__isnull=True)) | (holding(SEATS) & timed_out)


class Hand(Version):
    """A version of a hand. A void repeats the result that it strikes out."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="hands")
    number = models.PositiveSmallIntegerField(_("hand"))
    cards_1 = models.PositiveSmallIntegerField(_("cards left at seat 1"))
    cards_2 = models.PositiveSmallIntegerField(_("cards left at seat 2"))
    cards_3 = models.PositiveSmallIntegerField(_("cards left at seat 3"))
    cards_4 = models.PositiveSmallIntegerField(_("cards left at seat 4"))
    timed_out = models.PositiveSmallIntegerField(_("timed out"), null=True, blank=True)
    failed_to_block = models.PositiveSmallIntegerField(_("failed to block"), null=True, blank=True)
    void = models.BooleanField(_("void"), default=False)

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number", "version"], name="one_hand_version"),
            models.CheckConstraint(condition=Q(number__range=(1, MOST_HANDS)), name="hand_number"),
            models.CheckConstraint(condition=_possible_result(), name="hand_is_possible"),
            models.CheckConstraint(
                condition=Q(version=1, void=False) | (Q(version__gt=1) & ~Q(reason="")),
                name="hand_replaced_with_reason",
            ),
        ]

    def __str__(self) -> str:
        return _("Hand %(number)s, version %(version)s") % {
            "number": self.number,
            "version": self.version,
        }

    @property
    def result(self) -> Result:
        cards_left = (self.cards_1, self.cards_2, self.cards_3, self.cards_4)
        return Result(cards_left, self.timed_out, self.failed_to_block)

    @result.setter
    def result(self, result: Result) -> None:
        self.cards_1, self.cards_2, self.cards_3, self.cards_4 = result.cards_left
        self.timed_out = result.timed_out
        self.failed_to_block = result.failed_to_block


class Draw(Version):
    """A version of the cards drawn for a tie: a card or null for each seat. All null cancels."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="draws")
    cards = models.JSONField(_("cards"))

    class Meta:
        verbose_name = _("draw")
        verbose_name_plural = _("draws")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "version"], name="one_draw_version"),
        ]

    def __str__(self) -> str:
        return _("Draw, version %(version)s") % {"version": self.version}


class Recording(Version):
    """A version of a hand's record: its deal and its moves. A null record takes it off."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="recordings")
    number = models.PositiveSmallIntegerField(_("hand"))
    attempt = models.PositiveSmallIntegerField(_("voids before it"))
    record = models.JSONField(_("record"), null=True, blank=True)
    # The version of the hand that a person has ruled to stand in spite of this record.
    upholds = models.PositiveIntegerField(_("upholds version"), null=True, blank=True)

    class Meta:
        verbose_name = _("record")
        verbose_name_plural = _("records")
        constraints = [
            models.UniqueConstraint(
                fields=["sheet", "number", "version"], name="one_recording_version"
            ),
        ]

    def __str__(self) -> str:
        return _("Record of hand %(number)s, version %(version)s") % {
            "number": self.number,
            "version": self.version,
        }


class DealKind(models.TextChoices):
    BY_HAND = "by_hand", _("Dealt by hand")
    SHUFFLED = "shuffled", _("Shuffled by Daidee")
    REDEAL = "redeal", _("Thrown in for a redeal")
    MISDEAL = "misdeal", _("Voided as a misdeal")
    THROWN_IN = "thrown_in", _("Thrown in when the hand before was voided")


class Deal(Version):
    """What a dealer did with a hand: dealt it, perhaps noting the cards, or threw it in."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="deals")
    number = models.PositiveSmallIntegerField(_("hand"))
    attempt = models.PositiveSmallIntegerField(_("voids before it"))
    kind = models.CharField(_("kind"), max_length=10, choices=DealKind)
    cards = models.JSONField(_("cards"), null=True, blank=True)

    class Meta:
        verbose_name = _("deal")
        verbose_name_plural = _("deals")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number", "version"], name="one_deal_version"),
        ]

    def __str__(self) -> str:
        return _("Hand %(number)s: %(kind)s") % {
            "number": self.number,
            "kind": self.get_kind_display(),
        }

    @property
    def stands(self) -> bool:
        return self.kind in (DealKind.BY_HAND, DealKind.SHUFFLED)


class MoveLog(models.Model):
    """The moves of a hand as a recorder takes them: the draft of a `Recording`."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="move_logs")
    number = models.PositiveSmallIntegerField(_("hand"))
    attempt = models.PositiveSmallIntegerField(_("voids before it"))
    version = models.PositiveIntegerField(_("version"), default=0)
    moves = models.JSONField(_("moves"), default=list, blank=True)
    entered_by = models.CharField(_("entered by"), max_length=150)

    class Meta:
        verbose_name = _("move log")
        verbose_name_plural = _("move logs")
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number", "attempt"], name="one_move_log"),
        ]

    def __str__(self) -> str:
        return _("Moves of hand %(number)s") % {"number": self.number}

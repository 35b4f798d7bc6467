"""A score sheet, and the rows on it that are the same in every game."""

import uuid
from collections.abc import Sequence
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.append_only import AppendOnly
from scoring.validation import REASON_LENGTH

MOST_HANDS = 99


class Sheet(models.Model):
    """One sitting at a table."""

    # A phone may hold this id for hours. A counter could by then mean another sheet.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game_name = models.CharField(max_length=20, default=DEFAULT_GAME.name, editable=False)
    opened_at = models.DateTimeField(_("opened at"), default=timezone.now, editable=False)
    closed_early = models.CharField(_("closed early because"), max_length=REASON_LENGTH, blank=True)

    class Meta:
        verbose_name = _("score sheet")
        verbose_name_plural = _("score sheets")

    def __str__(self) -> str:
        return self.id.hex[:8]

    @property
    def game(self) -> AnyGame:
        return TABLE_GAMES[self.game_name]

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


class HandVersion(Version):
    """A version of a hand. A void repeats the result that it strikes out.

    Each game has a table of these, which adds the columns of its result and their constraints.
    """

    game: ClassVar[AnyGame]
    result_columns: ClassVar[tuple[str, ...]]

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="%(class)ss")
    number = models.PositiveSmallIntegerField(_("hand"))
    void = models.BooleanField(_("void"), default=False)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["sheet", "number", "version"], name="one_%(class)s_version"
            ),
            models.CheckConstraint(
                condition=Q(number__range=(1, MOST_HANDS)), name="%(class)s_number"
            ),
            models.CheckConstraint(
                condition=Q(version=1, void=False) | (Q(version__gt=1) & ~Q(reason="")),
                name="%(class)s_replaced_with_reason",
            ),
        ]

    def __str__(self) -> str:
        return _("Hand %(number)s, version %(version)s") % {
            "number": self.number,
            "version": self.version,
        }

    @staticmethod
    def result_from(values: Sequence[Any]) -> Any:
        """The game's result, from the values of the `result_columns`."""
        raise NotImplementedError

    @staticmethod
    def values_of(result: Any) -> Sequence[Any]:
        raise NotImplementedError

    @property
    def result(self) -> Any:
        return self.result_from([getattr(self, column) for column in self.result_columns])

    @result.setter
    def result(self, result: Any) -> None:
        for column, value in zip(self.result_columns, self.values_of(result), strict=True):
            setattr(self, column, value)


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
    TO_PHONES = "to_phones", _("Dealt to the phones")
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
    lots = models.JSONField(_("drawn by the dealer"), default=dict, blank=True)
    """What the game has the dealer draw for a hand, by the keys of its records."""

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
        return self.kind in (DealKind.BY_HAND, DealKind.SHUFFLED, DealKind.TO_PHONES)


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

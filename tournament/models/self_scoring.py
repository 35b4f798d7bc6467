"""What players say of hands: that they entered one, that it is right, or that it is not."""

import uuid
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.protocol import AnyGame
from scoring.models import Sheet, hands_of
from tournament.models.events import Event, Player
from tournament.models.stages import Table

WORDS_LENGTH = 200


class PlayerEntryQuerySet(models.QuerySet["PlayerEntry"]):
    def unconfirmed(self, game: AnyGame) -> Self:
        """Of the versions that stand. A correction or a void leaves nothing to confirm."""
        later = hands_of(game).filter(
            sheet=OuterRef("sheet"), number=OuterRef("number"), version__gt=OuterRef("version")
        )
        return self.filter(~Exists(later), confirmed_at=None)


class PlayerEntry(models.Model):
    """A version of a hand that a player entered. One that staff entered needs no confirming."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="player_entries")
    number = models.PositiveSmallIntegerField(_("hand"))
    version = models.PositiveIntegerField(_("version"))
    confirmed_at = models.DateTimeField(_("confirmed at"), null=True, blank=True)

    objects = PlayerEntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("hand entered by a player")
        verbose_name_plural = _("hands entered by players")
        constraints = [
            models.UniqueConstraint(
                fields=["sheet", "number", "version"], name="one_entry_of_a_version"
            ),
        ]

    def __str__(self) -> str:
        return _("Hand %(number)s, version %(version)s") % vars(self)


class HandQueryQuerySet(models.QuerySet["HandQuery"]):
    def open_in(self, event: Event) -> Self:
        asked = self.filter(player__event=event, closed_at=None)
        return asked.select_related("table__stage", "player")


class HandQuery(models.Model):
    """A player's doubt about a hand. It changes no score."""

    key = models.UUIDField(_("id"), default=uuid.uuid4, unique=True, editable=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="queries")
    table = models.ForeignKey(Table, models.PROTECT, related_name="queries")
    number = models.PositiveSmallIntegerField(_("hand"))
    words = models.CharField(_("what is wrong"), max_length=WORDS_LENGTH)
    asked_at = models.DateTimeField(_("asked at"), default=timezone.now, editable=False)
    answer = models.CharField(_("answer"), max_length=WORDS_LENGTH, blank=True)
    closed_at = models.DateTimeField(_("answered at"), null=True, blank=True)

    objects = HandQueryQuerySet.as_manager()

    class Meta:
        verbose_name = _("query")
        verbose_name_plural = _("queries")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "table", "number"],
                condition=models.Q(closed_at=None),
                name="one_open_query_of_a_hand",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table}: {self.words}"

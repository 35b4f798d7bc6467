from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from scoring.validation import REASON_LENGTH
from tournament.models.events import Event, Player, Team
from tournament.models.withdrawable import Withdrawable


class PenaltyQuerySet(models.QuerySet["Penalty"]):
    def given_in(self, event: Event) -> Self:
        given = self.filter(Q(team__event=event) | Q(player__event=event))
        return given.select_related("team", "player")


class Penalty(Withdrawable):
    """One incident of a spectator's hint. It takes 1 from the total of a team or an individual."""

    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="penalties")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="penalties"
    )
    reason = models.CharField(_("reason"), max_length=REASON_LENGTH)

    objects = PenaltyQuerySet.as_manager()

    class Meta:
        verbose_name = _("penalty")
        verbose_name_plural = _("penalties")
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(team__isnull=False, player__isnull=True)
                | Q(team__isnull=True, player__isnull=False),
                name="penalty_has_one_entrant",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entrant}: {self.reason}"

    @property
    def entrant(self) -> Team | Player:
        entrant = self.team or self.player
        assert entrant, "a constraint holds this"
        return entrant

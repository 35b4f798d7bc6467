"""What only rounds have: byes, players who sit one out, and the draw across the cut."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from scoring.models import Version
from tournament.models.events import Event, Player, Team
from tournament.models.stages import Stage


class Bye(models.Model):
    """A round that a player is scored for without a table. As on a seat, the team is kept."""

    stage = models.ForeignKey(Stage, models.PROTECT, related_name="byes")
    player = models.ForeignKey(Player, models.PROTECT, related_name="byes")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="byes")
    stands = models.BooleanField(_("stands"), default=True)
    """False once the round has been seated again without it."""

    class Meta:
        verbose_name = _("bye")
        verbose_name_plural = _("byes")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "player"], condition=Q(stands=True), name="one_bye_in_a_round"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stage}: {self.player}"


class Absence(models.Model):
    """A player has said that they will miss this round, so they are not proposed for it."""

    stage = models.ForeignKey(Stage, models.PROTECT, related_name="absences")
    player = models.ForeignKey(Player, models.CASCADE, related_name="absences")

    class Meta:
        verbose_name = _("round sat out")
        verbose_name_plural = _("rounds sat out")
        constraints = [
            models.UniqueConstraint(fields=["stage", "player"], name="one_absence_from_a_round"),
        ]

    def __str__(self) -> str:
        return f"{self.stage}: {self.player}"


class CutDraw(Version):
    """A version of the cards drawn for a tie across the cut, by player's id. Empty cancels."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="cut_draws")
    cards = models.JSONField(_("cards"), blank=True)

    class Meta:
        verbose_name = _("draw across the cut")
        verbose_name_plural = _("draws across the cut")
        ordering = ["version"]
        constraints = [
            models.UniqueConstraint(fields=["event", "version"], name="one_cut_draw_version"),
        ]

    def __str__(self) -> str:
        return _("Draw, version %(version)s") % {"version": self.version}

    @property
    def by_player(self) -> dict[int, str]:
        return {int(player): card for player, card in self.cards.items()}

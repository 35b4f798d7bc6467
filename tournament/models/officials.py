from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournament.models.assignments import Assignee
from tournament.models.events import Event
from tournament.models.stages import Table


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    REFEREE = "referee", _("Referee")
    DEALER = "dealer", _("Dealer")


class Official(Assignee):
    """A user's role in one event. A referee or a dealer acts at the tables assigned to them."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="officials")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="offices")
    role = models.CharField(_("role"), max_length=10, choices=Role)
    tables = models.ManyToManyField(
        Table, blank=True, related_name="officials", verbose_name=_("tables")
    )

    class Meta:
        verbose_name = _("official")
        verbose_name_plural = _("officials")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["event", "user", "role"], name="one_office_of_a_role"),
        ]

    def __str__(self) -> str:
        return _("%(user)s (%(role)s)") % {"user": self.user, "role": self.get_role_display()}

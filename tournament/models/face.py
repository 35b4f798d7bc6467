"""What makes an event's pages its own. Every part is optional, and none changes a result."""

from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

LINE_LENGTH = 100
NOTICE_LENGTH = 200
TEXT_LENGTH = 2000
MOST_MINUTES = 24 * 60
YEARS = range(2000, 2200)

PROSE = ("about", "house_rules", "how_to_enter")
ANNOUNCED = ("host", "starts_on", "ends_on", "place", *PROSE)


class Face(models.Model):
    """Columns of `Event`, so that a page which has the event needs no query for them."""

    host = models.CharField(_("host"), max_length=LINE_LENGTH, blank=True, default="")
    starts_on = models.DateField(_("first day"), null=True, blank=True)
    ends_on = models.DateField(_("last day"), null=True, blank=True)
    place = models.CharField(_("venue"), max_length=LINE_LENGTH, blank=True, default="")
    about = models.CharField(_("about the event"), max_length=TEXT_LENGTH, blank=True, default="")
    house_rules = models.CharField(_("house rules"), max_length=TEXT_LENGTH, blank=True, default="")
    how_to_enter = models.CharField(
        _("how to enter"), max_length=TEXT_LENGTH, blank=True, default=""
    )
    notice = models.CharField(
        _("notice to the hall"), max_length=NOTICE_LENGTH, blank=True, default=""
    )
    colours = models.JSONField(default=dict, editable=False)
    """`#rrggbb` by a team's id. Its publications hold that id, and so take the colour too."""
    crest_digest = models.CharField(max_length=16, default="", editable=False)
    """Empty without a crest. It is in the crest's address, so a browser can keep the picture."""

    class Meta:
        abstract = True

    @property
    def is_announced(self) -> bool:
        return any(getattr(self, each) for each in ("starts_on", "place", *PROSE, "sign_up_open"))


class Sitting(models.Model):
    """Columns of `Stage`: when and where it is played."""

    starts_at = models.DateTimeField(_("start"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(
        _("minutes"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_MINUTES)],
    )
    place = models.CharField(_("venue"), max_length=LINE_LENGTH, blank=True, default="")

    class Meta:
        abstract = True

    @property
    def is_scheduled(self) -> bool:
        return bool(self.starts_at or self.minutes or self.place)

    @property
    def ends_at(self) -> datetime | None:
        """The bell. It stops nothing: only the organiser closes a table early."""
        if self.starts_at and self.minutes:
            return self.starts_at + timedelta(minutes=self.minutes)
        return None


class Crest(models.Model):
    """In the database, so that every server and every backup has it."""

    event = models.OneToOneField("Event", models.PROTECT, related_name="crest")
    png = models.TextField(editable=False)
    """In Base64, since backups and event files are JSON."""

    def __str__(self) -> str:
        return str(self.event)

"""A series: which contests it adds up, and what its organisers said. Its table is derived."""

from functools import cached_property
from hashlib import sha256

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.append_only import AppendOnly
from tournament.models.events import NAME_LENGTH, Event
from tournament.models.names import TAG_LENGTH

MOST_CONTESTS = 60
MOST_POINTS = 1_000_000
TAGGED_NAME_LENGTH = NAME_LENGTH + TAG_LENGTH + len(" ()")


class Series(models.Model):
    slug = models.SlugField(_("slug"), max_length=100, unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    individuals = models.BooleanField(_("individuals"), default=False, editable=False)
    """It adds up players' totals, and not teams'."""
    best = models.PositiveSmallIntegerField(
        _("results that count"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MOST_CONTESTS)],
    )
    public = models.BooleanField(_("public"), default=False)
    short_names = models.BooleanField(_("shorten players' names entered by hand"), default=False)
    organisers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="series")

    revision = models.PositiveIntegerField(_("revision"), default=0, editable=False)
    revised_at = models.DateTimeField(_("last changed"), default=timezone.now, editable=False)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("series")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series:table", args=[self.slug])

    @property
    def usernames(self) -> list[str]:
        return sorted(self.organisers.values_list("username", flat=True))

    @cached_property
    def version(self) -> str:
        """Changes with the series and with each of its events, so that no event has to tell it."""
        events = self.contests.values_list("event__revision", "event__revised_at")
        state = repr([self.revision, self.revised_at, *events])
        return sha256(state.encode()).hexdigest()[:24]


class Contest(models.Model):
    """A column of the table: an event, or else a named contest whose points are typed in."""

    series = models.ForeignKey(
        Series, models.PROTECT, related_name="contests", verbose_name=_("series")
    )
    event = models.ForeignKey(
        Event, models.PROTECT, null=True, related_name="contests", verbose_name=_("event")
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("contest")
        verbose_name_plural = _("contests")
        constraints = [
            models.UniqueConstraint(fields=["series", "event"], name="one_contest_of_an_event"),
            models.CheckConstraint(
                condition=Q(event__isnull=False, name="") | Q(event__isnull=True) & ~Q(name=""),
                name="contest_event_or_name",
            ),
        ]

    def __str__(self) -> str:
        return self.event.name if self.event else self.name


class Award(models.Model):
    """One entrant's points in a contest that was entered by hand."""

    contest = models.ForeignKey(
        Contest, models.CASCADE, related_name="awards", verbose_name=_("contest")
    )
    name = models.CharField(_("name"), max_length=TAGGED_NAME_LENGTH)
    points = models.IntegerField(
        _("points"), validators=[MinValueValidator(-MOST_POINTS), MaxValueValidator(MOST_POINTS)]
    )

    class Meta:
        ordering = ["pk"]
        verbose_name = verbose_name_plural = _("points entered by hand")

    def __str__(self) -> str:
        return f"{self.name}: {self.points}"


class Merge(models.Model):
    """Whoever is called `name`, in any contest, is the entrant called `same_as`."""

    series = models.ForeignKey(
        Series, models.PROTECT, related_name="merges", verbose_name=_("series")
    )
    name = models.CharField(_("name"), max_length=TAGGED_NAME_LENGTH)
    same_as = models.CharField(_("is the same entrant as"), max_length=TAGGED_NAME_LENGTH)

    class Meta:
        ordering = ["pk"]
        verbose_name = verbose_name_plural = _("joined names")

    def __str__(self) -> str:
        return f"{self.name} = {self.same_as}"


class SeriesAction(models.TextChoices):
    CREATED = "created"
    CHANGED = "changed"
    EVENT_ADDED = "event_added"
    CONTEST_ADDED = "contest_added"
    CONTEST_CORRECTED = "contest_corrected"
    CONTEST_REMOVED = "contest_removed"
    MERGED = "merged"
    UNMERGED = "unmerged"
    NAMES_ERASED = "names_erased"
    EVENT_DELETED = "event_deleted"


class SeriesEntry(AppendOnly):
    """For a series, what an `AuditEntry` is for an event. Entrants are in `details["names"]`."""

    series = models.ForeignKey(
        Series, models.PROTECT, related_name="audit_entries", verbose_name=_("series")
    )
    event = models.ForeignKey(
        Event, models.PROTECT, null=True, related_name="series_entries", verbose_name=_("event")
    )
    """The one that came or went, so that an erasure finds a series which it has since left."""
    revision = models.PositiveIntegerField(_("revision"))
    action = models.CharField(_("action"), max_length=40)
    details = models.JSONField(_("details"))
    actor = models.CharField(_("who"), max_length=150)
    at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("history of a series")
        constraints = [
            models.UniqueConstraint(
                fields=["series", "revision"], name="one_series_entry_for_a_revision"
            ),
        ]

    def __str__(self) -> str:
        return self.action

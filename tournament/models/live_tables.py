"""What a table that plays on phones keeps beside its moves: a step, a clock, and who is ready."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import Case, F, Q, When
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Event
from tournament.models.prepared import PreparedQuery
from tournament.models.stages import TABLE_NAME, Table

DOWNTIME = timedelta(seconds=3)
"""A running clock that no server has looked at for this long has been without one."""


class LiveTableQuerySet(models.QuerySet["LiveTable"]):
    def running(self) -> "LiveTableQuerySet":
        """Those whose clock had time left when a server last looked."""
        return self.filter(paused_at=None, deadline__gt=F("watched_at"))

    def stir(self, event: Event, *, idle_too: bool) -> None:
        """Wake their phones, and have a server see whether the change has touched their play."""
        now = event.revised_at
        due = now if idle_too else Case(When(deadline__isnull=False, then=now), default="due_at")
        self.update(step=F("step") + 1, due_at=due, changed_in=event.revision, changed_at=now)


class LiveTable(models.Model):
    table = models.OneToOneField(Table, models.PROTECT, related_name="live")
    step = models.PositiveIntegerField(_("step"), default=0)
    """Rises with every change to what the table's phones show. It outlasts a reseating."""
    # The event's revision at the last change that concerned this table.
    changed_in = models.PositiveIntegerField(default=0, editable=False)
    changed_at = models.DateTimeField(default=timezone.now, editable=False)
    ready = models.JSONField(_("ready"), default=list, blank=True)
    """The ids of the players who are waiting for hand `ready_for`."""
    ready_for = models.PositiveSmallIntegerField(_("hand"), default=0)
    computer_plays = models.BooleanField(_("the computer plays for stand-ins"), default=False)

    # The clock of the move that is awaited. All null while no hand is in play.
    began_at = models.DateTimeField(null=True, editable=False)
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    watched_at = models.DateTimeField(null=True, editable=False)
    paused_at = models.DateTimeField(_("paused at"), null=True, blank=True)
    due_at = models.DateTimeField(null=True, editable=False, db_index=True)
    """When a server is next to see whether Daidee has a move to make."""

    objects = LiveTableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table on phones")
        verbose_name_plural = _("tables on phones")
        constraints = [
            models.CheckConstraint(
                condition=Q(deadline__isnull=False) | Q(paused_at=None), name="pause_of_a_clock"
            ),
        ]

    def __str__(self) -> str:
        return str(self.table)

    @property
    def last_change(self) -> tuple[int, datetime]:
        """With its time, since a database restored from a copy counts the same revisions again."""
        return self.changed_in, self.changed_at

    def store(self, *, wake: bool) -> None:
        """Without undoing a `stir` that has come since the row was read."""
        clock = ("began_at", "deadline", "watched_at", "paused_at", "due_at")
        own = {key: getattr(self, key) for key in ("ready", "ready_for", "computer_plays", *clock)}
        LiveTable.objects.filter(pk=self.pk).update(step=F("step") + int(wake), **own)

    def start_clock(self, now: datetime, seconds: float) -> None:
        self.began_at = self.watched_at = now
        self.deadline, self.paused_at = now + timedelta(seconds=seconds), None

    def clear_clock(self) -> None:
        self.began_at = self.deadline = self.watched_at = self.paused_at = None

    def resume(self, now: datetime) -> None:
        if self.paused_at:
            self._extend(now - self.paused_at)
            self.watched_at, self.paused_at = now, None

    def allow_for_downtime(self, now: datetime) -> bool:
        """Whether there was any."""
        if self.paused_at or not (self.deadline and self.watched_at):
            return False
        was_down = self.watched_at < self.deadline and now - self.watched_at > DOWNTIME
        if was_down:
            self._extend(now - self.watched_at)
        self.watched_at = now
        return was_down

    def seconds_taken(self, now: datetime) -> float:
        return max(0, ((self.paused_at or now) - (self.began_at or now)).total_seconds())

    def seconds_left(self, now: datetime) -> float | None:
        """Below 0 once time has run out."""
        return (self.deadline - (self.paused_at or now)).total_seconds() if self.deadline else None

    def _extend(self, by: timedelta) -> None:
        if self.began_at and self.deadline:
            self.began_at += by
            self.deadline += by


def live_table_at(slug: str, name: str) -> LiveTable | None:
    parts = TABLE_NAME.fullmatch(name)
    return _placed(slug, parts[1], int(parts[2])) if parts else None


@PreparedQuery
def _placed(slug: str, prefix: str, number: int) -> LiveTableQuerySet:
    of_stage = LiveTable.objects.filter(table__stage__event__slug=slug, table__stage__prefix=prefix)
    return of_stage.filter(table__number=number)


@PreparedQuery
def live_table_of(table_id: int) -> LiveTableQuerySet:
    return LiveTable.objects.filter(table=table_id)

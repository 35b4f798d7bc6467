import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import Event


class JobKind(models.TextChoices):
    JUDGE_RECORDS = "judge_records", _("Judge records")
    RESULTS_PACK = "results_pack", _("Results pack")
    BACKUP = "backup", _("Backup")
    ERASURE = "erasure", _("Erasure")


class JobState(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")


class Job(models.Model):
    """A piece of background work. It is a row, so it outlives a restart or a broker's outage."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # The order in which they were asked for. The clock cannot say, because it can be set back.
    number = models.PositiveBigIntegerField(default=0, editable=False, db_index=True)
    kind = models.CharField(_("kind"), max_length=20, choices=JobKind)
    # Null for the work that Daidee sets itself.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="jobs"
    )
    event = models.ForeignKey(Event, models.PROTECT, null=True, blank=True, related_name="jobs")
    title = models.CharField(_("title"), max_length=255)
    language = models.CharField(_("language"), max_length=10)
    upload = models.FileField(_("upload"), blank=True, editable=False)
    report = models.FileField(_("report"), blank=True, editable=False)
    summary = models.JSONField(_("summary"), default=dict, editable=False)

    state = models.CharField(_("state"), max_length=10, choices=JobState, default=JobState.WAITING)
    # Why it failed, if that was a `config.storage.Trouble`.
    trouble = models.CharField(max_length=20, blank=True, editable=False)
    percent = models.PositiveSmallIntegerField(_("per cent done"), default=0)
    # Counts the times it was started. Only the latest run may write to the row.
    run = models.PositiveIntegerField(_("runs"), default=0)
    heard_at = models.DateTimeField(_("last heard"), default=timezone.now)
    created_at = models.DateTimeField(_("created at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("job")
        verbose_name_plural = _("jobs")
        ordering = ["number", "created_at"]
        indexes = [models.Index(fields=["state"], name="jobs_by_state")]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.number = Job.objects.aggregate(last=models.Max("number", default=0))["last"] + 1
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        page = "organiser:erasure" if self.kind == JobKind.ERASURE else "judge:job"
        return reverse(page, args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.state in (JobState.DONE, JobState.FAILED)

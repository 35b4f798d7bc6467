"""A table that belongs to no event. It holds no name, and is soon deleted."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone

CODE_LENGTH = 6
MOST_IDLE = timedelta(minutes=20)
MOST_OLD = timedelta(hours=4)


class PracticeTableQuerySet(models.QuerySet["PracticeTable"]):
    def current(self) -> "PracticeTableQuerySet":
        return self.exclude(_is_old())

    def seating(self, digest: str) -> "PracticeTableQuerySet":
        """SQLite has no `contains` for JSON, so this searches its text."""
        return self.current().filter(sitters__icontains=digest).order_by("-opened_at")

    def forget_old(self) -> None:
        old = self.filter(_is_old())
        # Even a delete that finds nothing takes SQLite's write lock.
        if old.exists():
            old.delete()


def _is_old() -> Q:
    now = timezone.now()
    return Q(changed_at__lt=now - MOST_IDLE) | Q(opened_at__lt=now - MOST_OLD)


class PracticeTable(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, primary_key=True)
    place = models.PositiveSmallIntegerField(unique=True)
    """Below `PRACTICE_TABLES`, so that two processes together cannot open one too many."""
    host = models.CharField(max_length=64, unique=True, null=True, blank=True)
    """The digest of its opener's token, until they open another."""
    network = models.CharField(max_length=64)
    """A keyed digest of its opener's address."""
    game_name = models.CharField(max_length=20)
    rules = models.JSONField()
    opened_at = models.DateTimeField(default=timezone.now)

    step = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)
    sitters = models.JSONField()
    totals = models.JSONField()
    # The latest hand alone. Its number is 0 until the first is dealt.
    hand = models.PositiveIntegerField(default=0)
    deal = models.JSONField(null=True)
    moves = models.JSONField(default=list)

    objects = PracticeTableQuerySet.as_manager()

    def __str__(self) -> str:
        return self.code

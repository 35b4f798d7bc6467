from datetime import timedelta

from django.db import models
from django.utils import timezone

KEPT_FOR = timedelta(hours=12)


class Receipt(models.Model):
    """The answer to the latest sending of a form, kept for when that is sent again."""

    form_id = models.UUIDField(primary_key=True)
    # Keyed with the secret key, so that a password in the form cannot be guessed from it.
    digest = models.CharField(max_length=64)
    location = models.TextField()
    messages = models.JSONField(default=list)
    # Only of a form that signed somebody in.
    session_key = models.CharField(max_length=40, blank=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return str(self.form_id)


def forget_old_receipts() -> None:
    old = Receipt.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR)
    # Even a delete that finds nothing takes SQLite's write lock.
    if old.exists():
        old.delete()

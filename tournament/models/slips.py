"""Referees without accounts: the slips that sign their phones in, and their calls for help."""

import secrets
import unicodedata
import uuid
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.assignments import Assignee
from tournament.models.events import Event
from tournament.models.stages import Table

# Crockford's base 32, which has no I, L, O or U to misread. Ten of them are 50 bits.
CODE_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code as it is stored, from however a thumb has typed it."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(str.maketrans("OIL", "011"))
    return "".join(letter for letter in plain if letter.isascii() and letter.isalnum())


class SlipQuerySet(models.QuerySet["Slip"]):
    def usable(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now())


class Slip(Assignee):
    event = models.ForeignKey(Event, models.PROTECT, related_name="slips")
    label = models.CharField(_("label"), max_length=40)
    # Kept as it is, unlike a token: the organiser has to be able to print it again.
    code = models.CharField(
        _("code"), max_length=CODE_LENGTH, unique=True, default=new_code, editable=False
    )
    tables = models.ManyToManyField(
        Table, blank=True, related_name="slips", verbose_name=_("tables")
    )
    expires_at = models.DateTimeField(_("expires at"))
    revoked_at = models.DateTimeField(_("revoked at"), null=True, blank=True)
    printed_for = models.CharField(_("printed for the address"), max_length=300, blank=True)

    objects = SlipQuerySet.as_manager()

    class Meta:
        verbose_name = _("slip")
        verbose_name_plural = _("slips")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def is_usable(self) -> bool:
        return self.revoked_at is None and self.expires_at > timezone.now()

    @property
    def printed_code(self) -> str:
        half = CODE_LENGTH // 2
        return f"{self.code[:half]}-{self.code[half:]}"


class PhoneState(models.TextChoices):
    WAITING = "waiting", _("Waiting for approval")
    APPROVED = "approved", _("Signed in")
    REFUSED = "refused", _("Shut out")


class PhoneQuerySet(models.QuerySet["Phone"]):
    def waiting_in(self, event: Event) -> Self:
        waiting = self.filter(slip__in=event.slips.usable(), state=PhoneState.WAITING)
        return waiting.select_related("slip")


class Phone(models.Model):
    """A browser that has used a slip. Its session holds this row's id."""

    slip = models.ForeignKey(Slip, models.PROTECT, related_name="phones")
    name = models.CharField(_("name"), max_length=60)
    state = models.CharField(_("state"), max_length=10, choices=PhoneState)
    joined_at = models.DateTimeField(_("joined at"), default=timezone.now, editable=False)

    objects = PhoneQuerySet.as_manager()

    class Meta:
        verbose_name = _("phone")
        verbose_name_plural = _("phones")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.name} ({self.slip.label})"

    @property
    def is_admitted(self) -> bool:
        return self.state == PhoneState.APPROVED and self.slip.is_usable


class CallQuerySet(models.QuerySet["Call"]):
    def open_in(self, event: Event) -> Self:
        return self.filter(table__stage__event=event, answered_at=None).select_related(
            "table__stage"
        )


class Call(models.Model):
    """A table asking for the organiser."""

    key = models.UUIDField(_("id"), default=uuid.uuid4, unique=True, editable=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="calls")
    called_by = models.CharField(_("called by"), max_length=150)
    called_at = models.DateTimeField(_("called at"), default=timezone.now, editable=False)
    answered_at = models.DateTimeField(_("answered at"), null=True, blank=True)

    objects = CallQuerySet.as_manager()

    class Meta:
        verbose_name = _("call")
        verbose_name_plural = _("calls")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.table}: {self.called_by}"

"""A hand that is played on phones: its cards, and each move."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.append_only import AppendOnly
from scoring.models.sheets import Deal

CALL = 0
"""The number of the move in which a banker calls a card, before the first play."""


class PhoneDeal(AppendOnly):
    """The cards are here and not on the `Deal`, so that no dealing desk can show them."""

    deal = models.OneToOneField(Deal, models.PROTECT, related_name="on_phones")
    cards = models.JSONField(_("cards"), editable=False)
    # As they were at the deal, so that no later change can make a stored move illegal.
    leader = models.PositiveSmallIntegerField(_("leader"), null=True, blank=True)
    rules = models.JSONField(_("rules"))

    class Meta:
        verbose_name = _("deal to the phones")
        verbose_name_plural = _("deals to the phones")

    def __str__(self) -> str:
        return str(self.deal)


class PhoneMove(AppendOnly):
    phone_deal = models.ForeignKey(PhoneDeal, models.PROTECT, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField(_("move"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    cards = models.JSONField(_("cards"), null=True, blank=True)
    """Empty for a pass, and null for a time-out."""
    seconds = models.FloatField(_("seconds"), null=True, blank=True)
    """Null unless the seat's own player made it."""
    made_at = models.DateTimeField(_("entered at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("move on a phone")
        verbose_name_plural = _("moves on phones")
        constraints = [
            models.UniqueConstraint(fields=["phone_deal", "number"], name="one_move_of_a_number"),
        ]

    def __str__(self) -> str:
        return _("Move %(number)s") % {"number": self.number}

"""Entries sent on an event's sign-up form. None is on the roster until an organiser approves it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.events import NAME_LENGTH, Event, Player, Team
from tournament.models.names import TAG_LENGTH, with_tag


class SignUpState(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"


class SignUp(models.Model):
    """Its id is its turn. Who is on the waiting list is derived, in `standings.sign_ups`."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="sign_ups")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    tag = models.CharField(_("tag"), max_length=TAG_LENGTH, blank=True, default="")
    # Not protected: a stranger's entry must not keep an organiser from removing a team.
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=SignUpState, default=SignUpState.PENDING)
    player = models.OneToOneField(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    link_digest = models.CharField(max_length=64, unique=True, editable=False)
    """It becomes the player's, and stays here too, to know a form that is sent again."""
    network = models.CharField(max_length=16, blank=True, editable=False)
    browser = models.CharField(max_length=16, blank=True, editable=False)
    """Keyed hashes of where it came from, by which a flood is limited and found."""
    sent_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["event", "state", "network"], name="sign_ups_by_state")]

    def __str__(self) -> str:
        return with_tag(self.name, self.tag)

    @property
    def is_approved(self) -> bool:
        return self.state == SignUpState.APPROVED

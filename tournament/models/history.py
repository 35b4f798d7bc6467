"""What can be shown afterwards: the audit log, and the standings as they were published."""

import json
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.append_only import AppendOnly
from scoring.validation import REASON_LENGTH
from tournament.models.events import Event


class Action(models.TextChoices):
    EVENT_CREATED = "event_created", _("Event created")
    EVENT_CHANGED = "event_changed", _("Event changed")
    PRIVACY_CHANGED = "privacy_changed", _("Privacy changed")
    ANNOUNCED = "announced", _("Announcement changed")
    SCHEDULE_CHANGED = "schedule_changed", _("Schedule changed")
    NOTICE_PUT_UP = "notice_put_up", _("Notice put up")
    NOTICE_TAKEN_DOWN = "notice_taken_down", _("Notice taken down")
    CREST_CHANGED = "crest_changed", _("Crest changed")
    COLOURS_CHANGED = "colours_changed", _("Colours changed")
    RULES_CHANGED = "rules_changed", _("Rules changed")
    FORMAT_CHANGED = "format_changed", _("Format changed")
    ROUNDS_CHANGED = "rounds_changed", _("Rounds changed")
    TEAM_ADDED = "team_added", _("Team added")
    TEAM_RENAMED = "team_renamed", _("Team renamed")
    TEAM_REMOVED = "team_removed", _("Team removed")
    PLAYERS_ADDED = "players_added", _("Players added")
    PLAYER_CHANGED = "player_changed", _("Player changed")
    PLAYER_REMOVED = "player_removed", _("Player removed")
    PLAYER_WITHDRAWN = "player_withdrawn", _("Player withdrawn")
    PLAYER_RETURNED = "player_returned", _("Player came back")
    SITTING_OUT = "sitting_out", _("Round sat out")
    SITTING_IN = "sitting_in", _("Round no longer sat out")
    CHECKED_IN = "checked_in", _("Players checked in")
    CHECKED_OUT = "checked_out", _("Check-in undone")
    SIGN_UP_CHANGED = "sign_up_changed", _("Sign-up changed")
    LINKS_ISSUED = "links_issued", _("Players' links made")
    LINKS_REVOKED = "links_revoked", _("Players' links revoked")
    SELF_SERVICE_CHANGED = "self_service_changed", _("What players may do changed")
    OFFICIAL_APPOINTED = "official_appointed", _("Official appointed")
    TABLES_ASSIGNED = "tables_assigned", _("Tables assigned")
    OFFICIAL_DISMISSED = "official_dismissed", _("Official removed")
    PASSWORD_RESET = "password_reset", _("Password reset")
    SLIP_ISSUED = "slip_issued", _("Slip issued")
    SLIP_CHANGED = "slip_changed", _("Slip changed")
    SLIP_REVOKED = "slip_revoked", _("Slip revoked")
    SLIPS_PRINTED = "slips_printed", _("Slips printed")
    PHONE_JOINED = "phone_joined", _("Phone signed in")
    PHONE_WAITING = "phone_waiting", _("Phone waiting")
    PHONE_RENAMED = "phone_renamed", _("Name on a phone changed")
    PHONE_APPROVED = "phone_approved", _("Phone approved")
    PHONE_REFUSED = "phone_refused", _("Phone turned away")
    ORGANISER_CALLED = "organiser_called", _("Organiser called")
    CALL_ANSWERED = "call_answered", _("Call answered")
    DEALT = "dealt", _("Hand dealt")
    SHUFFLED = "shuffled", _("Deal shuffled")
    DEALT_TO_PHONES = "dealt_to_phones", _("Hand dealt to the phones")
    CHOSEN_FOR_PHONES = "chosen_for_phones", _("Chosen cards dealt to the phones")
    REDEAL_ALLOWED = "redeal_allowed", _("Redeal allowed")
    REDEAL_TOO_STRONG = "redeal_too_strong", _("Redeal refused on the cards")
    REDEAL_TOO_LATE = "redeal_too_late", _("Redeal refused as too late")
    MISDEAL_VOIDED = "misdeal_voided", _("Misdeal voided")
    STAGE_SEATED = "stage_seated", _("Stage seated")
    STAGE_RESEATED = "stage_reseated", _("Stage reseated")
    STAGE_UNSEATED = "stage_unseated", _("Seating cleared")
    SEATING_KEPT = "seating_kept", _("Seating kept")
    HANDS_IMPORTED = "hands_imported", _("Hands imported")
    HAND_RECORDED = "hand_recorded", _("Hand entered")
    HAND_CORRECTED = "hand_corrected", _("Hand corrected")
    HAND_VOIDED = "hand_voided", _("Hand voided")
    HAND_CONFIRMED = "hand_confirmed", _("Hand confirmed")
    HAND_QUERIED = "hand_queried", _("Hand queried")
    QUERY_CLOSED = "query_closed", _("Query closed")
    RECORD_ATTACHED = "record_attached", _("Record attached")
    RECORD_WITHDRAWN = "record_withdrawn", _("Record taken off")
    RESULT_UPHELD = "result_upheld", _("Result upheld")
    DRAW_RECORDED = "draw_recorded", _("Draw entered")
    CUT_DRAWN = "cut_drawn", _("Draw across the cut entered")
    TABLE_CLOSED = "table_closed", _("Table closed early")
    TABLE_REOPENED = "table_reopened", _("Table reopened")
    SUBSTITUTE_SEATED = "substitute_seated", _("Substitute seated")
    SUBSTITUTE_WITHDRAWN = "substitute_withdrawn", _("Substitution withdrawn")
    PENALTY_GIVEN = "penalty_given", _("Penalty given")
    PENALTY_WITHDRAWN = "penalty_withdrawn", _("Penalty withdrawn")
    PUBLISHED = "published", _("Standings published")
    NAME_ERASED = "name_erased", _("A player's name erased")
    NAMES_ERASED = "names_erased", _("Names erased")


class SearchableJSON(json.JSONEncoder):
    """SQLite searches the stored text, where an escaped Chinese name would never be found."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"ensure_ascii": False})


class AuditEntry(AppendOnly):
    """One change, numbered by the revision that it made. `standings.history` words it."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="audit_entries")
    revision = models.PositiveIntegerField(_("revision"))
    # Not `choices`: a new kind of change should not need a migration.
    action = models.CharField(_("action"), max_length=40)
    details = models.JSONField(_("details"), encoder=SearchableJSON)
    actor = models.CharField(_("who"), max_length=150)
    at = models.DateTimeField(_("when"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")
        constraints = [
            models.UniqueConstraint(fields=["event", "revision"], name="one_entry_for_a_revision"),
        ]

    def __str__(self) -> str:
        return str(Action(self.action).label)


class Publication(AppendOnly):
    """The `Standings` as they were announced, with players by id."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="publications")
    number = models.PositiveIntegerField(_("number"))
    snapshot = models.JSONField(_("snapshot"), editable=False)
    note = models.CharField(_("note"), max_length=REASON_LENGTH, blank=True)
    note_is_public = models.BooleanField(_("the note was written for the public"), default=False)
    published_by = models.CharField(_("published by"), max_length=150)
    published_at = models.DateTimeField(_("published at"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("publication")
        verbose_name_plural = _("publications")
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_publication_of_a_number"),
        ]

    def __str__(self) -> str:
        return _("Publication %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("hall:publication", args=[self.event.slug, self.number])

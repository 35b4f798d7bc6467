"""Sign-up: the form's settings, its entries, and an entrant's own."""

from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import APIException
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.refusals import InvalidError
from tournament.changes.sign_ups import DECISIONS, change_sign_up
from tournament.changes.signing_up import (
    MOST_ENTRIES,
    entry_with,
    sign_up,
    was_sent,
    withdraw_entry,
)
from tournament.models import Event, SignUp, SignUpState
from tournament.models.events import NAME_LENGTH, team_key
from tournament.rules import MOST_PLAYERS
from tournament.standings.sign_ups import read_ended, read_queue, waiting_place
from tournament.web.api.base import DaideeView, EventView
from tournament.web.api.fields import Boolean, Integer, StrictSerializer
from tournament.web.api.people import Tag
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.signing_in.links import link_path
from tournament.web.pages.signing_up import privacy_notice, sender_of


class SignUpSettingsSerializer(StrictSerializer):
    open = Boolean(source="sign_up_open")
    cap = Integer(source="sign_up_cap", allow_null=True, min_value=1, max_value=MOST_PLAYERS)


class SignUpFormSerializer(SignUpSettingsSerializer):
    teams = serializers.ListField(child=serializers.CharField())
    notice = serializers.ListField(
        child=serializers.CharField(), help_text="What is kept and who sees it. Show it."
    )


class SecretId(serializers.UUIDField):
    """Not a number, which DRF would take, and anybody could guess."""

    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid", value=data)
        return super().to_internal_value(data)


class NewEntrySerializer(StrictSerializer):
    id = SecretId(source="key", help_text="Yours, random and secret. A retry gets the same link.")
    name = serializers.CharField(max_length=NAME_LENGTH)
    tag = Tag()
    team = serializers.CharField(required=False, allow_null=True, help_text="In an event of teams.")


class OwnEntrySerializer(StrictSerializer):
    state = serializers.ChoiceField(SignUpState.choices)
    waiting_place = Integer(allow_null=True, help_text="Null unless it is on the waiting list.")


class EntryLinkSerializer(StrictSerializer):
    url = serializers.CharField(help_text="The entrant's private link.")
    token = serializers.CharField(help_text="Once they are approved, it is their `Bearer`.")


class QueuedEntrySerializer(StrictSerializer):
    id = Integer(source="entry.pk")
    name = serializers.CharField(source="entry.name")
    tag = serializers.CharField(source="entry.tag")
    team = serializers.CharField(source="entry.team", allow_null=True)
    state = serializers.ChoiceField(SignUpState.choices, source="entry.state")
    sent_at = serializers.DateTimeField(source="entry.sent_at")
    waiting_place = Integer(allow_null=True)
    repeats_an_entry = Boolean(help_text="An earlier entry, or a refused one, has this name.")
    is_on_roster = Boolean(help_text="Somebody on the roster has this name.")


class EntriesDecisionSerializer(StrictSerializer):
    decision = serializers.ChoiceField(list(DECISIONS), write_only=True)
    entries = serializers.ListField(
        child=Integer(min_value=1, max_value=2**63 - 1), max_length=MOST_ENTRIES, write_only=True
    )
    count = Integer(read_only=True, help_text="How many it acted on. The rest were passed over.")


@method_decorator(never_cache, name="dispatch")
class SignUpView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(responses=SignUpFormSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """What a form needs. While sign-up is open, anybody may ask, of a private event too."""
        event = get_object_or_404(Event, slug=slug)
        if not event.sign_up_open:
            visible_event(slug, self.actor)
        form = {"teams": event.teams.all(), "notice": privacy_notice(event)}
        return Response(SignUpFormSerializer(vars(event) | form).data)

    @extend_schema(request=NewEntrySerializer, responses={201: EntryLinkSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Send an entry. A flood gets 429."""
        event = get_object_or_404(Event, slug=slug)
        if not (event.sign_up_open or self._is_repeat(event)):
            visible_event(slug, self.actor)
        token = sign_up(event=event, sender=sender_of(request), **self._entry(event))
        link = {"url": request.build_absolute_uri(link_path(event, token)), "token": token}
        return Response(EntryLinkSerializer(link).data, status.HTTP_201_CREATED)

    def _entry(self, event: Event) -> dict[str, Any]:
        entry = {"tag": "", "team": None} | self.read(NewEntrySerializer)
        if name := entry["team"]:
            teams = {team_key(team.name): team for team in event.teams.all()}
            if team_key(name) not in teams:
                raise InvalidError(_("This event has no such team."), field="team")
            return entry | {"team": teams[team_key(name)]}
        return entry

    def _is_repeat(self, event: Event) -> bool:
        """It never refuses, since that would tell a stranger that a private event exists."""
        try:
            return was_sent(event, **self._entry(event))
        except (APIException, InvalidError):
            return False


@method_decorator(never_cache, name="dispatch")
class OwnEntryView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(responses=OwnEntrySerializer)
    def get(self, request: Request, slug: str, token: str) -> Response:
        """How the entry with this link stands."""
        entry = _entry_or_404(token, slug)
        own = {"state": entry.state, "waiting_place": waiting_place(entry)}
        return Response(OwnEntrySerializer(own).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, token: str) -> Response:
        """Withdraw it, unless it has been approved."""
        withdraw_entry(entry=_entry_or_404(token, slug))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _entry_or_404(token: str, slug: str) -> SignUp:
    if entry := entry_with(token, slug):
        return entry
    raise Http404


class SignUpSettingsView(EventView):
    @extend_schema(request=SignUpSettingsSerializer, responses=SignUpSettingsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Open or close sign-up, and set its cap."""
        sent = self.read(SignUpSettingsSerializer)
        event = change_sign_up(
            event=self.event, is_open=sent["sign_up_open"], cap=sent["sign_up_cap"], by=self.actor
        )
        return Response(SignUpSettingsSerializer(event).data)


class SignUpEntriesView(EventView):
    @extend_schema(responses=QueuedEntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pending entries in their turn, and then the refused and the withdrawn."""
        rows = [*read_queue(self.event), *read_ended(self.event)]
        return Response(QueuedEntrySerializer(rows, many=True).data)

    @extend_schema(request=EntriesDecisionSerializer, responses=EntriesDecisionSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Approve, refuse, restore or delete these entries."""
        sent = self.read(EntriesDecisionSerializer)
        decide = DECISIONS[sent["decision"]]
        count = decide(event=self.event, entries=sent["entries"], by=self.actor)
        return Response(EntriesDecisionSerializer({"count": count}).data)


urlpatterns = [
    path("sign-up/", SignUpView.as_view(), name="sign_up"),
    path("sign-up/settings/", SignUpSettingsView.as_view(), name="sign_up_settings"),
    path("sign-up/entries/", SignUpEntriesView.as_view(), name="sign_ups"),
    # The log hides whatever follows `/link/`.
    path("sign-up/link/<slug:token>/", OwnEntryView.as_view(), name="own_entry"),
]

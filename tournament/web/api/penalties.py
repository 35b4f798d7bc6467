"""Spectator penalties."""

from functools import partial
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.penalties import penalise, withdraw_penalty
from tournament.models import Penalty
from tournament.standings.lookups import TeamsByName, players_with_ids
from tournament.web.api.base import EventView
from tournament.web.api.fields import Integer, Reason, ReasonSerializer, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview


class PenaltySerializer(StrictSerializer):
    id = serializers.UUIDField(
        source="key", required=False, help_text="Yours. It makes a retry safe."
    )
    team = serializers.CharField(allow_null=True, default=None)
    player = Integer(
        source="player_id",
        allow_null=True,
        default=None,
        help_text="In an event of individuals, a player's id in place of the team.",
    )
    reason = Reason()
    entered_by = serializers.CharField(read_only=True)
    entered_at = serializers.DateTimeField(read_only=True)
    withdrawn_at = serializers.DateTimeField(read_only=True, allow_null=True)
    withdrawn_because = serializers.CharField(read_only=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.context.get("individuals"):
            if attrs["team"] is not None or attrs["player_id"] is None:
                message = _("A penalty names a player on the roster, and not a stand-in.")
                raise serializers.ValidationError({"player": [message]})
        elif attrs["team"] is None or attrs["player_id"] is not None:
            message = _("In an event of teams, a penalty names a team.")
            raise serializers.ValidationError({"team": [message]})
        return attrs


class PenaltiesView(EventView):
    to_read = to_write = Power.REFEREE

    @extend_schema(responses=PenaltySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every penalty, withdrawn ones too."""
        penalties = Penalty.objects.given_in(self.event)
        return Response(PenaltySerializer(penalties, many=True).data)

    @extend_schema(request=PenaltySerializer, responses={201: PenaltySerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Take 1 point from the total of a team or an individual."""
        body = self.read(PenaltySerializer)
        team, player = TeamsByName(self.event).or_none(body.pop("team")), body.pop("player_id")
        entrant = team or players_with_ids(self.event, [player], field="player")[0]
        penalty = penalise(entrant=entrant, by=self.actor, **body)
        return Response(PenaltySerializer(penalty).data, status.HTTP_201_CREATED)


class WithdrawPenaltyView(EventView):
    can_preview = True

    @extend_schema(
        request=ReasonSerializer, parameters=[PREVIEW], responses=or_preview(PenaltySerializer)
    )
    def post(self, request: Request, slug: str, id: UUID) -> Response:
        """Give the point back. The penalty stays on record."""
        penalty = Penalty.objects.given_in(self.event).get(key=id)
        body = self.read(ReasonSerializer)
        change = partial(withdraw_penalty, penalty=penalty, by=self.actor, **body)
        return self.preview_of(change) or Response(PenaltySerializer(change()).data)

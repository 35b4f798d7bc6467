"""Spectator penalties."""

from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.models import Penalty
from tournament.standings.lookups import TeamsByName
from tournament.web.api.base import EventView
from tournament.web.api.fields import Reason, ReasonSerializer, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview


class PenaltySerializer(StrictSerializer):
    id = serializers.UUIDField(
        source="key", required=False, help_text="Yours. It makes a retry safe."
    )
    team = serializers.CharField()
    reason = Reason()
    entered_by = serializers.CharField(read_only=True)
    entered_at = serializers.DateTimeField(read_only=True)
    withdrawn_at = serializers.DateTimeField(read_only=True, allow_null=True)
    withdrawn_because = serializers.CharField(read_only=True)


class PenaltiesView(EventView):
    to_read = to_write = Power.REFEREE

    @extend_schema(responses=PenaltySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every penalty, withdrawn ones too."""
        penalties = Penalty.objects.filter(team__event=self.event).select_related("team")
        return Response(PenaltySerializer(penalties, many=True).data)

    @extend_schema(request=PenaltySerializer, responses={201: PenaltySerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Take 1 point from a team's total."""
        body = self.read(PenaltySerializer)
        team = TeamsByName(self.event)[body.pop("team")]
        penalty = penalise_team(team=team, by=self.actor, **body)
        return Response(PenaltySerializer(penalty).data, status.HTTP_201_CREATED)


class WithdrawPenaltyView(EventView):
    can_preview = True

    @extend_schema(
        request=ReasonSerializer, parameters=[PREVIEW], responses=or_preview(PenaltySerializer)
    )
    def post(self, request: Request, slug: str, id: UUID) -> Response:
        """Give the point back. The penalty stays on record."""
        penalty = Penalty.objects.get(key=id, team__event=self.event)
        body = self.read(ReasonSerializer)
        change = partial(withdraw_penalty, penalty=penalty, by=self.actor, **body)
        return self.preview_of(change) or Response(PenaltySerializer(change()).data)

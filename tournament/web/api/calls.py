"""A table calling the organiser over."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.calls import answer_call, call_organiser
from tournament.models import Call
from tournament.web.api.base import EventView
from tournament.web.api.fields import StrictSerializer


class CallSerializer(StrictSerializer):
    id = serializers.UUIDField(
        source="key", required=False, help_text="Yours. It makes a retry safe."
    )
    table = serializers.CharField(read_only=True)
    called_by = serializers.CharField(read_only=True)
    called_at = serializers.DateTimeField(read_only=True)


class CallOrganiserView(EventView):
    to_write = to_read = Power.SCORE

    @extend_schema(request=CallSerializer, responses={201: CallSerializer})
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Call the organiser to this table."""
        call = call_organiser(table=self.table, by=self.actor, **self.read(CallSerializer))
        return Response(CallSerializer(call).data, status.HTTP_201_CREATED)


class CallsView(EventView):
    @extend_schema(responses=CallSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The calls that nobody has answered."""
        return Response(CallSerializer(Call.objects.open_in(self.event), many=True).data)


class AnswerCallView(EventView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, id: UUID) -> Response:
        """Mark a call as answered."""
        self.read_nothing()
        answer_call(call=Call.objects.get(key=id, table__stage__event=self.event), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)

"""Confirming a hand that a player entered, and querying any hand."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.confirming import confirm_hand
from tournament.changes.queries import close_query, query_hand
from tournament.models.self_scoring import WORDS_LENGTH
from tournament.standings.doubts import find_doubts
from tournament.web.api.base import EventView
from tournament.web.api.fields import Integer, StrictSerializer
from tournament.web.api.hands import (
    NUMBER,
    ForSheetSerializer,
    HandSerializer,
    ResultSerializer,
    TableHandView,
)


class ConfirmSerializer(ForSheetSerializer):
    version = Integer(help_text="The version that is right. If another stands by now: 409.")


class QuerySerializer(StrictSerializer):
    id = serializers.UUIDField(
        source="key", required=False, help_text="Yours. It makes a retry safe."
    )
    words = serializers.CharField(max_length=WORDS_LENGTH)
    table = serializers.CharField(read_only=True)
    number = Integer(read_only=True)
    player = serializers.CharField(read_only=True)
    answer = serializers.CharField(read_only=True)
    closed_at = serializers.DateTimeField(read_only=True, allow_null=True)


class QueryAnswerSerializer(StrictSerializer):
    answer = serializers.CharField(max_length=WORDS_LENGTH, required=False, allow_blank=True)


class UnconfirmedHandSerializer(StrictSerializer):
    table = serializers.CharField()
    sheet = serializers.UUIDField()
    number = Integer()
    version = Integer()
    result = ResultSerializer()
    entered_by = serializers.CharField()


class DoubtsSerializer(StrictSerializer):
    unconfirmed = UnconfirmedHandSerializer(many=True)
    queries = QuerySerializer(many=True)


class ConfirmHandView(TableHandView):
    to_write = Power.SCORE

    @extend_schema(request=ConfirmSerializer, responses=HandSerializer)
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Confirm a hand that another player entered. A referee or an organiser can too."""
        body = self.read(ConfirmSerializer)
        hand = confirm_hand(table=self.table, number=number, by=self.actor, **body)
        return Response(self.describe(hand))


class QueryHandView(EventView):
    to_write = Power.PLAY

    @extend_schema(parameters=[NUMBER], request=QuerySerializer, responses={201: QuerySerializer})
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """As a player at this table, tell the referee and the organiser that a hand is wrong."""
        body = self.read(QuerySerializer)
        query = query_hand(table=self.table, number=number, by=self.actor, **body)
        return Response(QuerySerializer(query).data, status.HTTP_201_CREATED)


class CloseQueryView(EventView):
    to_write = Power.REFEREE

    @extend_schema(request=QueryAnswerSerializer, responses=QuerySerializer)
    def post(self, request: Request, slug: str, table: str, id: UUID) -> Response:
        """Close a query, with an answer for the player or without."""
        query, body = self.table.queries.get(key=id), self.read(QueryAnswerSerializer)
        return Response(QuerySerializer(close_query(query=query, by=self.actor, **body)).data)


class DoubtsView(EventView):
    @extend_schema(responses=DoubtsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The hands that are unconfirmed, and the queries that are open."""
        return Response(DoubtsSerializer(find_doubts(self.event)).data)

"""The records of an event's hands."""

from functools import partial
from typing import Any

import msgspec
from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.recordings import JudgedHand
from tournament.access import Power
from tournament.changes.recordings import attach_record, take_recorded_result, uphold_result
from tournament.standings.public import shown_record
from tournament.standings.recorded import judged_hands_at
from tournament.web.api.fields import Boolean, Integer, Reason, StrictSerializer
from tournament.web.api.hands import ForSheetSerializer, HandSerializer, TableHandView
from tournament.web.api.schema import PREVIEW, or_preview
from tournament.web.pages.lookups import visible_replay


class ReplacingSerializer(ForSheetSerializer):
    replaces = Integer(required=False, help_text="The version that this is in place of.")
    reason = Reason(required=False)


class AttachSerializer(ReplacingSerializer):
    record = serializers.DictField(allow_null=True, help_text="Null takes the stored one off.")
    fill_in = Boolean(default=False, help_text="Give the hand its result, if it has none.")


class UpholdSerializer(ForSheetSerializer):
    version = Integer(help_text="The version of the hand that is to stand.")
    reason = Reason()


class JudgedHandSerializer(StrictSerializer):
    version = Integer(source="recording.version")
    verdict = serializers.SerializerMethodField()
    differences = serializers.ListField(child=serializers.CharField())
    is_disputed = Boolean()
    is_upheld = Boolean()

    def get_verdict(self, judged: JudgedHand) -> dict[str, Any]:
        return dict(msgspec.to_builtins(judged.verdict))


class JudgedHandView(TableHandView):
    def show_judged(self, number: int) -> Response:
        judged = judged_hands_at(self.table).get(number)
        if judged is None:
            raise Http404
        return Response(JudgedHandSerializer(judged).data)


class RecordView(JudgedHandView):
    @extend_schema(responses=JudgedHandSerializer)
    def get(self, request: Request, slug: str, table: str, number: int) -> Response:
        """The verdict on a hand's record under the event's rules, and how the two differ."""
        return self.show_judged(number)

    @extend_schema(request=AttachSerializer, responses={200: JudgedHandSerializer, 204: None})
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Attach a record. If it disagrees with the entered result, the hand is disputed."""
        body = self.read(AttachSerializer)
        attach_record(table=self.table, number=number, by=self.actor, **body)
        if body["record"] is None:
            return Response(status=status.HTTP_204_NO_CONTENT)
        return self.show_judged(number)


class TakeRecordedResultView(TableHandView):
    can_preview = True

    @extend_schema(
        request=ReplacingSerializer, parameters=[PREVIEW], responses=or_preview(HandSerializer)
    )
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Enter the record's result, or correct the hand to it."""
        body = self.read(ReplacingSerializer)
        change = partial(
            take_recorded_result, table=self.table, number=number, by=self.actor, **body
        )
        return self.preview_of(change) or Response(self.describe(change().hand))


class UpholdResultView(JudgedHandView):
    @extend_schema(request=UpholdSerializer, responses=JudgedHandSerializer)
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Rule that the entered result stands in spite of the record."""
        uphold_result(table=self.table, number=number, by=self.actor, **self.read(UpholdSerializer))
        return self.show_judged(number)


class HandReplayView(TableHandView):
    to_read = Power.VIEW

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str, table: str, number: int) -> Response:
        """The record, its verdict and each step. Until the hand is over, only for its dealer."""
        judged, replay = visible_replay(self.table, number, self.actor)
        record = shown_record(self.event, judged.record)
        return Response({"record": record, **msgspec.to_builtins(replay)})

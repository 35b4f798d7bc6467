"""The hands of a paper score sheet, all at once."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.models import MOST_HANDS
from tournament.changes.paper_sheets import PaperHand, record_hands
from tournament.web.api.fields import Integer
from tournament.web.api.hands import (
    ForSheetSerializer,
    HandSerializer,
    ResultSerializer,
    TableHandView,
    with_result,
)


class PaperHandSerializer(ResultSerializer):
    number = Integer()
    replaces = Integer(
        allow_null=True, default=None, help_text="The void that this hand was played in place of."
    )


class PaperSheetSerializer(ForSheetSerializer):
    hands = serializers.ListField(child=PaperHandSerializer(), max_length=MOST_HANDS)


class HandsView(TableHandView):
    @extend_schema(
        tags=["hands"],
        parameters=[OpenApiParameter("number", location=OpenApiParameter.PATH, exclude=True)],
        request=PaperSheetSerializer,
        responses=HandSerializer(many=True),
    )
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Enter several of a table's hands: all of them, or none.

        A hand that is stored with the same result changes nothing. A different result is 409,
        and the reply is then the stored hand with a `detail`. This route corrects no hand.
        """
        body = self.read(PaperSheetSerializer)
        hands = [PaperHand(**with_result(each, self.event.game)) for each in body.pop("hands")]
        stored = record_hands(table=self.table, hands=hands, by=self.actor, **body)
        return Response([self.describe(each.hand) for each in stored])


urlpatterns = [path("tables/<str:table>/hands/", HandsView.as_view(), name="hands")]

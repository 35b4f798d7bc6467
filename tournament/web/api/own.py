"""What a player sees of themselves, and may do for themselves."""

from dataclasses import dataclass

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.check_in import check_self_in
from tournament.changes.self_service import change_self_service
from tournament.standings.own_page import OwnPage, Sitting, read_own_page
from tournament.web.api.base import EventView
from tournament.web.api.board import ShownTable, TableSerializer
from tournament.web.api.fields import Boolean, Integer, ReplySerializer, StrictSerializer


class SelfServiceSerializer(StrictSerializer):
    self_check_in = Boolean()
    players_keep_score = Boolean()
    deal_when_ready = Boolean()
    move_when_late = Boolean()


@dataclass
class ShownSitting:
    sitting: Sitting
    names: dict[int, str]

    @property
    def seat(self) -> int | None:
        return self.sitting.seat or None

    @property
    def table(self) -> ShownTable | None:
        stage, table = self.sitting.stage, self.sitting.table
        return ShownTable(table, stage, self.names) if table else None


class SittingSerializer(ReplySerializer):
    stage = serializers.CharField(source="sitting.stage.key", help_text="Such as `round-2`.")
    starts_at = serializers.DateTimeField(source="sitting.when.starts_at", allow_null=True)
    place = serializers.CharField(source="sitting.when.place", allow_null=True, allow_blank=True)
    seat = Integer(allow_null=True, help_text="Null for a bye, as the table is.")
    table = TableSerializer(allow_null=True)


class OwnQuerySerializer(ReplySerializer):
    table = serializers.CharField()
    number = Integer()
    words = serializers.CharField()
    answer = serializers.CharField(allow_blank=True)
    is_closed = Boolean()


@dataclass
class ShownOwnPage:
    own: OwnPage

    @property
    def sittings(self) -> list[ShownSitting]:
        return [ShownSitting(each, self.own.names) for each in self.own.sittings]


class OwnPageSerializer(ReplySerializer):
    id = Integer(source="own.player")
    player = serializers.CharField(source="own.name")
    team = serializers.CharField(source="own.team.name", allow_null=True)
    checked_in = Boolean(source="own.checked_in")
    withdrawn = Boolean(source="own.withdrawn")
    next_table = serializers.CharField(source="own.next.table.name", allow_null=True)
    next_seat = Integer(source="own.next.seat", allow_null=True)
    rank = Integer(source="own.row.rank", allow_null=True)
    table_points = serializers.FloatField(source="own.row.score.table_points", allow_null=True)
    net = Integer(source="own.row.score.net", allow_null=True)
    place = Integer(source="own.standing.place", allow_null=True, help_text="Or the team's.")
    sittings = SittingSerializer(many=True)
    queries = OwnQuerySerializer(source="own.queries", many=True)


class OwnPageView(EventView):
    to_read = Power.PLAY

    @extend_schema(responses=OwnPageSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """As a player: where you sit next, your tables, and how you stand."""
        assert self.actor.player, "only a player has the power to play"
        return Response(OwnPageSerializer.render(ShownOwnPage(read_own_page(self.actor.player))))


class CheckSelfInView(EventView):
    to_write = Power.PLAY

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """As a player, check in, if the organiser allows it."""
        self.read_nothing()
        check_self_in(event=self.event, by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SelfServiceView(EventView):
    @extend_schema(responses=SelfServiceSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """What players may do for themselves."""
        return Response(SelfServiceSerializer(self.event).data)

    @extend_schema(request=SelfServiceSerializer, responses=SelfServiceSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Let players check themselves in, or keep the score."""
        body = self.read(SelfServiceSerializer, partial=True)
        event = change_self_service(event=self.event, by=self.actor, **body)
        return Response(SelfServiceSerializer(event).data)

"""The dealing desk."""

from collections.abc import Collection
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.protocol import AnyGame
from scoring.models import DealKind
from tournament.access import Power
from tournament.changes.dealing import (
    DeskVersion,
    claim_redeal,
    record_deal,
    shuffle_deal,
    void_misdeal,
)
from tournament.standings.desk import read_desk
from tournament.web.api.base import EventView
from tournament.web.api.board import integers
from tournament.web.api.fields import (
    Boolean,
    GameSerializer,
    Integer,
    Reason,
    StrictSerializer,
    cards,
    holdings,
)
from tournament.web.api.hands import ForSheetSerializer


class DeskStepSerializer(StrictSerializer):
    kind = serializers.ChoiceField(DealKind.choices)
    reason = serializers.CharField()
    entered_by = serializers.CharField()


class LotsSerializer(GameSerializer):
    """What the game has its dealer draw. Daidee draws what a request leaves out."""

    knife = serializers.CharField(required=False, help_text="In Atom: a rank, such as 7.")
    banker = Integer(required=False, help_text="In Atom: a seat.")

    def keys_in(self, game: AnyGame) -> Collection[str]:
        return [lot.key for lot in game.lots()]


class NextHandSerializer(StrictSerializer):
    sheet = serializers.UUIDField(source="hand.sheet.pk")
    number = Integer(source="hand.number")
    version = Integer(source="hand.deal_version")
    deal_from = Integer(allow_null=True, help_text="Null in hand 1: any seat.")
    leader = Integer(allow_null=True)
    order = integers()
    cards = holdings(source="hand.cards", allow_null=True)
    lots = LotsSerializer(source="hand.lots")
    steps = DeskStepSerializer(source="hand.deals", many=True)


class DeskSerializer(StrictSerializer):
    next_hand = NextHandSerializer(allow_null=True)


class RulingSerializer(DeskSerializer):
    is_allowed = Boolean()
    sentence = serializers.CharField()


class SeenSerializer(ForSheetSerializer):
    number = Integer(help_text="The next hand's, as the desk gave it.")
    version = Integer(help_text="As the desk gave it. It makes a retry safe.")


class DealSerializer(SeenSerializer, LotsSerializer):
    cards = holdings(required=False, help_text="One seat may be empty, and gets the rest.")


class RedealSerializer(SeenSerializer):
    seat = Integer()
    cards = cards(required=False, help_text="The seat's, if the deal's cards were not noted.")
    play_has_begun = Boolean(default=False)


class MisdealSerializer(SeenSerializer):
    reason = Reason()


class AtTheDeskView(EventView):
    to_read = to_write = Power.DEAL

    def arguments(self, serializer: type[SeenSerializer]) -> dict[str, Any]:
        body = self.read(serializer)
        seen = DeskVersion(body.pop("number"), body.pop("version"), body.pop("sheet", None))
        return {"table": self.table, "seen": seen, "by": self.actor, **body}

    def show_desk(self, **more: object) -> Response:
        return Response(DeskSerializer({"next_hand": read_desk(self.table)}).data | more)


class DeskView(AtTheDeskView):
    @extend_schema(responses=DeskSerializer)
    def get(self, request: Request, slug: str, table: str) -> Response:
        """Which hand is next, from where to deal it, who leads, and its cards if they are known."""
        return self.show_desk()


class DealView(AtTheDeskView):
    @extend_schema(request=DealSerializer, responses=DeskSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Record a deal made with real cards."""
        body = self.arguments(DealSerializer)
        lots = {lot.key: body.pop(lot.key, None) for lot in self.event.game.lots()}
        record_deal(lots=lots, **body)
        return self.show_desk()


class ShuffleView(AtTheDeskView):
    @extend_schema(request=SeenSerializer, responses=DeskSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Shuffle a deal with the operating system's randomness."""
        shuffle_deal(**self.arguments(SeenSerializer))
        return self.show_desk()


class RedealView(AtTheDeskView):
    @extend_schema(request=RedealSerializer, responses=RulingSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Rule on a claim of 雙公無ADee, and record the redeal if it is allowed."""
        return self.show_desk(**claim_redeal(**self.arguments(RedealSerializer))._asdict())


class MisdealView(AtTheDeskView):
    @extend_schema(request=MisdealSerializer, responses=DeskSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Void the deal of the next hand."""
        void_misdeal(**self.arguments(MisdealSerializer))
        return self.show_desk()

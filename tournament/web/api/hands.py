"""The hands of a table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from django.http import Http404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame
from scoring.hands import RivalHandError
from scoring.models import HandVersion
from tournament.access import Power
from tournament.changes.hands import record_hand, void_hand
from tournament.models import NameDisplay
from tournament.rules import MOST_SEATS, AnyRules
from tournament.standings.public import public_name, shown_text
from tournament.standings.reading import read_actors
from tournament.web.api.base import EventView
from tournament.web.api.fields import (
    Boolean,
    GameSerializer,
    Integer,
    Reason,
    ReplySerializer,
    StrictSerializer,
)
from tournament.web.api.schema import PREVIEW, or_preview

NUMBER = OpenApiParameter("number", int, OpenApiParameter.PATH)


class ForSheetSerializer(StrictSerializer):
    sheet = serializers.CharField(
        required=False,
        allow_null=True,
        help_text="The sheet that this is meant for. If the table has another by now: 409.",
    )


class ResultSerializer(GameSerializer):
    """A hand's result has the keys of the event's game, and no others."""

    cards_left = serializers.ListField(
        child=Integer(), max_length=MOST_SEATS, required=False, help_text="Needed in Big Two."
    )
    timed_out = Integer(allow_null=True, default=None, help_text="In Big Two.")
    failed_to_block = Integer(allow_null=True, default=None, help_text="In Big Two.")
    winners = serializers.ListField(
        child=Integer(), max_length=MOST_SEATS, required=False, help_text="Needed in Atom."
    )

    def keys_in(self, game: AnyGame) -> Collection[str]:
        return tuple(game.result_type.__struct_fields__)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        keys = msgspec.structs.fields(self.context.get("game", DEFAULT_GAME).result_type)
        if missing := [key.name for key in keys if key.required and key.name not in attrs]:
            needed = self.error_messages["required"]
            raise serializers.ValidationError({key: [needed] for key in missing})
        return attrs

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return dict(msgspec.to_builtins(instance))


def with_result(body: Mapping[str, Any], game: AnyGame) -> dict[str, Any]:
    """What a `ResultSerializer` has read, with the game's own keys gathered into one `result`."""
    own = game.result_type.__struct_fields__
    rest = {key: value for key, value in body.items() if key not in own}
    return rest | {"result": msgspec.convert({key: body[key] for key in own}, game.result_type)}


class HandEntrySerializer(ResultSerializer, ForSheetSerializer):
    replaces = Integer(required=False, allow_null=True, help_text="The version to correct.")
    reason = Reason(required=False)
    voids_seen = Integer(
        required=False,
        allow_null=True,
        help_text="The table's `voids` when this was entered. If it has more by now: 409.",
    )


class VoidSerializer(ForSheetSerializer):
    replaces = Integer(help_text="The version to void. It makes a retry safe.")
    reason = Reason()


@dataclass
class ShownHand:
    hand: HandVersion
    rules: AnyRules

    @property
    def points(self) -> Sequence[int] | None:
        return None if self.hand.void else self.hand.game.score(self.hand.result, self.rules)


class HandVersionSerializer(ReplySerializer):
    points = serializers.ListField(child=Integer(), allow_null=True, read_only=True)
    number = Integer(source="hand.number")
    version = Integer(source="hand.version")
    void = Boolean(source="hand.void")
    sheet = serializers.UUIDField(source="hand.sheet_id")
    reason = serializers.CharField(source="hand.reason", allow_blank=True)
    entered_by = serializers.CharField(source="hand.entered_by")
    entered_at = serializers.DateTimeField(source="hand.entered_at")


class HandSerializer(HandVersionSerializer, ResultSerializer):
    """A version of a hand, with its result and its points."""

    def to_representation(self, instance: ShownHand | Mapping[str, Any]) -> dict[str, Any]:
        if isinstance(instance, Mapping):
            return super().to_representation(instance)
        result = ResultSerializer.to_representation(self, instance.hand.result)
        return result | HandVersionSerializer.render(instance)


@extend_schema(parameters=[NUMBER])
class TableHandView(EventView):
    to_read = to_write = Power.REFEREE

    def describe(self, hand: HandVersion) -> dict[str, Any]:
        shown = HandSerializer.render(ShownHand(hand, self.event.rules))
        if self.actor.player and shown["reason"]:
            shown["reason"] = shown_text(self.event, shown["reason"])
        return shown | {"entered_by": self.name_of(hand.entered_by)}

    def name_of(self, actor: str) -> str:
        """A player's name, as far as the asker may see it."""
        player = read_actors(self.event, [actor]).get(actor)
        display = self.event.name_display if self.actor.player else NameDisplay.FULL
        return public_name(display, player.name, player.number) if player else actor

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, RivalHandError):
            response.data |= self.describe(exc.stored)
        return response


class HandView(TableHandView):
    to_read = to_write = Power.SCORE
    can_preview = True

    @extend_schema(responses=HandSerializer)
    def get(self, request: Request, slug: str, table: str, number: int) -> Response:
        """The version of a hand that stands."""
        stored = self.table.latest_version(number)
        if stored is None:
            raise Http404
        return Response(self.describe(stored))

    @extend_schema(
        request=HandEntrySerializer,
        parameters=[PREVIEW],
        responses={200: or_preview(HandSerializer), 201: HandSerializer},
    )
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Enter a table's next hand (201) or, with `replaces` and `reason`, correct one (200).

        The same hand again is 200 and changes nothing. A different result for a stored hand is
        409, and the reply is then the stored hand with a `detail`. Where players keep the score,
        one at the table can do this too, but can correct only a hand that is not confirmed.
        """
        body = with_result(self.read(HandEntrySerializer), self.event.game)
        change = partial(record_hand, table=self.table, number=number, by=self.actor, **body)
        if previewed := self.preview_of(change):
            return previewed
        hand, is_new = change()
        is_first = is_new and hand.version == 1
        return Response(
            self.describe(hand), status.HTTP_201_CREATED if is_first else status.HTTP_200_OK
        )


class HandVersionsView(TableHandView):
    @extend_schema(responses=HandSerializer(many=True))
    def get(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Every version of a hand, oldest first."""
        return Response(list(map(self.describe, self.table.versions(number))))


class VoidView(TableHandView):
    can_preview = True

    @extend_schema(
        request=VoidSerializer, parameters=[PREVIEW], responses=or_preview(HandSerializer)
    )
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Void the table's latest hand. The hand played in its place `replaces` the void."""
        body = self.read(VoidSerializer)
        change = partial(void_hand, table=self.table, number=number, by=self.actor, **body)
        return self.preview_of(change) or Response(self.describe(change().hand))

"""Rounds, who sits one out, and the draw across the cut."""

from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.cards import PACK
from scoring.refusals import InvalidError
from tournament.changes.attendance import sit_out
from tournament.changes.cut_draw import record_cut_draw
from tournament.changes.journal import lock_event
from tournament.changes.rounds import change_rounds
from tournament.models import Event
from tournament.rules import MOST_PLAYERS, RoundRules
from tournament.standings.lookups import players_with_ids
from tournament.standings.reading import read_standings
from tournament.web.api.base import EventView
from tournament.web.api.board import integers
from tournament.web.api.events import EventSerializer, RoundsSerializer
from tournament.web.api.fields import Boolean, Integer, Reason, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview
from tournament.web.api.stages import StageView


class RoundsChangeSerializer(RoundsSerializer):
    reason = Reason(required=False)


class AbsenteesSerializer(StrictSerializer):
    players = integers(max_length=MOST_PLAYERS, help_text="Their ids.")


class SittingOutSerializer(AbsenteesSerializer):
    absent = Boolean(default=True, help_text="False takes them back into the round.")


class DrawnCardSerializer(StrictSerializer):
    player = Integer(help_text="Their id.")
    card = serializers.CharField()


class CutDrawSerializer(StrictSerializer):
    cards = serializers.ListField(child=DrawnCardSerializer(), max_length=len(PACK))
    tied = integers(read_only=True, help_text="The ids of those who are level across the cut.")
    version = Integer(read_only=True, allow_null=True)
    replaces = Integer(
        required=False, write_only=True, help_text="To change a stored card: the `version`."
    )
    reason = Reason(required=False)


class RoundsView(EventView):
    can_preview = True

    @extend_schema(
        request=RoundsChangeSerializer, parameters=[PREVIEW], responses=or_preview(EventSerializer)
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Give the event rounds, or change them. Once a table counts, rescoring needs a reason."""
        body = self.read(RoundsChangeSerializer, partial=self.event.rounds is not None)
        change = partial(self.merge, body.pop("reason", ""), body)
        return self.preview_of(change) or Response(EventSerializer(change()).data)

    @extend_schema(parameters=[PREVIEW], responses={200: or_preview(EventSerializer)})
    def delete(self, request: Request, slug: str) -> Response:
        """Leave the rounds out. None of them may be seated."""
        change = partial(change_rounds, event=self.event, rounds=None, by=self.actor)
        return self.preview_of(change) or Response(EventSerializer(change()).data)

    @transaction.atomic
    def merge(self, reason: str, changed: dict[str, Any]) -> Event:
        """Under the lock, so that two changes of different keys both stand."""
        event = lock_event(self.event.pk)
        rounds = msgspec.structs.replace(event.rounds or RoundRules(count=1), **changed)
        return change_rounds(event=event, rounds=rounds, reason=reason, by=self.actor)


class SittingOutView(StageView):
    @extend_schema(responses=AbsenteesSerializer)
    def get(self, request: Request, slug: str, kind: str) -> Response:
        """Who is sitting this round out."""
        players = self.stage.absences.order_by("player").values_list("player", flat=True)
        return Response(AbsenteesSerializer({"players": players}).data)

    @extend_schema(request=SittingOutSerializer, responses={204: None})
    def post(self, request: Request, slug: str, kind: str) -> Response:
        """Keep players out of this round's proposal. A missed round gives nothing."""
        stage, body = self.stage, self.read(SittingOutSerializer)
        with transaction.atomic():
            for player in players_with_ids(self.event, body["players"], field="players"):
                sit_out(player=player, stage=stage, absent=body["absent"], by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class CutDrawView(EventView):
    can_preview = True

    @extend_schema(responses=CutDrawSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Who is level across the cut, and the cards that they have drawn."""
        self.event.refresh_from_db()
        cut, latest = read_standings(self.event).cut, self.event.cut_draws.last()
        drawn = latest.by_player if latest else {}
        draw = {
            "cards": [{"player": player, "card": card} for player, card in drawn.items()],
            "tied": cut.tied if cut else (),
            "version": latest and latest.version,
        }
        return Response(CutDrawSerializer(draw).data)

    @extend_schema(
        request=CutDrawSerializer, parameters=[PREVIEW], responses=or_preview(CutDrawSerializer)
    )
    def put(self, request: Request, slug: str) -> Response:
        """Enter the cards that were drawn. A card that differs from a stored one is 409."""
        body = self.read(CutDrawSerializer)
        listed = body.pop("cards")
        cards = {each["player"]: each["card"] for each in listed}
        if len(cards) < len(listed):
            raise InvalidError(_("Each player draws one card."), field="cards")
        players_with_ids(self.event, list(cards), field="cards")
        change = partial(record_cut_draw, event=self.event, cards=cards, by=self.actor, **body)
        if previewed := self.preview_of(change):
            return previewed
        change()
        return self.get(request, slug)

"""Playing on phones, at a table of an event. Every write answers with the table's view."""

from typing import Any

from django.http import Http404
from django.urls import path
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.models import CALL
from tournament.access import Power, may
from tournament.changes.phones.clocks import let_computer_play, pause_play
from tournament.changes.phones.deals import (
    claim_redeal_on_phone,
    deal_to_phones,
    say_ready,
    take_back_ready,
    void_phone_deal,
)
from tournament.changes.phones.moves import make_move, rule_time_out
from tournament.models import LiveTable, Table
from tournament.models.live_tables import live_table_at, live_table_of
from tournament.standings.live_tables import Scene, read_scene
from tournament.web.api.base import EventView
from tournament.web.api.dealing import LotsSerializer
from tournament.web.api.fields import Boolean, Integer, Reason, StrictSerializer, holdings
from tournament.web.api.hands import ForSheetSerializer
from tournament.web.api.play_fields import (
    AFTER,
    BankersCallSerializer,
    ForDealSerializer,
    HintSerializer,
    MoveSerializer,
    PlaySerializer,
    check_after,
    require_move_number,
)
from tournament.web.api.table_view import hint_for, redrawing, table_view
from tournament.web.pages.waiting import Watch, let_wait


class DealToPhonesSerializer(ForSheetSerializer, LotsSerializer):
    hand = Integer(source="number", required=False, help_text="The hand that you mean to deal.")
    deal = holdings(source="cards", required=False, help_text="For a dealer. Else Daidee shuffles.")
    computer_plays = Boolean(required=False, help_text="For the table's stand-ins.")


class PauseSerializer(ForDealSerializer):
    paused = Boolean()


class VoidDealSerializer(ForDealSerializer):
    reason = Reason()


class ComputerSerializer(StrictSerializer):
    plays = Boolean()


class AtPlayView(EventView):
    to_read, to_write = Power.WATCH, Power.PLAY
    live: LiveTable
    scene: Scene

    def find_table(self, slug: str, name: str, needs: Power) -> Table:
        """In one narrow query, since every move comes this way."""
        live = live_table_at(slug, name)
        self._read(live or LiveTable(table=super().find_table(slug, name, needs)))
        if not may(self.actor, needs, self.scene.table.stage.event):
            raise Http404
        return self.scene.table

    def require_power(self, table: Table | None) -> None:
        if not (self.power in (Power.WATCH, Power.PLAY) and self.scene.seat_of(self.actor.player)):
            super().require_power(table)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def after_change(self, *, is_new: bool = False) -> Response:
        self._read(live_table_of(self.table.pk) or LiveTable(table=self.table))
        view = table_view(self.live, self.scene, self.actor)
        return Response(view, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)

    def _read(self, live: LiveTable) -> None:
        if (scene := read_scene(live)) is None:
            raise Http404
        self.live, self.scene = live, scene


class PlayView(AtPlayView):
    to_write = Power.OVERSEE

    @extend_schema(parameters=[AFTER], responses=PlaySerializer)
    def get(self, request: Request, slug: str, table: str) -> Response:
        """The table as you may see it: your own cards if you have a seat, and what is played."""
        check_after(request)
        redraw = redrawing(self.live, self.actor)
        watch = Watch(LiveTable, "table_id", self.table.pk, self.live.step, redraw=redraw)
        let_wait(request, watch)
        return Response(table_view(self.live, self.scene, self.actor))

    @extend_schema(request=DealToPhonesSerializer, responses={201: PlaySerializer})
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Deal the next hand to the phones. 409 while a hand is in play."""
        body = self.read(DealToPhonesSerializer)
        lots = {lot.key: body.pop(lot.key, None) for lot in self.event.game.lots()}
        deal_to_phones(table=self.table, lots=lots, by=self.actor, **body)
        return self.after_change(is_new=True)


class MoveView(AtPlayView):
    @extend_schema(request=MoveSerializer, responses={200: PlaySerializer, 201: PlaySerializer})
    def put(self, request: Request, slug: str, table: str, number: int, move: int) -> Response:
        """Make a move: 201, or 200 for a retry. 409 if it is not the next, 400 if it is illegal."""
        body = self.read(MoveSerializer)
        require_move_number(move)
        is_new = make_move(table=self.table, hand=number, number=move, by=self.actor, **body)
        return self.after_change(is_new=is_new)


class CallView(AtPlayView):
    @extend_schema(
        request=BankersCallSerializer, responses={200: PlaySerializer, 201: PlaySerializer}
    )
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """As Atom's banker, call a card."""
        body = self.read(BankersCallSerializer)
        body["cards"] = [body.pop("card")]
        is_new = make_move(table=self.table, hand=number, number=CALL, by=self.actor, **body)
        return self.after_change(is_new=is_new)


class HintView(AtPlayView):
    to_read = Power.PLAY

    @extend_schema(responses=HintSerializer)
    def get(self, request: Request, slug: str, table: str) -> Response:
        """On your turn: what the computer would play, or call."""
        return Response({"cards": hint_for(self.live, self.scene, self.actor)})


class ClaimRedealView(AtPlayView):
    @extend_schema(request=ForDealSerializer, responses=PlaySerializer)
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """As a player, claim 雙公無ADee. A valid claim has the hand dealt again."""
        body = self.read(ForDealSerializer)
        claim_redeal_on_phone(table=self.table, number=number, by=self.actor, **body)
        return self.after_change()


class ReadyView(AtPlayView):
    @extend_schema(request=None, responses=PlaySerializer)
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """As a player, say that you are ready for this hand to be dealt."""
        self.read_nothing()
        say_ready(table=self.table, number=number, by=self.actor)
        return self.after_change()

    @extend_schema(responses={200: PlaySerializer})
    def delete(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Take that back. 409 if the hand has been dealt."""
        take_back_ready(table=self.table, number=number, by=self.actor)
        return self.after_change()


class TimeOutView(AtPlayView):
    to_write = Power.REFEREE

    @extend_schema(request=ForDealSerializer, responses={200: PlaySerializer, 201: PlaySerializer})
    def put(self, request: Request, slug: str, table: str, number: int, move: int) -> Response:
        """Rule the hand lost by the player who has let this move's time run out."""
        body = self.read(ForDealSerializer)
        is_new = rule_time_out(table=self.table, hand=number, number=move, by=self.actor, **body)
        return self.after_change(is_new=is_new)


class PauseView(AtPlayView):
    to_write = Power.OVERSEE

    @extend_schema(request=PauseSerializer, responses=PlaySerializer)
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Stop the clock and the play, or let them go on."""
        pause_play(table=self.table, number=number, by=self.actor, **self.read(PauseSerializer))
        return self.after_change()


class VoidDealView(AtPlayView):
    to_write = Power.OVERSEE

    @extend_schema(request=VoidDealSerializer, responses=PlaySerializer)
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Throw in the hand that is in play."""
        body = self.read(VoidDealSerializer)
        void_phone_deal(table=self.table, number=number, by=self.actor, **body)
        return self.after_change()


class ComputerView(AtPlayView):
    to_write = Power.OVERSEE

    @extend_schema(request=ComputerSerializer, responses=PlaySerializer)
    def put(self, request: Request, slug: str, table: str) -> Response:
        """Have the computer play for the table's stand-ins, or stop it."""
        let_computer_play(table=self.table, by=self.actor, **self.read(ComputerSerializer))
        return self.after_change()


urlpatterns = [
    path("", PlayView.as_view(), name="play"),
    path("hint/", HintView.as_view(), name="play_hint"),
    path("computer/", ComputerView.as_view(), name="play_computer"),
    path("<hand:number>/call/", CallView.as_view(), name="play_call"),
    path("<hand:number>/moves/<hand:move>/", MoveView.as_view(), name="play_move"),
    path("<hand:number>/moves/<hand:move>/time-out/", TimeOutView.as_view(), name="play_time_out"),
    path("<hand:number>/redeal/", ClaimRedealView.as_view(), name="play_redeal"),
    path("<hand:number>/ready/", ReadyView.as_view(), name="play_ready"),
    path("<hand:number>/pause/", PauseView.as_view(), name="play_pause"),
    path("<hand:number>/void/", VoidDealView.as_view(), name="play_void"),
]

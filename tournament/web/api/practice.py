"""Practice tables. Under its own address, each answers as a table of an event does."""

import time
from math import inf
from typing import Any

from django.urls import include, path
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from scoring.models import CALL
from tournament.changes.practice import playing
from tournament.changes.practice.opening import open_table
from tournament.models import PracticeTable
from tournament.standings.practice import read_practice
from tournament.web.api.authentication import PracticeAuthentication
from tournament.web.api.base import DaideeView
from tournament.web.api.fields import Boolean, StrictSerializer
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
from tournament.web.api.practice_view import practice_hint, practice_view
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.practice import require_practice
from tournament.web.pages.signing_in.addresses import client_address
from tournament.web.pages.waiting import Watch, let_wait

STORED = {200: PlaySerializer, 201: PlaySerializer}


class OpenPracticeSerializer(StrictSerializer):
    game = serializers.ChoiceField(list(TABLE_GAMES), default=DEFAULT_GAME.name)
    event = serializers.SlugField(required=False, help_text="A public one: its game and rules.")
    with_friends = Boolean(default=False, help_text="Deal nothing until you are ready.")


class PracticeCodeSerializer(StrictSerializer):
    code = serializers.CharField()


class AtPracticeView(DaideeView):
    authentication_classes = [PracticeAuthentication]
    permission_classes = [AllowAny]
    token: str

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        require_practice()
        super().initial(request, *args, **kwargs)
        if request.auth is None:
            raise NotAuthenticated
        self.token = str(request.auth)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)

    def answer(self, changed: playing.Changed, *, creates: bool = False) -> Response:
        view = practice_view(changed.table, changed.table.sitter(self.token))
        is_created = creates and changed.is_new
        return Response(view, status.HTTP_201_CREATED if is_created else status.HTTP_200_OK)


class OpenPracticeView(AtPracticeView):
    @extend_schema(request=OpenPracticeSerializer, responses={201: PracticeCodeSerializer})
    def post(self, request: Request) -> Response:
        """Open a table in place of your last, and take seat 1. 429 if there is no room."""
        body = self.read(OpenPracticeSerializer)
        event = visible_event(body["event"], self.actor) if "event" in body else None
        game = event.game if event else TABLE_GAMES[body["game"]]
        code = open_table(
            game=game,
            rules=event.rules if event else game.rules_type(),
            with_friends=body["with_friends"],
            token=self.token,
            address=client_address(request),
        )
        return Response({"code": code}, status.HTTP_201_CREATED)


class PracticeView(AtPracticeView):
    @extend_schema(parameters=[AFTER], responses=PlaySerializer)
    def get(self, request: Request, code: str) -> Response:
        """The table as your seat sees it. The computer moves only while somebody asks this."""
        check_after(request)
        changed = playing.catch_up(code=code, token=self.token)
        due = changed.table.due_at
        until = time.monotonic() + (due - timezone.now()).total_seconds() if due else inf
        let_wait(request, Watch(PracticeTable, "code", code, changed.table.row.step, until))
        return self.answer(changed)


class PracticeSeatView(AtPracticeView):
    @extend_schema(request=None, responses=STORED)
    def put(self, request: Request, code: str) -> Response:
        """Take a seat from the next deal on, or take yours back from the computer."""
        self.read_nothing()
        return self.answer(playing.sit_down(code=code, token=self.token), creates=True)


class PracticeMoveView(AtPracticeView):
    @extend_schema(request=MoveSerializer, responses=STORED)
    def put(self, request: Request, code: str, number: int, move: int) -> Response:
        """Make a move: 201, or 200 for a retry. 409 if it is not the next, 400 if it is illegal."""
        body = self.read(MoveSerializer)
        require_move_number(move)
        made = playing.make_move(code=code, token=self.token, hand=number, number=move, **body)
        return self.answer(made, creates=True)


class PracticeCallView(AtPracticeView):
    @extend_schema(request=BankersCallSerializer, responses=STORED)
    def put(self, request: Request, code: str, number: int) -> Response:
        """As Atom's banker, call a card."""
        body = self.read(BankersCallSerializer)
        body["cards"] = [body.pop("card")]
        made = playing.make_move(code=code, token=self.token, hand=number, number=CALL, **body)
        return self.answer(made, creates=True)


class PracticeHintView(AtPracticeView):
    @extend_schema(responses=HintSerializer)
    def get(self, request: Request, code: str) -> Response:
        """On your turn: what the computer would play, or call."""
        table = read_practice(code)
        return Response({"cards": practice_hint(table, table.sitter(self.token))})


class PracticeRedealView(AtPracticeView):
    @extend_schema(request=ForDealSerializer, responses=PlaySerializer)
    def post(self, request: Request, code: str, number: int) -> Response:
        """Claim 雙公無ADee. A valid claim has the hand dealt again."""
        body = self.read(ForDealSerializer)
        return self.answer(playing.claim_redeal(code=code, token=self.token, hand=number, **body))


class PracticeReadyView(AtPracticeView):
    @extend_schema(request=None, responses=PlaySerializer)
    def put(self, request: Request, code: str, number: int) -> Response:
        """Say that you are ready for this hand. It is dealt when everybody is."""
        self.read_nothing()
        return self.answer(playing.say_ready(code=code, token=self.token, hand=number))

    @extend_schema(responses={200: PlaySerializer})
    def delete(self, request: Request, code: str, number: int) -> Response:
        """Take that back. 409 if the hand has been dealt."""
        return self.answer(playing.take_back_ready(code=code, token=self.token, hand=number))


of_a_table = [
    path("", PracticeView.as_view(), name="practice"),
    path("seat/", PracticeSeatView.as_view(), name="practice_seat"),
    path("hint/", PracticeHintView.as_view(), name="practice_hint"),
    path("<hand:number>/call/", PracticeCallView.as_view(), name="practice_call"),
    path("<hand:number>/moves/<hand:move>/", PracticeMoveView.as_view(), name="practice_move"),
    path("<hand:number>/redeal/", PracticeRedealView.as_view(), name="practice_redeal"),
    path("<hand:number>/ready/", PracticeReadyView.as_view(), name="practice_ready"),
]
urlpatterns = [
    path("practice/", OpenPracticeView.as_view(), name="open_practice"),
    path("practice/<slug:code>/", include(of_a_table)),
]

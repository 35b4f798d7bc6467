"""Events and their rules."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from tournament.access import Power, require_creator, visible_events
from tournament.changes.events import (
    SHEET_FORMAT,
    change_event,
    change_privacy,
    change_rules,
    copy_event,
    create_event,
)
from tournament.changes.rounds import change_rounds
from tournament.changes.teams import change_entrants
from tournament.models import NameDisplay, StageKind
from tournament.rules import (
    EVENT_RULES,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_TABLES,
    MOST_TEAMS,
    RoundRules,
)
from tournament.standings.next_step import next_step
from tournament.standings.reading import read_standings
from tournament.web.api.base import DaideeView, EventView
from tournament.web.api.fields import Boolean, GameSerializer, Integer, Reason, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview


class RulesSerializer(GameSerializer):
    """An event has the rules of its own game, and no others."""

    hands_played = Integer(required=False)
    rewards = serializers.ListField(child=Integer(), required=False)
    seconds_per_move = serializers.FloatField(required=False)

    hands_counted = Integer(required=False, help_text="In Big Two, as are the next four.")
    penalty_hands_always_count = Boolean(required=False)
    double_from = Integer(required=False)
    flush_order = serializers.ChoiceField(["top_card", "suit_first"], required=False)
    block_liability = serializers.ChoiceField(["if_it_mattered", "always"], required=False)

    knife_bombs = serializers.ChoiceField(
        ["top", "by_length"], required=False, help_text="In Atom, as are the next two."
    )
    last_trick_points = serializers.ChoiceField(["finisher", "next_leader"], required=False)
    early_end = serializers.ChoiceField(["secured", "captured", "off"], required=False)

    def keys_in(self, game: AnyGame) -> Collection[str]:
        return tuple(EVENT_RULES[game.name].__struct_fields__)

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return dict(msgspec.to_builtins(instance))

    def validate_rewards(self, rewards: list[int]) -> tuple[int, ...]:
        return tuple(rewards)


class RulesChangeSerializer(RulesSerializer):
    reason = Reason(required=False)


class RoundsSerializer(StrictSerializer):
    count = Integer(min_value=1, max_value=MOST_ROUNDS)
    pairing = serializers.ChoiceField(["rotation", "swiss"], required=False)
    rank_by = serializers.ChoiceField(["table_points", "net"], required=False)
    table_points = serializers.ListField(child=Integer(), required=False)
    team_players = Integer(required=False, help_text="How many score for a team, with no final.")
    cut = Integer(
        min_value=1,
        max_value=MOST_PLAYERS,
        allow_null=True,
        required=False,
        help_text="How many go through. The later stages are laid to fit. With null, none follows.",
    )

    def validate_table_points(self, points: list[int]) -> tuple[int, ...]:
        return tuple(points)


class EventDetailsSerializer(StrictSerializer):
    name = serializers.CharField()
    public = Boolean(required=False)
    time_zone = serializers.CharField(required=False)


class PrivacySerializer(StrictSerializer):
    name_display = serializers.ChoiceField(NameDisplay.choices, required=False)
    final_held_back = Boolean(required=False)


class CopySerializer(StrictSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()


class EventSerializer(EventDetailsSerializer):
    name_display = serializers.ChoiceField(NameDisplay.choices, read_only=True)
    final_held_back = Boolean(read_only=True)
    slug = serializers.CharField()
    game = serializers.ChoiceField(list(TABLE_GAMES), source="game_name", default=DEFAULT_GAME.name)
    rules = RulesSerializer(required=False)
    rounds = RoundsSerializer(required=False, allow_null=True)
    individuals = Boolean(read_only=True)
    revision = Integer(read_only=True)


def _team_names(*, required: bool) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(),
        max_length=MOST_TEAMS,
        required=required,
        help_text="An empty list makes an event of individuals.",
    )


class EntrantsSerializer(StrictSerializer):
    teams = _team_names(required=True)


class NewEventSerializer(EventSerializer):
    teams = _team_names(required=False)
    heats = Integer(min_value=0, max_value=MOST_TABLES, default=SHEET_FORMAT[StageKind.HEATS])
    semis = Integer(min_value=0, max_value=MOST_TABLES, default=SHEET_FORMAT[StageKind.SEMIS])

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for kind in ("heats", "semis"):
            if attrs.get("rounds") and kind in self.initial_data:
                message = _("The stages after rounds are laid to fit the cut. Change them later.")
                raise serializers.ValidationError({kind: [message]})
        return attrs


class StepSerializer(StrictSerializer):
    code = serializers.CharField()
    title = serializers.CharField()
    explanation = serializers.CharField()
    path = serializers.CharField()


class Pages(LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000

    def of(self, rows: Any, serializer: type[StrictSerializer], request: Request) -> Response:
        page = self.paginate_queryset(rows, request)
        return self.get_paginated_response(serializer(page, many=True).data)


class EventsView(DaideeView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    def body_context(self) -> dict[str, Any]:
        """The body names the game whose rules it may have. An unknown one is refused later."""
        named = self.request.data.get("game") if isinstance(self.request.data, dict) else None
        return {"game": TABLE_GAMES.get(str(named), DEFAULT_GAME)}

    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The events that you can see, newest first."""
        return Pages().of(visible_events(self.actor).order_by("-pk"), EventSerializer, request)

    @extend_schema(request=NewEventSerializer, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Set up an event. What you leave out follows the rule sheet."""
        require_creator(self.actor)
        body = self.read(NewEventSerializer)
        game = TABLE_GAMES[body.pop("game_name")]
        rounds = body.pop("rounds", None)
        with transaction.atomic():
            event = create_event(
                game=game,
                rules=EVENT_RULES[game.name](**body.pop("rules", {})),
                table_counts={
                    StageKind.HEATS: body.pop("heats"),
                    StageKind.SEMIS: body.pop("semis"),
                },
                by=self.actor,
                **body,
            )
            if rounds:
                event = change_rounds(event=event, rounds=RoundRules(**rounds), by=self.actor)
        return Response(EventSerializer(event).data, status.HTTP_201_CREATED)


class EventDetailsView(EventView):
    to_read = Power.VIEW

    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """An event and its rules."""
        return Response(EventSerializer(self.event).data)

    @extend_schema(request=EventDetailsSerializer, responses=EventSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Rename the event, or make it public or private."""
        body = self.read(EventDetailsSerializer, partial=True)
        return Response(EventSerializer(change_event(event=self.event, by=self.actor, **body)).data)


class PrivacyView(EventView):
    @extend_schema(request=PrivacySerializer, responses=EventSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Shorten or hide the players' names, or hold the final back, on every public route."""
        event = change_privacy(event=self.event, by=self.actor, **self.read(PrivacySerializer))
        return Response(EventSerializer(event).data)


class CopyView(EventView):
    @extend_schema(request=CopySerializer, responses={201: EventSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Set up a new event with this one's teams, rules and format."""
        event = copy_event(event=self.event, by=self.actor, **self.read(CopySerializer))
        return Response(EventSerializer(event).data, status.HTTP_201_CREATED)


class EntrantsView(EventView):
    @extend_schema(request=EntrantsSerializer, responses=EventSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Play as individuals, or in teams, until a seat or a penalty is given.

        Individuals who go over to teams are stand-ins until they are given one.
        """
        event = change_entrants(event=self.event, by=self.actor, **self.read(EntrantsSerializer))
        return Response(EventSerializer(event).data)


class RulesView(EventView):
    can_preview = True

    @extend_schema(
        request=RulesChangeSerializer, parameters=[PREVIEW], responses=or_preview(EventSerializer)
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Change rules. Once there are hands this rescores them, and needs a reason."""
        body = self.read(RulesChangeSerializer)
        reason = body.pop("reason", "")
        change = partial(change_rules, event=self.event, rules=body, reason=reason, by=self.actor)
        return self.preview_of(change) or Response(EventSerializer(change()).data)


class NextStepView(EventView):
    @extend_schema(responses=StepSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The one thing that an organiser should do next."""
        return Response(StepSerializer(next_step(self.event, read_standings(self.event))).data)

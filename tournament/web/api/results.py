"""Standings, the board and publications."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.caching.revisions import cached_response
from tournament.changes.publishing import publish_standings
from tournament.models import Publication, StageKind
from tournament.standings.public import PublicView
from tournament.standings.report import standings_report
from tournament.web.api.base import EventView
from tournament.web.api.board import BoardSerializer, TeamResultSerializer, describe_board, integers
from tournament.web.api.fields import Boolean, Integer, Reason, StrictSerializer
from tournament.web.api.ranking import PlayerResultSerializer, RankSerializer


class TableResultSerializer(StrictSerializer):
    table = serializers.CharField()
    totals = integers(allow_null=True, help_text="Null while the final is held back.")
    through = integers(allow_null=True)


class StageResultSerializer(StrictSerializer):
    kind = serializers.ChoiceField(StageKind.choices)
    tables = TableResultSerializer(many=True)


class StandingsSerializer(StrictSerializer):
    slug = serializers.CharField()
    finished = Boolean()
    teams = TeamResultSerializer(many=True)
    stages = StageResultSerializer(many=True)
    ranking = RankSerializer(many=True, required=False, help_text="In an event with rounds.")
    players = PlayerResultSerializer(
        many=True, required=False, help_text="In an event of individuals."
    )


class PublishSerializer(StrictSerializer):
    note = Reason(required=False)
    note_is_public = Boolean(
        default=False,
        help_text="True shows the note as typed. Else it is withheld unless names are in full.",
    )
    revision = Integer(required=False, help_text="The revision that you checked. If stale: 409.")


class PublicationSerializer(StrictSerializer):
    number = Integer()
    note = serializers.CharField(allow_blank=True)
    published_at = serializers.DateTimeField()


class PublishedBoardSerializer(PublicationSerializer, BoardSerializer):
    pass


class ResultView(EventView):
    to_read = Power.VIEW

    def cached(self, name: str, describe: Callable[[], object]) -> HttpResponse:
        return cached_response(
            self.request,
            self.event,
            f"api-{name}",
            lambda: msgspec.json.encode(describe()),
            content_type="application/json",
        )


class StandingsView(ResultView):
    @extend_schema(responses={200: StandingsSerializer, 304: None})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """What `daidee standings --json` prints. Poll it with `If-None-Match`."""
        return self.cached("standings", lambda: _standings_of(PublicView(self.event)))


class BoardView(ResultView):
    @extend_schema(responses={200: BoardSerializer, 304: None})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The standings with every player, hand and reason."""
        return self.cached("board", lambda: _board_of(PublicView(self.event)))


class PublicationsView(ResultView):
    @extend_schema(responses=PublicationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Every publication, oldest first."""
        view = PublicView(self.event)
        return Response(
            [_heading_of(each, view) for each in self.event.publications.defer("snapshot")]
        )

    @extend_schema(request=PublishSerializer, responses={201: PublicationSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Publish the standings. With no change and no new note, this is the last publication."""
        body = self.read(PublishSerializer)
        publication = publish_standings(event=self.event, by=self.actor, **body)
        return Response(PublicationSerializer(publication).data, status.HTTP_201_CREATED)


class PublicationView(ResultView):
    @extend_schema(responses=PublishedBoardSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        """The board as it was published."""
        publication = self.event.publications.get(number=number)
        view = PublicView(self.event, publication)
        return Response(_heading_of(publication, view) | _board_of(view))


def _standings_of(view: PublicView) -> Any:
    return standings_report(view.event.slug, view.standings, view.people)


def _board_of(view: PublicView) -> Any:
    return describe_board(view.standings, view.names, view.people)


def _heading_of(publication: Publication, view: PublicView) -> Any:
    return PublicationSerializer(publication).data | {"note": view.note_of(publication)}

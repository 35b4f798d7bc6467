"""A list of players as a file."""

import io

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.files.rosters.importing import import_roster, report
from tournament.files.rosters.reading import read_roster
from tournament.web.api.base import EventView
from tournament.web.api.fields import Integer, StrictSerializer
from tournament.web.api.schema import PREVIEW


class ListedPlayerSerializer(StrictSerializer):
    player = serializers.CharField()
    team = serializers.CharField(allow_null=True, help_text="Null for a stand-in.")


class ImportedRosterSerializer(StrictSerializer):
    players = ListedPlayerSerializer(many=True, help_text="In the file's order.")
    added = Integer(help_text="How many of them were not on the roster before.")
    notes = serializers.ListField(child=serializers.CharField())


class RosterFileView(EventView):
    can_preview = True

    @extend_schema(
        tags=["people"],
        parameters=[PREVIEW],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ImportedRosterSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        """Add the players in a CSV, TSV or xlsx file of up to 5 MB, which is the whole body."""
        roster = read_roster(request.stream or io.BytesIO(), self.event)
        entries = import_roster(
            event=self.event,
            players=roster.players,
            by=self.actor,
            dry_run=self.is_preview,
        )
        added = sum(entry.is_new for entry in entries)
        return Response({"players": report(entries), "added": added, "notes": roster.notes})


urlpatterns = [path("roster/", RosterFileView.as_view(), name="roster")]

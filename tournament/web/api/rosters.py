"""A list of players as a file."""

import io

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.files.rosters.choices import Choices, NamesAre
from tournament.files.rosters.delimited import ENCODINGS
from tournament.files.rosters.importing import import_roster, report
from tournament.files.rosters.reading import read_roster
from tournament.web.api.base import EventView
from tournament.web.api.fields import Integer, StrictSerializer
from tournament.web.api.schema import PREVIEW


class ListedPlayerSerializer(StrictSerializer):
    player = serializers.CharField()
    team = serializers.CharField(allow_null=True, help_text="Null for a stand-in or an individual.")
    tag = serializers.CharField(required=False)
    stand_in = serializers.BooleanField(required=False, help_text="Only among individuals.")


class ImportedRosterSerializer(StrictSerializer):
    players = ListedPlayerSerializer(many=True, help_text="In the file's order.")
    added = Integer(help_text="How many of them were not on the roster before.")
    notes = serializers.ListField(child=serializers.CharField())


def _repeatable(help_text: str) -> serializers.ListField:
    child = serializers.CharField(allow_blank=True)
    return serializers.ListField(child=child, required=False, max_length=100, help_text=help_text)


class ChoicesSerializer(StrictSerializer):
    """What would otherwise be guessed. A column is given by its heading or its letter."""

    preview = serializers.BooleanField(required=False, help_text=str(PREVIEW.description))
    name = _repeatable("The name's columns.")
    names_are = serializers.ChoiceField([each.value for each in NamesAre], required=False)
    team = serializers.CharField(required=False, help_text="The team's column.")
    team_is = serializers.CharField(required=False, help_text="One team for all.")
    team_from_sheet = serializers.BooleanField(required=False)
    team_from_above = serializers.BooleanField(required=False)
    team_for = _repeatable("CELL=TEAM, such as 9A=Y09.")
    tag = _repeatable("The tag's columns. Empty for no tag.")
    sheet = _repeatable("The sheets' titles.")
    heading_row = serializers.IntegerField(required=False, min_value=0)
    encoding = serializers.ChoiceField(ENCODINGS, required=False)
    hidden_rows = serializers.BooleanField(required=False)
    skip_repeats = serializers.BooleanField(required=False)


class RosterFileView(EventView):
    can_preview = True

    @extend_schema(
        tags=["people"],
        parameters=[ChoicesSerializer],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ImportedRosterSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        """Add the players in a spreadsheet, CSV or TSV of up to 5 MB, which is the whole body."""
        said = ChoicesSerializer(data=request.query_params)
        said.is_valid(raise_exception=True)
        choices = Choices.as_typed(said.validated_data)
        roster = read_roster(request.stream or io.BytesIO(), self.event, choices)
        entries = import_roster(
            event=self.event,
            players=roster.players,
            by=self.actor,
            dry_run=self.is_preview,
        )
        added = sum(entry.is_new for entry in entries)
        return Response({"players": report(entries), "added": added, "notes": roster.notes})


urlpatterns = [path("roster/", RosterFileView.as_view(), name="roster")]

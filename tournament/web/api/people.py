"""Teams and their players."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.check_in import check_in
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.teams import add_team, remove_team, rename_team
from tournament.models.names import TAG_LENGTH
from tournament.rules import MOST_PLAYERS
from tournament.standings.lookups import TeamsByName
from tournament.web.api.base import EventView
from tournament.web.api.fields import Boolean, Integer, StrictSerializer


class Tag(serializers.CharField):
    """Null where a player has none."""

    def __init__(self) -> None:
        super().__init__(
            max_length=TAG_LENGTH,
            required=False,
            allow_blank=True,
            allow_null=True,
            help_text="Tells namesakes apart: a class and number, say.",
        )

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""

    def to_representation(self, value: str) -> Any:
        return value or None


class TeamSerializer(StrictSerializer):
    id = Integer(read_only=True)
    name = serializers.CharField()


class PlayerSerializer(StrictSerializer):
    id = Integer(read_only=True)
    number = Integer(read_only=True, help_text="Fixed. With names hidden, 7 is “Player 7”.")
    player = serializers.CharField(source="name")
    team = serializers.CharField(allow_null=True, help_text="Its name. Null for a stand-in.")
    tag = Tag()
    checked_in = Boolean(read_only=True)


class CheckInSerializer(StrictSerializer):
    players = serializers.ListField(
        child=Integer(), max_length=MOST_PLAYERS, help_text="Their ids."
    )
    present = Boolean(default=True)


class RosterSerializer(StrictSerializer):
    players = serializers.ListField(child=PlayerSerializer(), max_length=MOST_PLAYERS)


class TeamsView(EventView):
    to_read = Power.VIEW

    @extend_schema(responses=TeamSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The teams, in the event's order."""
        return Response(TeamSerializer(self.event.teams.all(), many=True).data)

    @extend_schema(request=TeamSerializer, responses={201: TeamSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a team."""
        team = add_team(event=self.event, by=self.actor, **self.read(TeamSerializer))
        return Response(TeamSerializer(team).data, status.HTTP_201_CREATED)


class TeamView(EventView):
    @extend_schema(request=TeamSerializer, responses=TeamSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Rename a team."""
        team = self.event.teams.get(pk=id)
        team = rename_team(team=team, by=self.actor, **self.read(TeamSerializer))
        return Response(TeamSerializer(team).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a team that has no players, results or penalties."""
        remove_team(team=self.event.teams.get(pk=id), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayersView(EventView):
    to_read = Power.REFEREE

    @extend_schema(responses=RosterSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The roster."""
        players = self.event.players.select_related("team")
        return Response(RosterSerializer({"players": players}).data)

    @extend_schema(request=RosterSerializer, responses=RosterSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Add players, and get them back with their ids. Sending a list twice adds nobody twice."""
        teams = TeamsByName(self.event)
        listed = self.read(RosterSerializer)["players"]
        people = [
            (each["name"], teams.or_none(each["team"]), each.get("tag", "")) for each in listed
        ]
        players = add_players(event=self.event, players=people, by=self.actor)
        return Response(RosterSerializer({"players": players}).data)


class CheckInView(EventView):
    @extend_schema(request=CheckInSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Mark players as here, or not. Once any is, only those are proposed for seats."""
        check_in(event=self.event, by=self.actor, **self.read(CheckInSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayerView(EventView):
    @extend_schema(request=PlayerSerializer, responses=PlayerSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Change a name or a tag, or the team from the next seating on. A tag left out stays."""
        player = self.event.players.get(pk=id)
        body = self.read(PlayerSerializer)
        team = TeamsByName(self.event).or_none(body["team"])
        player = change_player(
            player=player, name=body["name"], team=team, tag=body.get("tag"), by=self.actor
        )
        return Response(PlayerSerializer(player).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a player who has never been seated."""
        remove_player(player=self.event.players.get(pk=id), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)

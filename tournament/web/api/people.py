"""Teams and their players."""

from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.attendance import withdraw_player
from tournament.changes.check_in import check_in
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.teams import add_team, remove_team, rename_team
from tournament.models import Player
from tournament.models.names import TAG_LENGTH
from tournament.rules import MOST_PLAYERS
from tournament.standings.lookups import TeamsByName
from tournament.web.api.base import EventView
from tournament.web.api.fields import Boolean, Integer, PreviewSerializer, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview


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


class TeamName(serializers.CharField):
    """Only an event of individuals may leave it out, lest a slip make somebody a stand-in."""

    def __init__(self, help_text: str) -> None:
        help_text += " An event of individuals leaves it out."
        super().__init__(allow_null=True, default=None, help_text=help_text)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if data is serializers.empty and not self.context.get("individuals"):
            self.fail("required")
        return super().run_validation(data)


class TeamSerializer(StrictSerializer):
    id = Integer(read_only=True)
    name = serializers.CharField()


class PlayerSerializer(StrictSerializer):
    id = Integer(read_only=True)
    number = Integer(read_only=True, help_text="Fixed. With names hidden, 7 is “Player 7”.")
    player = serializers.CharField(source="name")
    team = TeamName("Its name. Null for a stand-in.")
    tag = Tag()
    checked_in = Boolean(read_only=True)
    stand_in = Boolean(source="is_stand_in", required=False)
    withdrawn = Boolean(required=False, help_text="They are not proposed again, or put through.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        has_no_team = attrs["team"] is None
        if (
            not self.context.get("individuals")
            and attrs.get("is_stand_in", has_no_team) != has_no_team
        ):
            message = _("In an event of teams, a stand-in is a player with no team.")
            raise serializers.ValidationError({"stand_in": [message]})
        return attrs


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


class PlayerChangeView(EventView):
    def set_standing(self, player: Player, body: dict[str, Any]) -> Player:
        """Whether they are a stand-in, and whether they have withdrawn. What is left out stays."""
        if body.get("is_stand_in", player.is_stand_in) != player.is_stand_in:
            player = change_player(
                player=player,
                stand_in=body["is_stand_in"],
                by=self.actor,
                name=player.name,
                team=player.team,
            )
        if body.get("withdrawn", player.withdrawn) != player.withdrawn:
            player = withdraw_player(player=player, withdrawn=body["withdrawn"], by=self.actor)
        return player


class PlayersView(PlayerChangeView):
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
        stand_ins = all(each.get("is_stand_in") for each in listed)
        with transaction.atomic():
            players = add_players(
                event=self.event, players=people, stand_ins=stand_ins, by=self.actor
            )
            players = list(map(self.set_standing, players, listed))
        return Response(RosterSerializer({"players": players}).data)


class CheckInView(EventView):
    @extend_schema(request=CheckInSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Mark players as here, or not. Once any is, only those are proposed for seats."""
        check_in(event=self.event, by=self.actor, **self.read(CheckInSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PlayerView(PlayerChangeView):
    can_preview = True

    @extend_schema(
        request=PlayerSerializer, parameters=[PREVIEW], responses=or_preview(PlayerSerializer)
    )
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Change a player. A new team holds from the next seating on. What is left out stays."""
        change = partial(self.change, self.event.players.get(pk=id), self.read(PlayerSerializer))
        return self.preview_of(change) or Response(PlayerSerializer(change()).data)

    @transaction.atomic
    def change(self, player: Player, body: dict[str, Any]) -> Player:
        team = TeamsByName(self.event).or_none(body["team"])
        player = change_player(
            player=player, name=body["name"], team=team, tag=body.get("tag"), by=self.actor
        )
        return self.set_standing(player, body)

    @extend_schema(parameters=[PREVIEW], responses={200: PreviewSerializer, 204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a player who has never been seated."""
        change = partial(remove_player, player=self.event.players.get(pk=id), by=self.actor)
        if previewed := self.preview_of(change):
            return previewed
        change()
        return Response(status=status.HTTP_204_NO_CONTENT)

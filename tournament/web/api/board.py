"""The standings with their names and reasons: what the board shows, as JSON."""

from typing import Any

from rest_framework import serializers

from tournament.models import StageKind
from tournament.standings.explanations import explain_table, explain_team
from tournament.standings.prospects import Prospect, prospects
from tournament.standings.report import team_report
from tournament.standings.values import (
    Occupant,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
)
from tournament.web.api.fields import Boolean, Integer, StrictSerializer
from tournament.web.api.hands import ResultSerializer


def integers(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=Integer(), **kwargs)


def sentences() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class OccupantSerializer(StrictSerializer):
    id = Integer()
    player = serializers.CharField()
    team = serializers.CharField(allow_null=True)
    from_hand = Integer()


class SeatSerializer(StrictSerializer):
    occupants = OccupantSerializer(many=True, help_text="Who sat down first, then any substitutes.")
    points = integers()
    dropped = integers(help_text="The numbers of the hands that do not count.")
    total = Integer(allow_null=True)
    drawn = serializers.CharField(allow_null=True)


class TableSerializer(StrictSerializer):
    table = serializers.CharField()
    sheet = serializers.UUIDField()
    seats = SeatSerializer(many=True)
    hands = ResultSerializer(many=True)
    next_hand = Integer(allow_null=True)
    next_leader = Integer(allow_null=True)
    closed_early = serializers.CharField(allow_blank=True)
    through = integers(allow_null=True)
    would_go_through = integers(help_text="If it ended now, and with no draw. Empty once settled.")
    held_back = Boolean(help_text="Its hands are kept for the ceremony, and its totals are null.")
    tied = integers(help_text="The seats that are level across the line.")
    reasons = sentences()


class BoardStageSerializer(StrictSerializer):
    kind = serializers.ChoiceField(StageKind.choices)
    hands_played = Integer()
    hands_counted = Integer()
    override = serializers.CharField(allow_blank=True)
    marked = Boolean(help_text="Who went through has changed since it was seated.")
    awaited_draws = serializers.ListField(
        child=serializers.CharField(), help_text="Earlier tables whose draw may yet mark it."
    )
    given_up = serializers.DictField(
        child=Integer(), help_text="By team, the berths that have no seat in it."
    )
    tables = TableSerializer(many=True)


class TeamResultSerializer(StrictSerializer):
    team = serializers.CharField()
    place = Integer(allow_null=True)
    reward = Integer(allow_null=True)
    penalties = Integer()
    total = Integer(allow_null=True)


class BoardTeamSerializer(TeamResultSerializer):
    forfeited = Boolean()
    reasons = sentences()


class BoardSerializer(StrictSerializer):
    finished = Boolean()
    teams = BoardTeamSerializer(many=True)
    stages = BoardStageSerializer(many=True)


def describe_board(standings: Standings, names: dict[int, str]) -> Any:
    teams = [
        team_report(team) | {"forfeited": team.forfeited, "reasons": explain_team(team, standings)}
        for team in standings.teams
    ]
    stages = [
        {
            "kind": stage.kind,
            "hands_played": stage.counting.played,
            "hands_counted": stage.counting.counted,
            "override": stage.override,
            "marked": stage.marked,
            "awaited_draws": stage.awaited_draws,
            "given_up": {team.name: count for team, count in stage.given_up},
            "tables": [describe_table(table, stage, names) for table in stage.tables],
        }
        for stage in standings.seated_stages
    ]
    return {"finished": standings.finished, "teams": teams, "stages": stages}


def describe_table(table: TableStanding, stage: StageStanding, names: dict[int, str]) -> Any:
    return {
        "table": table.name,
        "sheet": table.sheet,
        "seats": [_describe_seat(seat, table, names) for seat in table.seats],
        "hands": ResultSerializer(table.results, many=True).data,
        "next_hand": table.next_hand,
        "next_leader": table.next_leader,
        "closed_early": table.closed_early,
        "through": table.through,
        "would_go_through": [
            seat for seat, each in prospects(table, stage).items() if each is Prospect.WOULD_GO
        ],
        "held_back": table.held_back,
        "tied": table.tied,
        "reasons": explain_table(table, stage, names),
    }


def _describe_seat(
    seat: SeatStanding, table: TableStanding, names: dict[int, str]
) -> dict[str, Any]:
    return {
        "occupants": [_describe_occupant(occupant, names) for occupant in seat.occupants],
        "points": seat.tally.points,
        "dropped": seat.tally.dropped,
        "total": None if table.held_back else seat.tally.total,
        "drawn": seat.drawn,
    }


def _describe_occupant(occupant: Occupant, names: dict[int, str]) -> dict[str, Any]:
    return {
        "id": occupant.player,
        "player": names[occupant.player],
        "team": occupant.team and occupant.team.name,
        "from_hand": occupant.from_hand,
    }

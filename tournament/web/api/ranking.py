"""The ranking, the cut and individuals' places, as the standings and the board give them.

`standings.report` makes each row, since the command prints it too. The board adds to that row.
"""

from typing import Any

from rest_framework import serializers

from tournament.standings.player_reasons import explain_players
from tournament.standings.report import People, players_report, ranking_report, score_report
from tournament.standings.values import RoundResult, Standings
from tournament.web.api.fields import Boolean, Integer, ReplySerializer


class NamedSerializer(ReplySerializer):
    player = serializers.CharField()
    tag = serializers.CharField(allow_null=True)


class RankSerializer(NamedSerializer):
    team = serializers.CharField(allow_null=True)
    rank = Integer()
    table_points = serializers.FloatField(help_text="Rounded to two places.")
    net = Integer()
    through = Boolean(allow_null=True, help_text="Null until the cut is settled, or with no cut.")


class RoundResultSerializer(ReplySerializer):
    round = Integer()
    table = serializers.CharField(allow_null=True, help_text="Null for a bye.")
    table_points = serializers.FloatField(allow_null=True, help_text="Null until the table counts.")
    net = Integer(allow_null=True)


class BoardRankSerializer(RankSerializer):
    id = Integer()
    previous_rank = Integer(allow_null=True)
    withdrawn = Boolean()
    drawn = serializers.CharField(allow_null=True, help_text="The card drawn across the cut.")
    results = RoundResultSerializer(many=True, help_text="A missed round has none.")


class PlayerResultSerializer(NamedSerializer):
    place = Integer(allow_null=True)
    reward = Integer(allow_null=True)
    penalties = Integer()
    total = Integer(allow_null=True)


class BoardPlayerSerializer(PlayerResultSerializer):
    id = Integer()
    reasons = serializers.ListField(child=serializers.CharField())


class CutSerializer(ReplySerializer):
    size = Integer()
    tied = serializers.ListField(child=Integer(), help_text="The ids of those level across it.")
    needs_draw = Boolean()


def describe_ranking(standings: Standings, people: People) -> list[dict[str, Any]]:
    return [
        reported
        | {
            "id": row.player,
            "previous_rank": row.previous_rank,
            "withdrawn": row.withdrawn,
            "drawn": row.drawn and str(row.drawn),
            "results": list(map(_describe_result, row.results)),
        }
        for row, reported in zip(standings.ranking, ranking_report(standings, people), strict=True)
    ]


def describe_players(standings: Standings, people: People) -> list[dict[str, Any]]:
    reasons = explain_players(standings)
    return [
        reported | {"id": row.player, "reasons": reasons[row.player]}
        for row, reported in zip(standings.players, players_report(standings, people), strict=True)
    ]


def _describe_result(result: RoundResult) -> dict[str, Any]:
    score = result.score
    figures = dict.fromkeys(["table_points", "net"]) if score is None else score_report(score)
    return {"round": result.round, "table": result.table or None, **figures}

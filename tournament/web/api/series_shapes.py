"""What a series' routes take and give."""

from typing import Any

from rest_framework import serializers

from tournament.rules import MOST_PLAYERS
from tournament.standings.series.columns import ContestState
from tournament.standings.series.table import SeriesTable
from tournament.web.api.fields import Boolean, Integer, StrictSerializer

_UNSEEN = "The series' revision as you last saw it. If it has moved on, the answer is 409."


class SeriesSerializer(StrictSerializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    individuals = Boolean(required=False, help_text="It adds up players' totals, and not teams'.")
    best = Integer(required=False, allow_null=True, help_text="How many results count. Null: all.")
    public = Boolean(required=False)
    short_names = Boolean(required=False, help_text="For players whose points are typed in.")


class SeriesSettingsSerializer(SeriesSerializer):
    slug = serializers.CharField(read_only=True)
    individuals = Boolean(read_only=True)
    organisers = serializers.ListField(
        source="usernames", child=serializers.CharField(), max_length=100
    )
    revision = Integer(required=False, help_text=_UNSEEN)


class SeriesNameSerializer(StrictSerializer):
    name = serializers.CharField(help_text="The series' name, since this cannot be undone.")


class SeriesEventSerializer(StrictSerializer):
    event = serializers.SlugField()


class AwardSerializer(StrictSerializer):
    name = serializers.CharField(help_text="A player's tag goes after it: `Ada Wong (1A)`.")
    points = Integer()


class TypedContestSerializer(StrictSerializer):
    name = serializers.CharField()
    awards = serializers.ListField(child=AwardSerializer(), max_length=MOST_PLAYERS)

    def validate_awards(self, awards: list[dict[str, Any]]) -> list[tuple[str, int]]:
        return [(each["name"], each["points"]) for each in awards]


class ContestCorrectionSerializer(TypedContestSerializer):
    revision = Integer(required=False, help_text=_UNSEEN)


class ContestSerializer(StrictSerializer):
    id = Integer()
    name = serializers.CharField(source="__str__")
    event = serializers.CharField(source="event.slug", allow_null=True)
    awards = AwardSerializer(many=True, help_text="Empty for an event.")


class MergeSerializer(StrictSerializer):
    id = Integer(read_only=True)
    name = serializers.CharField()
    same_as = serializers.CharField(help_text="The table shows both under this name.")


class SeriesEntrySerializer(StrictSerializer):
    revision = Integer()
    at = serializers.DateTimeField()
    sentence = serializers.CharField()


class SeriesResultSerializer(StrictSerializer):
    contest = serializers.CharField()
    points = Integer(allow_null=True, help_text="Null if they did not take part.")
    dropped = Boolean(help_text="It is outside their best few.")


class SeriesRowSerializer(StrictSerializer):
    place = Integer()
    name = serializers.CharField()
    seen_in = serializers.CharField(help_text="A contest, if the name alone does not say who.")
    total = Integer()
    reason = serializers.CharField()
    results = SeriesResultSerializer(source="cells", many=True)


class SeriesColumnSerializer(StrictSerializer):
    name = serializers.CharField()
    event = serializers.CharField(allow_null=True)
    state = serializers.ChoiceField(
        [ContestState.COUNTED, ContestState.AWAITED, ContestState.HELD_BACK]
    )
    champions = serializers.ListField(child=serializers.CharField())


class SeriesTableSerializer(StrictSerializer):
    series = SeriesSerializer()
    contests = SeriesColumnSerializer(many=True)
    rows = SeriesRowSerializer(many=True)


def describe_table(table: SeriesTable) -> Any:
    contests = [
        {
            "name": column.name,
            "event": column.contest.event.slug if column.contest.event else None,
            "state": column.state,
            "champions": [row.label for row in champions],
        }
        for column, champions in table.roll
    ]
    return SeriesTableSerializer(
        {"series": table.series, "contests": contests, "rows": table.rows}
    ).data

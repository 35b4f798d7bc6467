"""The standings with their names and reasons: what the board shows, as JSON.

The standings know players by id, and hold no words. A `Shown…` adds what a reader needs to one
of their parts, and the serializer after it both documents and renders that part.
"""

from dataclasses import dataclass, field
from typing import Any

from rest_framework import serializers

from tournament.models import StageKind
from tournament.standings.explanations import explain_table, explain_team
from tournament.standings.prospects import Prospect, prospects
from tournament.standings.report import Named, People
from tournament.standings.values import (
    Occupant,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
    TeamStanding,
    entrant_name,
)
from tournament.web.api.fields import Boolean, Integer, ReplySerializer
from tournament.web.api.hands import ResultSerializer
from tournament.web.api.ranking import (
    BoardPlayerSerializer,
    BoardRankSerializer,
    CutSerializer,
    describe_players,
    describe_ranking,
)


def integers(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=Integer(), **kwargs)


def sentences() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


@dataclass
class ShownOccupant:
    occupant: Occupant
    name: str

    @property
    def stand_in(self) -> bool:
        return self.occupant.entrant is None


class OccupantSerializer(ReplySerializer):
    id = Integer(source="occupant.player")
    player = serializers.CharField(source="name")
    team = serializers.CharField(source="occupant.team.name", allow_null=True)
    from_hand = Integer(source="occupant.from_hand")
    stand_in = Boolean()


@dataclass
class ShownSeat:
    seat: SeatStanding
    table: TableStanding
    names: dict[int, str]

    @property
    def occupants(self) -> list[ShownOccupant]:
        return [ShownOccupant(each, self.names[each.player]) for each in self.seat.occupants]

    @property
    def total(self) -> int | None:
        return None if self.table.held_back else self.seat.tally.total


class SeatSerializer(ReplySerializer):
    occupants = OccupantSerializer(many=True, help_text="Who sat down first, then any substitutes.")
    points = integers(source="seat.tally.points")
    dropped = integers(
        source="seat.tally.dropped", help_text="The numbers of the hands that do not count."
    )
    total = Integer(allow_null=True)
    drawn = serializers.CharField(source="seat.drawn", allow_null=True)


@dataclass
class ShownTable:
    table: TableStanding
    stage: StageStanding
    names: dict[int, str]

    @property
    def seats(self) -> list[ShownSeat]:
        return [ShownSeat(seat, self.table, self.names) for seat in self.table.seats]

    @property
    def would_go_through(self) -> list[int]:
        by_seat = prospects(self.table, self.stage)
        return [seat for seat, each in by_seat.items() if each is Prospect.WOULD_GO]

    @property
    def reasons(self) -> list[str]:
        return explain_table(self.table, self.stage, self.names)


class TableSerializer(ReplySerializer):
    table = serializers.CharField(source="table.name")
    sheet = serializers.UUIDField(source="table.sheet")
    seats = SeatSerializer(many=True)
    hands = ResultSerializer(source="table.results", many=True)
    next_hand = Integer(source="table.next_hand", allow_null=True)
    next_leader = Integer(source="table.next_leader", allow_null=True)
    closed_early = serializers.CharField(source="table.closed_early", allow_blank=True)
    through = integers(source="table.through", allow_null=True)
    would_go_through = integers(help_text="If it ended now, and with no draw. Empty once settled.")
    held_back = Boolean(
        source="table.held_back",
        help_text="Its hands are kept for the ceremony, and its totals are null.",
    )
    tied = integers(source="table.tied", help_text="The seats that are level across the line.")
    unconfirmed = integers(
        source="table.unconfirmed", help_text="The hands that a player entered, until confirmed."
    )
    reasons = sentences()


@dataclass
class ShownStage:
    stage: StageStanding
    names: dict[int, str]

    @property
    def given_up(self) -> dict[str, int]:
        return {entrant_name(who, self.names): count for who, count in self.stage.given_up}

    @property
    def byes(self) -> list[ShownOccupant]:
        return [ShownOccupant(each, self.names[each.player]) for each in self.stage.byes]

    @property
    def tables(self) -> list[ShownTable]:
        return [ShownTable(table, self.stage, self.names) for table in self.stage.tables]


class BoardStageSerializer(ReplySerializer):
    kind = serializers.ChoiceField(StageKind.choices, source="stage.kind")
    key = serializers.CharField(source="stage.key", help_text="Such as `heats` or `round-2`.")
    byes = OccupantSerializer(many=True)
    hands_played = Integer(source="stage.counting.played")
    hands_counted = Integer(source="stage.counting.counted")
    override = serializers.CharField(source="stage.override", allow_blank=True)
    marked = Boolean(
        source="stage.marked", help_text="Who went through has changed since it was seated."
    )
    awaited_draws = serializers.ListField(
        source="stage.awaited_draws",
        child=serializers.CharField(),
        help_text="Earlier tables whose draw may yet mark it.",
    )
    given_up = serializers.DictField(
        child=Integer(), help_text="By team or individual, the berths that have no seat in it."
    )
    tables = TableSerializer(many=True)


@dataclass
class ShownTeam:
    standing: TeamStanding
    standings: Standings

    @property
    def penalties(self) -> int:
        return len(self.standing.penalties)

    @property
    def reasons(self) -> list[str]:
        return explain_team(self.standing, self.standings)


class TeamResultSerializer(ReplySerializer):
    team = serializers.CharField(source="standing.team.name")
    place = Integer(source="standing.place", allow_null=True)
    reward = Integer(source="standing.reward", allow_null=True)
    penalties = Integer()
    total = Integer(source="standing.total", allow_null=True)


class BoardTeamSerializer(TeamResultSerializer):
    forfeited = Boolean(source="standing.forfeited")
    reasons = sentences()


@dataclass
class ShownBoard:
    standings: Standings
    names: dict[int, str]
    people: People = field(default_factory=dict)

    @property
    def ranking(self) -> list[dict[str, Any]]:
        return describe_ranking(self.standings, self.people)

    @property
    def players(self) -> list[dict[str, Any]]:
        return describe_players(self.standings, self.people)

    @property
    def teams(self) -> list[ShownTeam]:
        return [ShownTeam(team, self.standings) for team in self.standings.teams]

    @property
    def stages(self) -> list[ShownStage]:
        return [ShownStage(stage, self.names) for stage in self.standings.seated_stages]


class BoardSerializer(ReplySerializer):
    finished = Boolean(source="standings.finished")
    teams = BoardTeamSerializer(many=True)
    players = BoardPlayerSerializer(many=True, help_text="In an event of individuals.")
    ranking = BoardRankSerializer(many=True, help_text="In an event with rounds.")
    cut = CutSerializer(source="standings.cut", allow_null=True)
    stages = BoardStageSerializer(many=True)


def describe_board(
    standings: Standings, names: dict[int, str], people: People | None = None
) -> Any:
    """`people` has the tags apart from the names."""
    people = people or {player: Named(name) for player, name in names.items()}
    return BoardSerializer.render(ShownBoard(standings, names, people))


def describe_table(table: TableStanding, stage: StageStanding, names: dict[int, str]) -> Any:
    return TableSerializer.render(ShownTable(table, stage, names))

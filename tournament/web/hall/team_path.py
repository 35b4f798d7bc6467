"""A team's way through the event: the seats that it has held, stage by stage."""

from typing import NamedTuple

from tournament.standings.berths import berths_won
from tournament.standings.values import StageStanding, Standings, TableStanding, TeamTag


class Leg(NamedTuple):
    stage: StageStanding
    tables: list[TableStanding]
    berths: int


def path_of(team: TeamTag, standings: Standings) -> list[Leg]:
    """The latest stage first, as on the board."""

    def has_a_seat(table: TableStanding) -> bool:
        return any(seat.occupants[0].team == team for seat in table.seats)

    return [
        Leg(stage, list(filter(has_a_seat, stage.tables)), berths_won(stage)[team])
        for stage in reversed(standings.seated_stages)
    ]

"""The standings as frozen values, with players by id.

A publication is read back into these, so a field that `snapshots` does not store has a default.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self
from uuid import UUID

from msgspec import Struct
from msgspec.structs import force_setattr

from games.cards import Card
from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.totals import Counting, Tally
from tournament.models import Onward, StageKind, Team
from tournament.models.stages import stage_label, usual_place
from tournament.rules import EventRules, HandResult


class TeamTag(Struct, frozen=True):
    id: int
    name: str
    position: int

    @classmethod
    def of(cls, team: Team) -> Self:
        return cls(team.pk, team.name, team.position)

    @classmethod
    def or_none(cls, team: Team | None) -> Self | None:
        return cls.of(team) if team else None


class Occupant(Struct, frozen=True):
    """Somebody who held a seat. With no team, they are a stand-in."""

    player: int
    team: TeamTag | None
    from_hand: int = 1


class SeatStanding(Struct, frozen=True):
    number: int
    occupants: tuple[Occupant, ...]
    """Who sat down first, and then each substitute."""
    tally: Tally
    drawn: Card | None

    @property
    def player(self) -> int:
        return self.occupants[-1].player

    @property
    def team(self) -> TeamTag | None:
        return self.occupants[-1].team

    def occupant_at(self, hand: int) -> Occupant:
        return [each for each in self.occupants if each.from_hand <= hand][-1]

    def player_at(self, hand: int) -> int:
        return self.occupant_at(hand).player


class TableStanding(Struct, frozen=True):
    name: str
    sheet: UUID
    seats: tuple[SeatStanding, ...]
    results: tuple[HandResult, ...]
    closed_early: str
    complete: bool
    """It has played all its hands, or counts as having done so."""
    through: tuple[int, ...] | None
    tied: tuple[int, ...]
    held_back: bool = False
    """Its hands are kept from the public, and its tallies are empty."""
    game_name: str = DEFAULT_GAME.name

    @property
    def game(self) -> AnyGame:
        return TABLE_GAMES[self.game_name]

    @property
    def needs_draw(self) -> bool:
        return bool(self.tied) and self.through is None

    @property
    def qualifiers(self) -> list[SeatStanding]:
        return [self.seats[number - 1] for number in self.through or ()]

    @property
    def next_hand(self) -> int | None:
        return None if self.complete or self.held_back else len(self.results) + 1

    @property
    def next_leader(self) -> int | None:
        """None where the last hand does not decide it, as before hand 1."""
        return self.game.next_leader(self.results[-1], len(self.results)) if self.results else None


class StageStanding(Struct, frozen=True, dict=True):
    kind: StageKind
    table_count: int
    advance: int
    counting: Counting
    override: str
    tables: tuple[TableStanding, ...]
    """Empty until the stage is seated."""
    marked: bool = False
    """Who went through has changed since this stage was seated, and nobody has ruled on it."""
    awaited_draws: tuple[str, ...] = ()
    """The tables of the stage before whose draw this stage's seating still depends on."""
    given_up: tuple[tuple[TeamTag, int], ...] = ()
    """Each team that won berths which have no seat here, and how many."""
    game_name: str = DEFAULT_GAME.name
    # As on `Stage`. Without a key, all four are those of the kind in the school's format.
    key: str = ""
    position: int = 0
    prefix: str = ""
    onward: Onward = Onward.BY_TABLE

    def __post_init__(self) -> None:
        if not self.key:
            for field, value in usual_place(self.kind).items():
                force_setattr(self, field, value)

    @property
    def game(self) -> AnyGame:
        return TABLE_GAMES[self.game_name]

    @property
    def label(self) -> str:
        return stage_label(self.key)

    @property
    def is_final(self) -> bool:
        return self.onward is Onward.NONE

    @property
    def seat_count(self) -> int:
        return self.table_count * len(self.game.seats)

    def table_name(self, number: int) -> str:
        return f"{self.prefix}{number}"

    @property
    def unsettled(self) -> list[str]:
        return [table.name for table in self.tables if table.through is None]

    def seats(self) -> Iterator[SeatStanding]:
        for table in self.tables:
            yield from table.seats

    # Each team's reasons ask for these, so they are counted once and not once for each team.

    @cached_property
    def seats_by_team(self) -> Mapping[TeamTag, int]:
        """By who sat down first."""
        return Counter(team for seat in self.seats() if (team := seat.occupants[0].team))

    @cached_property
    def berths_by_team(self) -> Mapping[TeamTag, int]:
        return Counter(seat.team for each in self.tables for seat in each.qualifiers if seat.team)


class TeamStanding(Struct, frozen=True):
    team: TeamTag
    forfeited: bool
    penalties: tuple[str, ...]
    """The reason for each."""
    final_total: int | None = None
    place: int | None = None
    reward: int | None = None
    total: int | None = None


class Standings(Struct, frozen=True, dict=True):
    rules: EventRules
    stages: tuple[StageStanding, ...]
    """The stages of the format, seated or not."""
    teams: tuple[TeamStanding, ...]
    """Best total first once the event is finished, and in the event's order before."""
    finished: bool

    @property
    def seated_stages(self) -> list[StageStanding]:
        return [stage for stage in self.stages if stage.tables]

    @property
    def tables(self) -> dict[str, TableStanding]:
        return {table.name: table for stage in self.stages for table in stage.tables}

    @cached_property
    def teams_by_place(self) -> Mapping[int | None, Sequence[TeamStanding]]:
        places = defaultdict(list)
        for team in self.teams:
            places[team.place].append(team)
        return dict(places)

    @cached_property
    def teams_in_the_final(self) -> int:
        return sum(team.final_total is not None for team in self.teams)

    def stages_before(self, kind: str) -> list[StageStanding]:
        """`kind` is a stage's key, or the kind of one that the format leaves out."""
        positions = {stage.key: stage.position for stage in self.stages}
        position = positions[kind] if kind in positions else StageKind(kind).position
        return [stage for stage in self.stages if stage.position < position]

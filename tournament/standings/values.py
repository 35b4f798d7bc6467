"""The standings as frozen values, with players by id.

A publication is read back into these, so a field that `snapshots` does not store has a default.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID

from msgspec import Struct
from msgspec.structs import force_setattr

from games.cards import Card
from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.ranking import Score
from scoring.totals import Counting, Tally
from tournament.models import Onward, StageKind, Team
from tournament.models.stages import stage_label, usual_place
from tournament.rules import AnyRules, HandResult, RoundRules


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


class PlayerTag(NamedTuple):
    id: int

    @property
    def position(self) -> int:
        """In the roster's order."""
        return self.id


Entrant = TeamTag | PlayerTag
"""What holds a berth and takes a place: a team, or in an event of individuals a player."""


def entrant_name(entrant: Entrant, names: Mapping[int, str]) -> str:
    return entrant.name if isinstance(entrant, TeamTag) else names[entrant.id]


class Occupant(Struct, frozen=True):
    """Somebody who held a seat, or had a bye."""

    player: int
    team: TeamTag | None
    from_hand: int = 1
    individual: bool = False

    @property
    def entrant(self) -> Entrant | None:
        """Whom they play for. None makes them a stand-in."""
        return PlayerTag(self.player) if self.individual else self.team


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

    @property
    def entrant(self) -> Entrant | None:
        return self.occupants[-1].entrant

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
    unconfirmed: tuple[int, ...] = ()
    """The hands that a player has entered and nobody has confirmed. They count all the same."""

    @property
    def game(self) -> AnyGame:
        return TABLE_GAMES[self.game_name]

    @property
    def needs_draw(self) -> bool:
        return bool(self.tied) and self.through is None

    @property
    def qualifiers(self) -> list[SeatStanding]:
        return [self.seats[number - 1] for number in self.through or ()]

    def place_of(self, seat: SeatStanding) -> int:
        """By totals, among all the seats. Level seats share one."""
        first = self.game.best.first
        return 1 + sum(first(each.tally.total) < first(seat.tally.total) for each in self.seats)

    @property
    def next_hand(self) -> int | None:
        return None if self.complete or self.held_back else len(self.results) + 1

    @property
    def next_leader(self) -> int | None:
        """None where the last hand does not decide it, as before hand 1."""
        return self.game.next_leader(self.results[-1], len(self.results)) if self.results else None


class Cut(Struct, frozen=True):
    """Who goes on from the rounds."""

    size: int
    through: tuple[Occupant, ...] | None = None
    """In the ranking's order. None until the rounds are over and any draw is made."""
    tied: tuple[int, ...] = ()
    """The players who are level across the line."""

    @property
    def needs_draw(self) -> bool:
        return bool(self.tied) and self.through is None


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
    given_up: tuple[tuple[Entrant, int], ...] = ()
    """Each entrant that won berths which have no seat here, and how many."""
    game_name: str = DEFAULT_GAME.name
    # As on `Stage`. Without a key, all four are those of the kind in the school's format.
    key: str = ""
    position: int = 0
    prefix: str = ""
    onward: Onward = Onward.BY_TABLE
    byes: tuple[Occupant, ...] = ()
    cut: Cut | None = None
    """On the last round alone, if a stage follows."""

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
    def is_round(self) -> bool:
        return self.onward is Onward.BY_RANKING

    @property
    def seat_count(self) -> int:
        return self.table_count * len(self.game.seats)

    def table_name(self, number: int) -> str:
        return f"{self.prefix}{number}"

    @property
    def has_begun(self) -> bool:
        return any(table.results or table.complete or table.held_back for table in self.tables)

    @property
    def unsettled(self) -> list[str]:
        """The tables that the next stage has to wait for."""
        if self.is_round:
            return [table.name for table in self.tables if not table.complete]
        return [table.name for table in self.tables if table.through is None]

    @property
    def qualifiers(self) -> Sequence[Occupant]:
        if self.is_round:
            return (self.cut and self.cut.through) or ()
        return [seat.occupants[-1] for table in self.tables for seat in table.qualifiers]

    def seats(self) -> Iterator[SeatStanding]:
        for table in self.tables:
            yield from table.seats

    # Each entrant's reasons ask for these, so they are counted once and not once for each.

    @cached_property
    def seats_by_team(self) -> Mapping[Entrant, int]:
        """By who sat down first."""
        return Counter(filter(None, (seat.occupants[0].entrant for seat in self.seats())))

    @cached_property
    def berths_by_team(self) -> Mapping[Entrant, int]:
        return Counter(filter(None, (each.entrant for each in self.qualifiers)))


class RoundResult(Struct, frozen=True):
    """What one round has given one player."""

    round: int
    score: Score | None
    """None until the table counts."""
    table: str = ""
    """Empty for a bye."""
    seat: int = 0
    left: bool = False
    """Somebody took the seat over."""


class RankedPlayer(Struct, frozen=True):
    player: int
    team: TeamTag | None
    rank: int
    score: Score
    results: tuple[RoundResult, ...]
    """A round that they missed has none."""
    previous_rank: int | None = None
    """Before the latest round in which a table counts."""
    withdrawn: bool = False
    drawn: Card | None = None

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.player, self.team, individual=self.team is None)


class PlayerStanding(Struct, frozen=True):
    """For an individual, what a `TeamStanding` is for a team."""

    player: int
    penalties: tuple[str, ...]
    final_total: int | None = None
    place: int | None = None
    reward: int | None = None
    total: int | None = None

    @property
    def entrant(self) -> Entrant:
        return PlayerTag(self.player)


class TeamStanding(Struct, frozen=True):
    team: TeamTag
    forfeited: bool
    penalties: tuple[str, ...]
    """The reason for each."""
    final_total: int | None = None
    place: int | None = None
    reward: int | None = None
    total: int | None = None
    score: Score | None = None
    """Where the rounds decide the event: the sum of its `scorers`' scores so far."""
    scorers: tuple[int, ...] = ()

    @property
    def entrant(self) -> Entrant:
        return self.team


class Standings(Struct, frozen=True, dict=True):
    rules: AnyRules
    stages: tuple[StageStanding, ...]
    """The stages of the format, seated or not."""
    teams: tuple[TeamStanding, ...]
    """Best total first once the event is finished, and in the event's order before."""
    finished: bool
    individuals: bool = False
    players: tuple[PlayerStanding, ...] = ()
    """In an event of individuals. Best place first once it is finished."""
    rounds: RoundRules | None = None
    ranking: tuple[RankedPlayer, ...] = ()

    @property
    def entrants(self) -> Sequence[TeamStanding | PlayerStanding]:
        return self.players if self.individuals else self.teams

    @property
    def round_stages(self) -> tuple[StageStanding, ...]:
        return self.stages[: self.rounds.count] if self.rounds else ()

    @property
    def knock_out(self) -> tuple[StageStanding, ...]:
        return self.stages[len(self.round_stages) :]

    @property
    def final(self) -> StageStanding | None:
        return self.stages[-1] if self.stages[-1].is_final else None

    @property
    def cut(self) -> Cut | None:
        return self.round_stages[-1].cut if self.rounds else None

    @property
    def rounds_are_over(self) -> bool:
        return all(stage.tables and not stage.unsettled for stage in self.round_stages)

    @property
    def is_played_out(self) -> bool:
        """What `finished` is read from. A final with one entrant needs no hands."""
        if self.final is None:
            return self.rounds_are_over
        entrants = {seat.entrant for seat in self.final.seats()} - {None}
        return len(entrants) == 1 or any(table.complete for table in self.final.tables)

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

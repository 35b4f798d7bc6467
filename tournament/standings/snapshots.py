"""The stored form of a publication.

It is declared apart from the live `Standings`, so that those can grow without touching what was
announced. To change it, raise `VERSION` and add an upgrade from the one before.
"""

from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.catalogue import read_result
from tournament.rules import EVENT_RULES
from tournament.standings.values import Standings, TableStanding

VERSION = 3

Stored = dict[str, Any]


class _Team(Struct):
    id: int
    name: str
    position: int


class _Occupant(Struct):
    player: int
    """By id, so that a name can be mended or hidden afterwards."""
    team: _Team | None
    from_hand: int
    individual: bool = False


class _Tally(Struct):
    points: list[int]
    dropped: list[int]
    total: int


class _Seat(Struct):
    number: int
    occupants: list[_Occupant]
    tally: _Tally
    drawn: str | None


class _Table(Struct):
    name: str
    sheet: UUID | None
    seats: list[_Seat]
    results: list[Stored]
    closed_early: str
    complete: bool
    through: list[int] | None
    tied: list[int]
    game_name: str


class _Counting(Struct):
    played: int
    counted: int
    penalty_hands_always_count: bool


class _Cut(Struct):
    size: int
    through: list[_Occupant] | None
    tied: list[int]


class _Stage(Struct):
    kind: str
    table_count: int
    advance: int
    counting: _Counting
    override: str
    tables: list[_Table]
    game_name: str
    key: str
    position: int
    prefix: str
    onward: str
    byes: list[_Occupant] = []
    cut: _Cut | None = None


class _Score(Struct):
    sixtieths: int
    net: int


class _RoundResult(Struct):
    round: int
    score: _Score | None
    table: str
    seat: int
    left: bool


class _Ranked(Struct):
    player: int
    team: _Team | None
    rank: int
    score: _Score
    results: list[_RoundResult]
    previous_rank: int | None
    withdrawn: bool
    drawn: str | None


class _PlayerOutcome(Struct):
    player: int
    penalties: list[str]
    final_total: int | None
    place: int | None
    reward: int | None
    total: int | None


class _Outcome(Struct):
    team: _Team
    forfeited: bool
    penalties: list[str]
    final_total: int | None
    place: int | None
    reward: int | None
    total: int | None
    score: _Score | None = None
    scorers: list[int] = []


class _Snapshot(Struct):
    rules: Stored
    stages: list[_Stage]
    teams: list[_Outcome]
    finished: bool
    individuals: bool = False
    players: list[_PlayerOutcome] = []
    rounds: Stored | None = None
    ranking: list[_Ranked] = []
    version: int = VERSION

    def announcement(self) -> object:
        """What the hall was told. A rule or a sheet counts only through the figures it gives."""
        stages = [
            replace(stage, tables=[replace(table, sheet=None) for table in stage.tables])
            for stage in self.stages
        ]
        ranking = [replace(row, withdrawn=False) for row in self.ranking]
        return stages, self.teams, self.players, ranking


def _name_stages_and_games(stored: Stored) -> Stored:
    """Version 1 knew one game, and a stage by its kind alone."""
    places = {
        "heats": {"key": "heats", "position": 0, "prefix": "H", "onward": "by_table"},
        "semis": {"key": "semis", "position": 1, "prefix": "S", "onward": "by_table"},
        "final": {"key": "final", "position": 2, "prefix": "F", "onward": "none"},
    }
    game = {"game_name": "big-two"}
    stages = [
        stage | places[stage["kind"]] | game | {"tables": [each | game for each in stage["tables"]]}
        for stage in stored["stages"]
    ]
    return stored | {"stages": stages, "version": 2}


def _allow_for_rounds(stored: Stored) -> Stored:
    """Version 2 had no rounds and no individuals, which the defaults above say."""
    return stored | {"version": 3}


_UPGRADES: dict[int, Callable[[Stored], Stored]] = {1: _name_stages_and_games, 2: _allow_for_rounds}
"""From each earlier version to the next."""


def write_snapshot(standings: Standings) -> Stored:
    stored: Stored = msgspec.to_builtins(_snapshot_of(standings))
    return stored


def read_snapshot(stored: Stored) -> Standings:
    """The rules and the results take their shapes from the game."""
    loose = msgspec.convert(_upgraded(stored), Standings)

    def with_results(table: TableStanding) -> TableStanding:
        return replace(table, results=tuple(map(read_result, table.results)))

    stages = (replace(each, tables=tuple(map(with_results, each.tables))) for each in loose.stages)
    rules = msgspec.convert(loose.rules, EVENT_RULES[loose.stages[0].game_name])
    return replace(loose, rules=rules, stages=tuple(stages))


def announces(stored: Stored, standings: Standings) -> bool:
    """Whether a snapshot tells the hall the same as these standings would."""
    then = msgspec.convert(_upgraded(stored), _Snapshot)
    return then.announcement() == _snapshot_of(standings).announcement()


def _snapshot_of(standings: Standings) -> _Snapshot:
    # By way of JSON, which drops undeclared fields and makes tuples the lists that are stored.
    return msgspec.json.decode(msgspec.json.encode(standings), type=_Snapshot)


def _upgraded(stored: Stored) -> Stored:
    # Daidee 0.1.0 wrote no version.
    for version in range(stored.get("version", 1), VERSION):
        stored = _UPGRADES[version](stored)
    return stored

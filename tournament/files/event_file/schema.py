"""The shape of an event file. What the values may be is checked by the changes that store them."""

from datetime import date, datetime
from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, structs

from games.catalogue import DEFAULT_GAME, TABLE_GAMES
from games.protocol import AnyGame
from scoring.models import MOST_HANDS
from tournament.models import NameDisplay, StageKind
from tournament.rules import (
    DEFAULT_TIME_ZONE,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_TABLES,
    MOST_TEAMS,
    AnyRules,
    EventRules,
    RoundRules,
)

FORMAT = 1
"""Written whenever it can hold the event, so that an older Daidee reads the file too."""
NEWEST_FORMAT = 2
SINCE_FORMAT_2 = frozenset(
    {"game", "rounds", "byes", "tag", "stand_in", "withdrawn", "sits_out", "face"}
)
MOST_BYTES = 20 * 1024 * 1024
MOST_PENALTIES = 10_000

PlayerNumber = Annotated[int, Meta(ge=1, le=1_000_000_000)]


class Entry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Tagged(Entry, kw_only=True):
    tag: str | None = None
    number: PlayerNumber | None = None
    """On the roster, left out where it is one more than the highest before it."""


class Named(Tagged):
    player: str
    team: str | UnsetType | None
    """Unset, and so left out of the file, in an event of individuals."""


class PlayerEntry(Named, kw_only=True):
    stand_in: bool | None = None
    """A seat has to say so, either way, if the roster has its player as a stand-in."""


class RosterEntry(PlayerEntry):
    checked_in: bool = False
    withdrawn: bool = False
    sits_out: Annotated[list[int], Meta(max_length=MOST_ROUNDS)] = []
    """The rounds that they have said they will miss."""


class SubstitutionEntry(PlayerEntry):
    seat: int
    from_hand: int


@cache
def hand_entry(game_name: str) -> type[Struct]:
    """A hand has the keys of its game's result, and no others."""
    keys = structs.fields(TABLE_GAMES[game_name].result_type)
    return defstruct(
        "HandEntry", [(key.name, key.type, key.default) for key in keys], bases=(Entry,)
    )


HandEntry = hand_entry(DEFAULT_GAME.name)


class RecordEntry(Entry):
    hand: int
    record: dict[str, Any]
    upheld: str | None = None
    """Why the entered result stands in spite of the record."""


class TableEntry(Entry):
    seats: list[PlayerEntry]
    substitutions: list[SubstitutionEntry] = []
    hands: list[Any] = []
    """Each a `hand_entry` of the file's game."""
    records: Annotated[list[RecordEntry], Meta(max_length=MOST_HANDS)] = []
    draw: list[str | None] | None = None
    closed_early: str | None = None


class StageRules(Entry):
    hands_played: int | None = None
    hands_counted: int | None = None


class StageFormat(Entry):
    kind: StageKind
    advance: int | None = None
    rules: StageRules | None = None


class StageEntry(StageFormat):
    override: str | None = None
    tables: Annotated[list[TableEntry], Meta(max_length=MOST_TABLES)] = []
    byes: Annotated[list[Named], Meta(max_length=MOST_PLAYERS)] = []


class PlannedStage(StageFormat):
    """A stage that is not seated yet."""

    table_count: Annotated[int, Meta(ge=1, le=MOST_TABLES)] = 1


class PenaltyEntry(Tagged):
    team: str | UnsetType | None
    reason: str = ""
    player: str | None = None


class DrawnCard(Named):
    card: str


class RoundsEntry(RoundRules, frozen=True, forbid_unknown_fields=True):
    draw: Annotated[tuple[DrawnCard, ...], Meta(max_length=MOST_PLAYERS)] = ()

    @property
    def rules(self) -> RoundRules:
        return RoundRules(*structs.astuple(self)[:-1])


class SittingEntry(Entry):
    stage: str
    starts_at: Annotated[datetime, Meta(tz=True)] | None = None
    minutes: int | None = None
    place: str = ""


class FaceEntry(Entry):
    host: str = ""
    starts_on: date | None = None
    ends_on: date | None = None
    place: str = ""
    about: str = ""
    house_rules: str = ""
    how_to_enter: str = ""
    notice: str = ""
    schedule: list[SittingEntry] = []
    colours: dict[str, str] = {}
    """By the teams' names."""
    crest: bytes | None = None


class EventFile(Struct, forbid_unknown_fields=True, kw_only=True):
    format: int
    game: str | UnsetType = UNSET
    slug: str
    name: str
    public: bool = False
    name_display: NameDisplay = NameDisplay.FULL
    final_held_back: bool = False
    self_check_in: bool | UnsetType = UNSET
    players_keep_score: bool | UnsetType = UNSET
    deal_when_ready: bool | UnsetType = UNSET
    move_when_late: bool | UnsetType = UNSET
    time_zone: str = DEFAULT_TIME_ZONE
    rules: AnyRules = EventRules()
    teams: Annotated[list[str], Meta(max_length=MOST_TEAMS)]
    roster: Annotated[list[RosterEntry], Meta(max_length=MOST_PLAYERS)] = []
    last_player_number: PlayerNumber | UnsetType = UNSET
    rounds: RoundsEntry | UnsetType = UNSET
    stages: list[StageEntry] = []
    planned_stages: list[PlannedStage] = []
    penalties: Annotated[list[PenaltyEntry], Meta(max_length=MOST_PENALTIES)] = []
    face: FaceEntry | UnsetType = UNSET

    @property
    def table_game(self) -> AnyGame:
        return TABLE_GAMES[self.game] if self.game else DEFAULT_GAME

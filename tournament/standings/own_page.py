"""What each player is shown of themselves. The event is read once a revision, for all of them."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Model
from django.utils.translation import get_language
from msgspec import Struct
from msgspec.structs import replace

from tournament.models import Absence, Event, HandQuery, Player, Stage
from tournament.rules import RoundRules
from tournament.standings.attendance import places_in
from tournament.standings.confirming import Unconfirmed, unconfirmed_in
from tournament.standings.memo import LatestValues
from tournament.standings.on_phones import tables_on_phones
from tournament.standings.prospects import cut_prospects, has_counted
from tournament.standings.public import PublicView
from tournament.standings.schedule import current_sitting
from tournament.standings.values import (
    PlayerStanding,
    RankedPlayer,
    StageStanding,
    Standings,
    TableStanding,
    TeamStanding,
    TeamTag,
)

_EVER_CHANGING = ("revision", "revised_at", "last_player_number")


class Sitting(NamedTuple):
    stage: StageStanding
    """Without its tables, so that a hand elsewhere does not change this."""
    when: Stage | None
    """The stage's row, if that gives a start or a place."""
    table: TableStanding | None = None
    """None for a bye."""
    seat: int = 0
    has_left: bool = False
    """A substitute has the seat now."""
    unconfirmed: tuple[Unconfirmed, ...] = ()
    is_dealt: bool = False
    """A hand is in play on its phones."""

    @property
    def is_to_play(self) -> bool:
        return self.table is not None and not (self.table.complete or self.has_left)


class OwnQuery(NamedTuple):
    table: str
    number: int
    words: str
    answer: str
    is_closed: bool


class OwnPage(Struct, frozen=True):
    player: int
    names: dict[int, str]
    """Their own in full, and those at their tables as the public sees them."""
    public_name: str
    team: TeamTag | None
    checked_in: bool
    withdrawn: bool
    sittings: list[Sitting]
    coming: Stage | None
    """The stage that everybody waits to have seated, if it is in the schedule."""
    sits_out: list[str]
    """The rounds, still to be finished, that they have said they will miss."""
    queries: list[OwnQuery]
    rounds: RoundRules | None
    row: RankedPlayer | None
    ranked: int
    prospect: str
    needs_draw: bool
    """Across the cut."""
    standing: TeamStanding | PlayerStanding | None
    finished: bool
    has_publication: bool
    setting: str
    """Stands for all that the event's row and its schedule say, such as its name."""

    @property
    def name(self) -> str:
        return self.names[self.player]

    @property
    def next(self) -> Sitting | None:
        """The first to play, unless their cards are dealt at a later one."""
        to_play = (each for each in self.sittings if each.is_to_play)
        return max(to_play, key=lambda each: each.is_dealt, default=None)

    @property
    def begun(self) -> list[Sitting]:
        """Up to the one that is next, the latest first."""
        return self.sittings[: len(self.sittings) - len(self.later)][::-1]

    @property
    def later(self) -> list[Sitting]:
        after = self.sittings[self.sittings.index(self.next) + 1 :] if self.next else []
        begun = [n for n, each in enumerate(after, 1) if each.table and each.table.results]
        return after[max(begun, default=0) :]

    @property
    def fingerprint(self) -> str:
        return _fingerprint(self)


class Readings:
    """The event at one revision, sorted by player."""

    def __init__(self, event: Event) -> None:
        # Read first: a version that is offered for confirming is never newer than the one shown.
        unconfirmed = unconfirmed_in(event)
        view, on_phones = PublicView(event), tables_on_phones(event)
        standings = self._standings = view.standings
        self.names = view.names
        self._has_publication = view.latest is not None
        schedule = {stage.key: stage for stage in view.schedule}
        self._coming = current_sitting(list(schedule.values()), standings)
        self._sittings: defaultdict[int, list[Sitting]] = defaultdict(list)
        for whole in standings.seated_stages:
            stage = replace(whole, tables=(), byes=(), cut=None, given_up=(), awaited_draws=())
            when = schedule.get(stage.key)
            for resting in whole.byes:
                self._sittings[resting.player].append(Sitting(stage, when))
            for table in whole.tables:
                hands = () if table.held_back else tuple(unconfirmed.get(table.sheet, ()))
                is_dealt = table.name in on_phones
                for seat in table.seats:
                    for player in {each.player for each in seat.occupants}:
                        has_left = player != seat.player
                        sitting = Sitting(
                            stage, when, table, seat.number, has_left, hands, is_dealt
                        )
                        self._sittings[player].append(sitting)
        self._queries: defaultdict[int, list[OwnQuery]] = defaultdict(list)
        for query in HandQuery.objects.filter(player__event=event).select_related("table__stage"):
            is_held_back = event.final_held_back and query.table.stage.is_final
            answer, is_closed = "" if is_held_back else query.answer, bool(query.closed_at)
            own = OwnQuery(query.table.name, query.number, query.words, answer, is_closed)
            self._queries[query.player_id].insert(0, own)
        self._sits_out = _rounds_sat_out(event, standings)
        self._rows = {row.player: row for row in standings.ranking if row.results}
        self._is_ranked = has_counted(standings)
        self._prospects = cut_prospects(standings)
        self._entrants = {each.entrant.id: each for each in standings.entrants}
        self._setting = _fingerprint([_columns(row) for row in (event, *schedule.values())])

    def page_of(self, player: Player) -> OwnPage:
        sittings, standings = self._sittings.get(player.pk, []), self._standings
        sits_out, coming = self._sits_out.get(player.pk, []), self._coming
        standing = self._entrants.get(player.pk if standings.individuals else player.team_id or 0)
        return OwnPage(
            player=player.pk,
            names=self.names_for(player, (each.table for each in sittings if each.table)),
            public_name=self.names.get(player.pk, ""),
            team=standing.team if isinstance(standing, TeamStanding) else None,
            checked_in=player.checked_in,
            withdrawn=player.withdrawn,
            sittings=sittings,
            coming=None if not coming or coming.is_seated or coming.label in sits_out else coming,
            sits_out=sits_out,
            queries=self._queries.get(player.pk, []),
            rounds=standings.rounds,
            row=self._rows.get(player.pk) if self._is_ranked else None,
            ranked=len(standings.ranking),
            prospect=self._prospects.get(player.pk, ""),
            needs_draw=bool(standings.cut and standings.cut.needs_draw),
            standing=standing,
            finished=standings.finished,
            has_publication=self._has_publication,
            setting=self._setting,
        )

    def names_for(self, player: Player, tables: Iterable[TableStanding]) -> dict[int, str]:
        met = (each.player for table in tables for seat in table.seats for each in seat.occupants)
        return {pk: self.names.get(pk, "") for pk in met} | {player.pk: str(player)}


_readings: LatestValues[Readings] = LatestValues(most_keys=16)


def read_own_page(player: Player) -> OwnPage:
    """With no query, unless the player's event is at a revision that nobody has asked for yet."""
    return _read(player.event).page_of(player)


def names_shown_to(player: Player, table: TableStanding) -> dict[int, str]:
    return _read(player.event).names_for(player, [table])


def _read(event: Event) -> Readings:
    revision = event.revision, event.revised_at
    return _readings.get((event.pk, get_language()), revision, lambda: Readings(event))


def _rounds_sat_out(event: Event, standings: Standings) -> dict[int, list[str]]:
    """By player. One who still has a place in the round is shown that instead."""
    to_come = {
        each.key: each for each in standings.round_stages if each.unsettled or not each.tables
    }
    absences = Absence.objects.filter(stage__event=event, stage__key__in=to_come)
    labels = defaultdict(list)
    for player, key in absences.order_by("stage__position").values_list("player", "stage__key"):
        if player not in places_in(to_come[key]):
            labels[player].append(to_come[key].label)
    return labels


def _columns(row: Model) -> list[object]:
    names = (field.attname for field in row._meta.concrete_fields)
    return [getattr(row, name) for name in names if name not in _EVER_CHANGING]


def _fingerprint(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:24]

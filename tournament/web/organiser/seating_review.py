"""What the page of swaps shows of a plan: who is where, and what is amiss."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.models import Stage, Team
from tournament.standings.berths import objections, still_open
from tournament.standings.effects import changes_since_seating
from tournament.standings.presence import those_expected, those_present
from tournament.standings.reading import read_names, read_standings
from tournament.standings.round_proposal import meetings_elsewhere
from tournament.web.organiser.seating_plan import Plan, seat_key


class Place(NamedTuple):
    """Something to tick."""

    key: str
    name: str
    team: Team | None = None
    note: str = ""


class PlannedTable(NamedTuple):
    name: str
    places: list[Place]
    hands_played: int
    repeats: list[str]
    team_mates: list[str]


class Review:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.game = stage, stage.event.game
        self.standings = read_standings(stage.event)
        self.earlier = self.standings.stages_before(stage.key)
        self.current = self.standings.stages[len(self.earlier)]
        self.previous = self.earlier[-1] if self.earlier and not stage.is_round else None
        players = list(stage.event.players.select_related("team"))
        self.roster = {player.pk: player for player in players}
        self.names = read_names(stage.event)
        self.present = {player.pk for player in those_present(players)}
        self.expected = {player.pk for player in those_expected(stage, players)}
        is_ranked = any(table.complete for table in self.standings.tables.values())
        self.ranks = {row.player: row.rank for row in self.standings.ranking if is_ranked}

    @property
    def as_seated(self) -> Plan:
        tables = [[seat.player for seat in table.seats] for table in self.current.tables]
        return Plan(tables, [each.player for each in self.current.byes])

    def waiting(self, plan: Plan) -> list[int]:
        """Who ought to be in the plan, and is not. Somebody who left a table has had their seat."""
        due = {each.player for each in self.previous.qualifiers} if self.previous else self.expected
        left = {each.player for seat in self.current.seats() for each in seat.occupants[:-1]}
        return sorted(due - plan.players - left)

    def of(self, plan: Plan) -> dict[str, object]:
        """The template's context."""
        waiting, tables = self.waiting(plan), list(self._tables(plan))
        others = sorted(self.roster.keys() - plan.players - set(waiting))
        return {
            "stage": self.current,
            "previous": self.previous,
            "tables": tables,
            "repeats": [table.name for table in tables if table.repeats],
            "together": [table.name for table in tables if table.team_mates],
            "byes": [self._place(str(player), player) for player in plan.byes],
            "waiting": [self._place(str(player), player) for player in waiting],
            "others": [self._place(str(player), player) for player in others],
            "is_uneven": bool(len(self.expected) % len(self.game.seats)),
            "is_checking_in": any(self.roster[player].checked_in for player in self.expected),
            "unseated": next((each for each in self.earlier if not each.tables), None),
            "too_early": self._too_early(),
            **self._mark(),
        }

    def _too_early(self) -> list[str]:
        if self.stage.is_round:
            waits = self.stage.event.pairing == "swiss" and not self.stage.is_seated
            return still_open(self.earlier) if waits else []
        return objections(self.earlier, [])

    def _mark(self) -> dict[str, object]:
        if not (self.current.marked and self.previous):
            return {}
        basis, seated = self.stage.seated_from or {}, self.current.seats()
        entrants = [seat.occupants[0].entrant for seat in seated]
        return {
            "changes": changes_since_seating(basis, self.previous, self.names, self.current),
            "objections": objections(self.earlier, entrants, self.names),
        }

    def _tables(self, plan: Plan) -> Iterator[PlannedTable]:
        is_round, key = self.stage.is_round, self.stage.key
        meetings = meetings_elsewhere(self.standings, key, plan.tables) if is_round else {}
        played = {table.name: len(table.results) for table in self.current.tables}
        for number, table in enumerate(plan.tables, 1):
            name = self.stage.table_name(number)
            places = [self._place(seat_key(number, n), each) for n, each in enumerate(table, 1)]
            pairs = list(combinations(sorted(filter(None, table)), 2))
            repeats = [self._repeat(*pair, meetings[pair]) for pair in pairs if pair in meetings]
            team_mates = [
                _("%(one)s and %(other)s are team-mates.") % self._both(a, b)
                for a, b in pairs
                if self.roster[a].team_id and self.roster[a].team_id == self.roster[b].team_id
            ]
            yield PlannedTable(name, places, played.get(name, 0), repeats, team_mates)

    def _repeat(self, a: int, b: int, tables: Sequence[str]) -> str:
        sentence = _("%(one)s and %(other)s also meet at %(tables)s.")
        latest = show_list(tables if len(tables) < 4 else ["…", *tables[-2:]])
        return sentence % {**self._both(a, b), "tables": latest}

    def _both(self, a: int, b: int) -> dict[str, str]:
        return {"one": self.names[a], "other": self.names[b]}

    def _place(self, key: str, player: int | None) -> Place:
        if player is None:
            return Place(key, _("A new stand-in"))
        return Place(key, self.names[player], self.roster[player].team, self._note(player))

    def _note(self, player: int) -> str:
        if self.roster[player].is_stand_in:
            return _("Stand-in")
        if self.roster[player].withdrawn:
            return _("withdrawn")
        if player not in self.present:
            return _("not checked in")
        if player not in self.expected:
            return _("sitting this round out")
        return _("Rank %(rank)s") % {"rank": self.ranks[player]} if player in self.ranks else ""

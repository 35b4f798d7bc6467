"""How an export names each player, so that importing it finds the same people again."""

from collections import Counter, defaultdict
from typing import Any

from msgspec import UNSET

from games.catalogue import DEFAULT_GAME
from tournament.files.event_file.schema import FORMAT, NEWEST_FORMAT, RosterEntry
from tournament.models import Absence, Event, Player
from tournament.models.stages import round_number
from tournament.standings.values import Occupant, StageStanding, Standings, TeamTag


class Naming:
    """The other half of `people.People`."""

    def __init__(self, event: Event, standings: Standings, *, has_face: bool = False) -> None:
        self._event, self._standings = event, standings
        self.players = {player.pk: player for player in event.players.select_related("team")}
        self._alike: defaultdict[tuple[str, int | None, str], list[int]] = defaultdict(list)
        for player in self.players.values():
            self._alike[player.name, player.team_id, player.tag].append(player.pk)
        self.format = FORMAT if not has_face and self._fits_the_first_format() else NEWEST_FORMAT

    def roster(self) -> tuple[list[RosterEntry], int]:
        """The roster, and its highest number. A number that follows by itself is left out."""
        sits_out = defaultdict(list)
        rounds = [stage.key for stage in self._standings.round_stages if not stage.tables]
        absences = Absence.objects.filter(stage__event=self._event, stage__key__in=rounds)
        for pk, key in absences.order_by("stage__position").values_list("player", "stage__key"):
            sits_out[pk].append(round_number(key))
        roster, highest = [], 0
        for pk, player in self.players.items():
            entry = RosterEntry(
                **self.on_roster(pk),
                stand_in=(self._event.individuals and player.is_stand_in) or None,
                checked_in=player.checked_in,
                withdrawn=player.withdrawn,
                sits_out=sits_out[pk],
            )
            if player.number != highest + 1:
                entry.number = player.number
            roster.append(entry)
            highest = max(highest, player.number)
        return roster, highest

    def on_roster(self, pk: int) -> dict[str, Any]:
        return self.named(pk, TeamTag.or_none(self.players[pk].team))

    def seated(self, who: Occupant) -> dict[str, Any]:
        named, stands_in = self.named(who.player, who.team), who.entrant is None
        if self._event.individuals and (stands_in or self.players[who.player].is_stand_in):
            return named | {"stand_in": stands_in}
        return named

    def named(self, pk: int, team: TeamTag | None) -> dict[str, Any]:
        player = self.players[pk]
        is_clear = self.format == FORMAT or self._namesakes(player, team) == [pk]
        return {
            "player": player.name,
            "team": UNSET if self._event.individuals else team and team.name,
            "tag": player.tag or None,
            "number": None if is_clear else player.number,
        }

    def _namesakes(self, player: Player, team: TeamTag | None) -> list[int]:
        return self._alike[player.name, team.id if team else None, player.tag]

    def _fits_the_first_format(self) -> bool:
        event = self._event
        if event.game_name != DEFAULT_GAME.name or event.individuals or event.rounds:
            return False
        if any(player.tag or player.withdrawn for player in self.players.values()):
            return False
        return all(map(self._is_told_apart_by_order, self._standings.stages))

    def _is_told_apart_by_order(self, stage: StageStanding) -> bool:
        """Format 1 takes a name's second seat in a stage for the roster's second namesake."""
        seen = Counter[int]()
        for seat in stage.seats():
            for who in seat.occupants:
                namesakes = self._namesakes(self.players[who.player], who.team)
                if namesakes in ([], [who.player]):
                    continue
                expected = namesakes[seen[namesakes[0]] :][:1]
                if who is not seat.occupants[0] or expected != [who.player]:
                    return False
                seen[namesakes[0]] += 1
        return True

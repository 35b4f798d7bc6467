"""Which player each name in an event file means."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import UNSET

from scoring.refusals import InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.players import change_player, import_players
from tournament.files.event_file.places import at
from tournament.files.event_file.schema import FORMAT, EventFile, Named, PenaltyEntry, PlayerEntry
from tournament.models import Event, Player, Team
from tournament.standings.lookups import TeamsByName


class _Name(NamedTuple):
    player: str
    team: Team | None
    tag: str


def _stands_in(entry: Named) -> bool:
    return isinstance(entry, PlayerEntry) and bool(entry.stand_in)


class People:
    """A name, a team and a tag are one person, but in format 1 twice in one stage is two.

    An export adds the roster's `number` wherever those three would find somebody else.
    """

    def __init__(self, event: Event, file: EventFile, by: Actor) -> None:
        self._event, self._file, self._by = event, file, by
        self._counts_namesakes = file.format == FORMAT
        self._teams = TeamsByName(event)
        self._by_name: defaultdict[_Name, list[Player]] = defaultdict(list)
        self._by_number: dict[int, Player] = {}
        self._unstored: list[Player] = []
        self._in_the_end: dict[Player, tuple[Team | None, bool]] = {}

    def store_roster(self) -> list[Player]:
        roster = []
        for number, entry in enumerate(self._file.roster, 1):
            with at(_("Roster entry %(number)s") % {"number": number}):
                name = self._name(entry)
                if self._by_name[name] and not (self._counts_namesakes or entry.number):
                    message = _(
                        "%(name)s is listed twice. Give two players of one name a tag each."
                    )
                    raise InvalidError(message % {"name": name.player})
                roster.append(self._new(name, _stands_in(entry)))
            if entry.number:
                roster[-1].number = entry.number
        self._store()
        self._by_number = {player.number: player for player in roster}
        self._in_the_end = {player: (player.team, player.individual) for player in roster}
        return roster

    def in_stage(self, entries: Mapping[str, Named]) -> list[Player]:
        """The players at these places, each made to play for whom their entry says."""
        found, seen = [], Counter[_Name]()
        for place, entry in entries.items():
            with at(place):
                name = self._name(entry)
                namesakes = self._candidates(entry)[seen[name] :]
                found.append(namesakes[0] if namesakes else self._new(name, _stands_in(entry)))
                seen[name] += self._counts_namesakes
                self._check_standing_in(found[-1], entry)
        self._store()
        for player, entry in zip(found, entries.values(), strict=True):
            own = self._event.individuals and not _stands_in(entry)
            self._play_for(player, self._team(entry), own)
            if own:
                self._in_the_end.setdefault(player, (None, True))
        return found

    def substitute(
        self, entry: PlayerEntry, sitting: Collection[int]
    ) -> tuple[Player, Team | None]:
        """The player, and the team that they take the seat for."""
        name = self._name(entry)
        free = [
            each
            for each in self._candidates(entry)
            if not (self._counts_namesakes and each.pk in sitting)
        ]
        player = free[0] if free else self._new(name, stand_in=True)
        self._store()
        return player, name.team

    def known(self, entry: Named) -> Player:
        if candidates := self._candidates(entry):
            return candidates[0]
        message = _("The file has no player called %(name)s with that team and tag.")
        if self._event.individuals:
            message = _("The file has no player called %(name)s with that tag.")
        raise InvalidError(message % {"name": entry.player[:50]})

    def penalised(self, entry: PenaltyEntry) -> Team | Player:
        if self._event.individuals:
            if entry.player is None or entry.team:
                raise InvalidError(_('In an event of individuals, a penalty names a "player".'))
            return self.known(Named(entry.player, None, tag=entry.tag, number=entry.number))
        if entry.player is not None or entry.tag or not isinstance(entry.team, str):
            raise InvalidError(_("In an event of teams, a penalty names a team."))
        return self._teams[entry.team]

    def settle(self) -> None:
        """Leave each player as the roster has them, whomever they last sat for."""
        for player, (team, own) in self._in_the_end.items():
            self._play_for(player, team, own)

    def _check_standing_in(self, player: Player, entry: Named) -> None:
        is_unsaid = isinstance(entry, PlayerEntry) and entry.stand_in is None
        is_listed_as_one = player.pk and self._in_the_end.get(player) == (None, False)
        if self._event.individuals and is_unsaid and is_listed_as_one:
            message = _(
                'The roster has %(name)s as a stand-in. Give this seat "stand_in": true, or '
                "false if they played for themselves here."
            )
            raise InvalidError(message % {"name": player.tagged_name})

    def _candidates(self, entry: Named) -> Sequence[Player]:
        if entry.number is None:
            return self._by_name[self._name(entry)]
        player = self._by_number.get(entry.number)
        if player is None or player.name != entry.player.strip():
            message = _("Number %(number)s on the roster is not %(name)s.")
            raise InvalidError(message % {"number": entry.number, "name": entry.player[:50]})
        return [player]

    def _name(self, entry: Named) -> _Name:
        name, tag = entry.player.strip(), (entry.tag or "").strip()
        validate(Player(name=name, tag=tag))
        return _Name(name, self._team(entry), tag)

    def _team(self, entry: Named) -> Team | None:
        if _stands_in(entry) and entry.team:
            raise InvalidError(_('A stand-in has no "team".'))
        return self._teams.or_none(None if entry.team is UNSET else entry.team)

    def _new(self, name: _Name, stand_in: bool) -> Player:
        own = self._event.individuals and not stand_in
        player = Player(
            event=self._event, name=name.player, team=name.team, tag=name.tag, individual=own
        )
        self._by_name[name].append(player)
        self._unstored.append(player)
        return player

    def _store(self) -> None:
        # The roster is stored first, even if it is empty, to set the last number given.
        if self._unstored or not self._by_name:
            last = self._file.last_player_number or 0
            import_players(event=self._event, players=self._unstored, last_number=last, by=self._by)
            self._unstored = []

    def _play_for(self, player: Player, team: Team | None, own: bool) -> None:
        if (player.team, player.individual) != (team, own):
            change_player(player=player, name=player.name, team=team, stand_in=not own, by=self._by)
            player.team, player.individual = team, own

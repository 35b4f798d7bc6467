"""The teams or the individuals as a page lists them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournament.standings.explanations import explain_team
from tournament.standings.player_reasons import explain_players
from tournament.standings.teams import running_places
from tournament.standings.values import (
    PlayerStanding,
    Standings,
    TeamStanding,
    entrant_name,
)

CARDS = 4
LISTED_ON_THE_BOARD = 10


class Placed(NamedTuple):
    place: int | None
    """Until the event is finished, where a team stands in the rounds so far."""
    standing: TeamStanding | PlayerStanding
    reasons: Sequence[str] = ()


class Places(NamedTuple):
    """Some as cards with their reasons, some as a list, and how many there are in all."""

    cards: Sequence[Placed]
    listed: Sequence[Placed]
    in_all: int

    @property
    def is_whole(self) -> bool:
        return len(self.cards) + len(self.listed) == self.in_all


class Explained(NamedTuple):
    name: str
    standing: TeamStanding | PlayerStanding
    reasons: Sequence[str]


def explain_entrants(standings: Standings, names: Mapping[int, str]) -> list[Explained]:
    """Every team or individual with all its reasons, for what is printed or downloaded."""
    of_players = explain_players(standings)
    return [
        Explained(
            entrant_name(each.entrant, names),
            each,
            explain_team(each, standings)
            if isinstance(each, TeamStanding)
            else of_players[each.player],
        )
        for each in standings.entrants
    ]


def list_places(standings: Standings, page: str = "") -> Places:
    """A knock-out of teams has a card for each. Other events can be of any size."""
    placed = _placed(standings)
    if not (standings.rounds or standings.individuals):
        card_count = len(placed)
    else:
        card_count = _with_all_who_are_level(placed) if standings.finished else 0
    end = max(card_count, LISTED_ON_THE_BOARD) if page in ("board", "publication") else None
    of_players = explain_players(standings) if card_count else {}
    cards = [
        Placed(place, each, explain_team(each, standings))
        if isinstance(each, TeamStanding)
        else Placed(place, each, of_players[each.player])
        for place, each, _reasons in placed[:card_count]
    ]
    return Places(cards, placed[card_count:end], len(placed))


def _with_all_who_are_level(placed: Sequence[Placed]) -> int:
    """How many get cards: those who share the last card's place too, unless they are many."""
    for count in range(CARDS, LISTED_ON_THE_BOARD + 1):
        if count >= len(placed) or placed[count].place != placed[count - 1].place:
            return count
    return CARDS


def _placed(standings: Standings) -> list[Placed]:
    if standings.individuals:
        return [
            Placed(each.place, each) for each in standings.players if each.place or each.penalties
        ]
    if standings.finished:
        return [Placed(each.place, each) for each in standings.teams]
    return [Placed(*each) for each in running_places(standings)]

"""Who gets a certificate, and for what."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.standings.explanations import place_name
from tournament.standings.values import Entrant, Standings, TeamTag


class Award(NamedTuple):
    team: TeamTag | None
    """None for an individual."""
    title: str
    players: list[str]


def awards(standings: Standings, names: dict[int, str]) -> list[Award]:
    """One for each placed entrant, best place first. A penalty can alter a total, never a place."""
    places = {each.entrant: each.place for each in standings.entrants if each.place}
    holders = Counter(places.values())
    played = _who_played(standings)
    return [
        Award(
            entrant if isinstance(entrant, TeamTag) else None,
            _title(place, is_shared=holders[place] > 1),
            [names[player] for player in sorted(played[entrant])],
        )
        for entrant, place in sorted(places.items(), key=lambda each: (each[1], each[0].position))
    ]


def _title(place: int, *, is_shared: bool) -> str:
    # Translators: a place that teams share, such as 並列冠軍.
    return _("Joint %(place)s") % {"place": place_name(place)} if is_shared else place_name(place)


def _who_played(standings: Standings) -> defaultdict[Entrant, set[int]]:
    """Everybody who held one of an entrant's seats or had a bye, substitutes included."""
    played = defaultdict(set)
    for stage in standings.stages:
        seated = (occupant for seat in stage.seats() for occupant in seat.occupants)
        for occupant in (*seated, *stage.byes):
            if occupant.entrant:
                played[occupant.entrant].add(occupant.player)
    return played

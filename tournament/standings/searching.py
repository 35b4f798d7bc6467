"""Finding a player by the name that the public is shown, and so giving no hidden name away."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tournament.standings.short_names import MASK, shorten
from tournament.standings.values import Standings, TeamTag
from tournament.standings.whereabouts import as_in_a_list, list_whereabouts, stage_in_play


class Findable(NamedTuple):
    player: int
    name: str
    plain_name: str
    team: TeamTag | None
    table: str
    """In the stage that is in play. Empty if they have no seat there."""
    seat: int


def list_findable(standings: Standings, names: Mapping[int, str]) -> list[Findable]:
    """Everybody who has a path, in the order of their names."""
    teams: dict[int, TeamTag | None] = {each.player: None for each in standings.players}
    teams |= {row.player: row.team for row in standings.ranking}
    for table in standings.tables.values():
        teams |= {each.player: each.team for seat in table.seats for each in seat.occupants}
    stage = stage_in_play(standings)
    seated = list_whereabouts(stage, names) if stage else []
    places = {each.who.player: (each.table, each.seat) for each in seated}
    everybody = (
        Findable(pk, names[pk], _plain(names[pk]), team, *places.get(pk, ("", 0)))
        for pk, team in teams.items()
    )
    return sorted(everybody, key=lambda each: as_in_a_list(each.name))


def search(everybody: Sequence[Findable], typed: str, *, are_shortened: bool) -> list[Findable]:
    """Names that hold every typed word, and those that the typed name would be shortened to."""
    words = [word for word in map(_plain, typed.split()) if word]
    short = _plain(shorten(typed))
    return [
        each
        for each in (everybody if words else ())
        if all(word in each.plain_name for word in words)
        or (are_shortened and _plain(each.name.partition(" #")[0]) == short)
    ]


def _plain(text: str) -> str:
    """Without case, width, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(each for each in letters if each.isalnum() or each == MASK)

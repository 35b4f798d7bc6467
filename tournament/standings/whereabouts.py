"""Find your table: where everybody sits in a stage, in the order of their names."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import get_language

from tournament.standings.values import Occupant, StageStanding, Standings

_IN_ORDER = {"zh-hans": "gb2312", "zh-hant": "big5"}
"""These encodings list the common characters by pinyin, and by their number of strokes."""


class Whereabouts(NamedTuple):
    name: str
    who: Occupant
    table: str = ""
    """Empty for a bye."""
    seat: int = 0


def list_whereabouts(stage: StageStanding, names: Mapping[int, str]) -> list[Whereabouts]:
    """By the names as they are shown, so that the order gives no hidden one away."""
    seated = [
        Whereabouts(names[seat.player], seat.occupants[-1], table.name, seat.number)
        for table in stage.tables
        for seat in table.seats
    ]
    resting = [Whereabouts(names[each.player], each) for each in stage.byes]
    return sorted([*seated, *resting], key=lambda each: as_in_a_list(each.name))


class Itinerary(NamedTuple):
    name: str
    who: Occupant
    stops: Sequence[Whereabouts | None]
    """One for each stage, and None for one that they miss."""


def list_itineraries(stages: Sequence[StageStanding], names: Mapping[int, str]) -> list[Itinerary]:
    found = [{each.who.player: each for each in list_whereabouts(stage, names)} for stage in stages]
    people = {player: each for in_stage in found for player, each in in_stage.items()}
    itineraries = (
        Itinerary(each.name, each.who, [in_stage.get(player) for in_stage in found])
        for player, each in people.items()
    )
    return sorted(itineraries, key=lambda each: as_in_a_list(each.name))


def stage_in_play(standings: Standings) -> StageStanding | None:
    """The latest that has begun, or once that is over the next that is seated.

    Rounds can all be seated at the start, so the latest that is seated will not do.
    """
    seated = standings.seated_stages
    for stage, following in reversed(list(zip(seated, [*seated[1:], None], strict=False))):
        if stage.has_begun:
            is_over = all(table.complete for table in stage.tables)
            return following if following and is_over else stage
    return seated[0] if seated else None


def as_in_a_list(name: str) -> list[bytes]:
    """A sort key that ignores case and accents, and puts Player 2 before Player 10.

    Chinese goes as the page's readers expect. A character that their encoding lacks comes last.
    """
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(10), plain)
    encoding = _IN_ORDER.get(get_language(), "utf-8")
    return [each.encode(encoding, "ignore") or b"\xff" + each.encode() for each in padded]

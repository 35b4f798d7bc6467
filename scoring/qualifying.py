"""Who goes through from a table that has played all its hands."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.cards import PACK, Card
from games.catalogue import DEFAULT_GAME
from games.protocol import Best


class Qualifying(Struct, frozen=True):
    """`tied` are the seats level across the line. Until they have all drawn, `through` is None."""

    through: tuple[int, ...] | None
    tied: tuple[int, ...] = ()


def qualify(
    totals: Mapping[int, int],
    advance: int,
    draw: Sequence[Card | None],
    best: Best = DEFAULT_GAME.best,
) -> Qualifying:
    """`totals` are those of the team players alone, by seat; `draw` is in seat order."""
    seats = sorted(totals)
    if len(seats) <= advance:
        return Qualifying(tuple(seats))

    line = sorted(totals.values(), key=best.first)[advance - 1]
    clear = [seat for seat in seats if best.first(totals[seat]) < best.first(line)]
    level = [seat for seat in seats if totals[seat] == line]
    places = advance - len(clear)
    if len(level) == places:
        return Qualifying(tuple(sorted(clear + level)))

    drawn = {seat: PACK.index(card) for seat in level if (card := draw[seat - 1])}
    if len(drawn) < len(level):
        return Qualifying(None, tuple(level))
    highest = sorted(drawn, key=drawn.__getitem__, reverse=True)[:places]
    return Qualifying(tuple(sorted(clear + highest)), tuple(level))

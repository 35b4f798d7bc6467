"""Which hands count for each seat, and what they add up to."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from games.catalogue import DEFAULT_GAME
from games.protocol import AnyGame, Best


class Counting(Struct, frozen=True):
    """A table plays `played` hands, and each player's best `counted` make their total."""

    played: int = 7
    counted: int = 5
    penalty_hands_always_count: bool = True


class Tally(Struct, frozen=True):
    """One seat's points, hand by hand. `dropped` holds the numbers of the hands left out."""

    points: tuple[int, ...]
    dropped: tuple[int, ...]
    total: int


def tally(
    points: Sequence[int],
    penalised: Collection[int],
    counting: Counting,
    best: Best = DEFAULT_GAME.best,
) -> Tally:
    """`penalised` holds the numbers of the hands in which this seat was the offender."""
    kept = penalised if counting.penalty_hands_always_count else ()
    best_first = sorted(
        (number for number in range(1, len(points) + 1) if number not in kept),
        key=lambda number: best.first(points[number - 1]),
    )
    dropped = sorted(best_first[max(counting.counted - len(kept), 0) :])
    total = sum(points) - sum(points[number - 1] for number in dropped)
    return Tally(tuple(points), tuple(dropped), total)


def tally_sheet(
    results: Sequence[object], rules: object, counting: Counting, game: AnyGame = DEFAULT_GAME
) -> list[Tally]:
    """A tally for each seat, in seat order."""
    scores = [game.score(result, rules) for result in results]
    offenders = [game.offender(result) for result in results]
    return [
        tally(
            [points[seat - 1] for points in scores],
            {number for number, offender in enumerate(offenders, 1) if offender == seat},
            counting,
            game.best,
        )
        for seat in game.seats
    ]

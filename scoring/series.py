"""An entrant's total over several contests."""

from collections.abc import Sequence


def dropped_from(points: Sequence[int | None], best: int | None) -> frozenset[int]:
    """The indexes of the results outside the `best` few. Of two level ones, the later goes.

    None is a contest that the entrant missed, which is neither counted nor dropped.
    """
    played = sorted((-each, index) for index, each in enumerate(points) if each is not None)
    return frozenset(index for _points, index in played[best or len(played) :])


def series_total(points: Sequence[int | None], best: int | None) -> int:
    dropped = dropped_from(points, best)
    return sum(each or 0 for index, each in enumerate(points) if index not in dropped)

"""What a round's table gives each seat, and the ranking that those scores add up to."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, Self, TypeVar

from msgspec import Struct

from games.protocol import AnyGame

Key = TypeVar("Key", bound=Hashable)
RankBy = Literal["table_points", "net"]


class Score(Struct, frozen=True):
    sixtieths: int = 0
    """Of a table point. Up to six level seats can divide any whole number of points exactly."""
    net: int = 0

    @classmethod
    def sum(cls, scores: Iterable[Self]) -> Self:
        scores = list(scores)
        return cls(sum(each.sixtieths for each in scores), sum(each.net for each in scores))

    @property
    def table_points(self) -> Fraction:
        return Fraction(self.sixtieths, 60)

    def first(self, rank_by: RankBy) -> tuple[int, int]:
        """A sort key that puts the best score first."""
        figures = (-self.sixtieths, -self.net)
        return figures[::-1] if rank_by == "net" else figures


def table_scores(totals: Sequence[int], table_points: Sequence[int], game: AnyGame) -> list[Score]:
    """Level seats divide the points of the places that they cover."""
    in_order = sorted(totals, key=game.best.first)
    return [
        Score(_share(table_points, in_order.index(total), in_order.count(total)), net)
        for total, net in zip(totals, game.nets(totals), strict=True)
    ]


def leaver_score(seat: Score, table_points: Sequence[int], game: AnyGame) -> Score:
    """For a player whose seat was taken over: the last place's points, and no gain."""
    return Score(_share(table_points, len(game.seats) - 1, 1), min(seat.net, 0))


def bye_score(table_points: Sequence[int], game: AnyGame) -> Score:
    """What a table of level seats gives."""
    return Score(_share(table_points, 0, len(game.seats)), 0)


def _share(table_points: Sequence[int], ahead: int, level: int) -> int:
    return 60 * sum(table_points[ahead : ahead + level]) // level


def rank(keys: Mapping[Key, tuple[int, ...]]) -> dict[Key, int]:
    """Lowest key first, each with 1 plus the number strictly ahead. Level ones keep their order."""
    first_with: dict[tuple[int, ...], int] = {}
    in_order = enumerate(sorted(keys, key=keys.__getitem__), 1)
    return {each: first_with.setdefault(keys[each], number) for number, each in in_order}

"""The teams' places and rewards, from the totals in the final."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from games.catalogue import DEFAULT_GAME
from games.protocol import Best

Team = TypeVar("Team", bound=Hashable)


def best_totals(
    finalists: Iterable[tuple[Team, int]], order: Best = DEFAULT_GAME.best
) -> dict[Team, int]:
    """A team scores the best total among its finalists."""
    best: dict[Team, int] = {}
    for team, total in finalists:
        best[team] = min(total, best.get(team, total), key=order.first)
    return best


def team_places(
    entered: Iterable[Team], best: Mapping[Team, int], order: Best = DEFAULT_GAME.best
) -> dict[Team, int]:
    """Best total first. Level teams share a place, and the places after are skipped.

    The teams that entered but are not in the final share the place after the finalists.
    """
    totals = sorted(best.values(), key=order.first)
    return {
        team: 1 + (totals.index(best[team]) if team in best else len(totals)) for team in entered
    }


def reward_for(place: int | None, rewards: Sequence[int]) -> int:
    """A place past the last reward earns nothing, and so does a forfeit, which has no place."""
    return rewards[place - 1] if place and place <= len(rewards) else 0

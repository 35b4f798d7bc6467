"""Rounds, hands and a cut that suit a number of players and the time to hand."""

from collections.abc import Iterable, Iterator
from math import ceil, log
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.protocol import AnyGame
from tournament.models import StageKind
from tournament.rules import EVENT_RULES, RoundRules
from tournament.standings.planned_format import StagePlan, knock_out_for

MINUTES_A_HAND = {"big-two": 4, "jiaxing-atom": 15}
"""An assumption, not a measurement. It includes dealing and scoring."""
MINUTES_TO_SIT_DOWN = 5
FEWEST_HANDS = 3
"""Fewer leave too much to the deal, so rounds are given up first."""
MOST_SUGGESTED_ROUNDS = 12


class Outline(NamedTuple):
    """With no rounds, the `cut` is everybody: they all sit down in the first stage."""

    rounds: int
    hands: int
    cut: int

    def stages(self, game: AnyGame) -> dict[StageKind, StagePlan]:
        plans = knock_out_for(RoundRules(count=1, cut=self.cut), game)
        return {kind: plan for kind, plan in plans.items() if plan.table_count}

    def minutes(self, game: AnyGame) -> int:
        each = self.hands * MINUTES_A_HAND[game.name] + MINUTES_TO_SIT_DOWN
        return (self.rounds + len(self.stages(game))) * each


def suggest_rounds(players: int, minutes: int, game: AnyGame, *, with_cut: bool) -> Outline:
    """The fullest outline that fits the time, or the shortest if none does.

    It wants enough rounds to leave one player who has won every table, and one round more.
    Time goes first to those, then to more hands, and only then to more rounds.
    """
    seats, most_hands = len(game.seats), EVENT_RULES[game.name]().hands_played
    enough = max(ceil(log(players, seats)) + 1, 3)
    # About a quarter of the field, in one, two or four full tables.
    cuts = [n * seats for n in (4, 2, 1) if n == 1 or players >= n * n * seats] if with_cut else [0]
    best_first = [
        *(Outline(n, most_hands, cuts[0]) for n in range(MOST_SUGGESTED_ROUNDS, enough, -1)),
        *(
            Outline(rounds, hands, cut)
            for rounds in range(enough, 1, -1)
            for cut in cuts
            for hands in range(most_hands, FEWEST_HANDS - 1, -1)
        ),
        *(Outline(n, hands, cuts[-1]) for n in (2, 1) for hands in range(FEWEST_HANDS, 0, -1)),
    ]
    return _first_to_fit(best_first, minutes, game)


def suggest_knock_out(players: int, minutes: int, game: AnyGame) -> Outline:
    hands = range(EVENT_RULES[game.name]().hands_played, 0, -1)
    return _first_to_fit([Outline(0, count, players) for count in hands], minutes, game)


def _first_to_fit(outlines: list[Outline], minutes: int, game: AnyGame) -> Outline:
    return next((each for each in outlines if each.minutes(game) <= minutes), outlines[-1])


def most_in_a_knock_out(game: AnyGame) -> int:
    """Heats, semis and a final, with one going through from each table."""
    return len(game.seats) * len(game.seats) * len(game.seats)


def path_of(players: int, rounds: int, cut: int | None, stages: Iterable[object]) -> Iterator[str]:
    """37 players, 4 rounds, Top 8, Semis, Final."""
    if players:
        yield ngettext("%(count)s player", "%(count)s players", players) % {"count": players}
    if rounds:
        yield ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
        yield _("Top %(count)s") % {"count": cut} if cut else _("The ranking decides")
    yield from map(str, stages)


def headcount_warnings(players: int, cut: int | None, game: AnyGame) -> Iterator[str]:
    """Where rounds have too few players to mean much."""
    figures = {"players": players, "seats": len(game.seats), "cut": cut}
    if 0 < players < len(game.seats):
        warning = _(
            "A table has %(seats)s seats, and the players come to %(players)s. "
            "Stand-ins will have to fill it."
        )
        yield warning % figures
    if cut and 0 < players < cut:
        warning = _(
            "The top %(cut)s go through, but the players come to only %(players)s, "
            "so nobody would be knocked out. Choose a smaller cut."
        )
        yield warning % figures

"""Who is here to be seated."""

from collections.abc import Iterable, Sequence

from tournament.models import Player, Stage
from tournament.models.stand_ins import made_up_name


def those_present(roster: list[Player]) -> list[Player]:
    """Until somebody other than a stand-in has checked in, everybody is taken to be there."""
    is_checking_in = any(player.checked_in and not player.is_stand_in for player in roster)
    still_in = (player for player in roster if not player.withdrawn)
    return [player for player in still_in if player.checked_in or not is_checking_in]


def those_expected(stage: Stage, roster: list[Player]) -> list[Player]:
    """Who is present, less the stand-ins and whoever is sitting this round out."""
    away = set(stage.absences.values_list("player", flat=True))
    return [each for each in those_present(roster) if not each.is_stand_in and each.pk not in away]


def with_stand_ins(
    tables: Iterable[Sequence[int | None]], roster: list[Player]
) -> list[list[int | None]]:
    """Empty seats go to the stand-ins who are here, and then to those made up before."""
    named = [each for each in those_present(roster) if not made_up_name(each.name)]
    made_up = [each for each in roster if made_up_name(each.name) and not each.withdrawn]
    free = (each.pk for each in named + made_up if each.is_stand_in)
    return [[player or next(free, None) for player in table] for table in tables]

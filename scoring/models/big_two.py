"""The results of Big Two."""

import operator
from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.big_two.points import HAND_SIZE, Result
from games.big_two.seats import SEATS
from games.big_two.table import BIG_TWO
from scoring.models.sheets import HandVersion

CARDS_LEFT = [f"cards_{seat}" for seat in SEATS]
"""The fields of a `Hand` that hold them."""


def _possible_result() -> Q:
    """Either one seat is out, or none is and a seat timed out."""

    def holding(seats: tuple[int, ...]) -> Q:
        return Q(**{f"cards_{seat}__range": (1, HAND_SIZE) for seat in seats})

    endings = {order[0]: order[1:] for order in permutations(SEATS)}
    won = reduce(
        operator.or_,
        (Q(**{f"cards_{winner}": 0}) & holding(losers) for winner, losers in endings.items()),
    )
    liable = Q(failed_to_block__isnull=True) | Q(failed_to_block__in=SEATS)
    timed_out = Q(timed_out__isnull=False, timed_out__in=SEATS, failed_to_block__isnull=True)
    return (won & liable & Q(timed_out__isnull=True)) | (holding(SEATS) & timed_out)


class Hand(HandVersion):
    game = BIG_TWO
    result_columns = (*CARDS_LEFT, "timed_out", "failed_to_block")

    cards_1 = models.PositiveSmallIntegerField(_("cards left at seat 1"))
    cards_2 = models.PositiveSmallIntegerField(_("cards left at seat 2"))
    cards_3 = models.PositiveSmallIntegerField(_("cards left at seat 3"))
    cards_4 = models.PositiveSmallIntegerField(_("cards left at seat 4"))
    timed_out = models.PositiveSmallIntegerField(_("timed out"), null=True, blank=True)
    failed_to_block = models.PositiveSmallIntegerField(_("failed to block"), null=True, blank=True)

    class Meta:
        verbose_name = _("hand")
        verbose_name_plural = _("hands")
        constraints = [
            *HandVersion.Meta.constraints,
            models.CheckConstraint(condition=_possible_result(), name="hand_is_possible"),
        ]

    @staticmethod
    def result_from(values: Sequence[Any]) -> Result:
        *cards_left, timed_out, failed_to_block = values
        return Result(tuple(cards_left), timed_out, failed_to_block)

    @staticmethod
    def values_of(result: Result) -> Sequence[int | None]:
        return (*result.cards_left, result.timed_out, result.failed_to_block)

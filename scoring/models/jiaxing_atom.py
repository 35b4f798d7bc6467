"""The results of Jiaxing Atom."""

from collections.abc import Sequence
from itertools import compress

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.jiaxing_atom.pack import SEATS
from games.jiaxing_atom.table import ATOM, Result
from scoring.models.sheets import HandVersion

_WON = tuple(f"won_{seat}" for seat in SEATS)
_NOBODY, _EVERYBODY = (Q(**dict.fromkeys(_WON, won)) for won in (False, True))


class AtomHand(HandVersion):
    game = ATOM
    result_columns = _WON

    won_1 = models.BooleanField(_("seat 1 won"))
    won_2 = models.BooleanField(_("seat 2 won"))
    won_3 = models.BooleanField(_("seat 3 won"))
    won_4 = models.BooleanField(_("seat 4 won"))
    won_5 = models.BooleanField(_("seat 5 won"))

    class Meta:
        verbose_name = _("hand of Atom")
        verbose_name_plural = _("hands of Atom")
        constraints = [
            *HandVersion.Meta.constraints,
            models.CheckConstraint(condition=~_NOBODY & ~_EVERYBODY, name="atomhand_is_possible"),
        ]

    @staticmethod
    def result_from(values: Sequence[bool]) -> Result:
        return Result(tuple(compress(SEATS, values)))

    @staticmethod
    def values_of(result: Result) -> Sequence[bool]:
        return [seat in result.winners for seat in SEATS]

"""What a slip and an official have in common: the tables at which they act."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournament.models.stages import Table


def show_numbers(numbers: Iterable[int]) -> str:
    """Such as "1-4, 7"."""
    pairs = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = ([number for _at, number in run] for _gap, run in pairs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def show_round_tables(numbers: list[int]) -> str:
    return ngettext(
        "Table %(numbers)s of every round", "Tables %(numbers)s of every round", len(numbers)
    ) % {"numbers": show_numbers(numbers)}


class Assignee(models.Model):
    """A round has no tables until it is seated, so those are held by number and not by row."""

    tables: "models.ManyToManyField[Table, Any]"
    round_tables = models.JSONField(_("tables in every round"), default=list, blank=True)

    class Meta:
        abstract = True

    @property
    def shown_tables(self) -> list[str]:
        in_rounds = [show_round_tables(self.round_tables)] if self.round_tables else []
        return in_rounds + [table.name for table in self.tables.all()]

"""When names in different contests are one entrant."""

import re
from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext as _

from tournament.config.languages import in_every_language
from tournament.models import Series
from tournament.models.names import name_key, tag_key

Key = tuple[str, str]
"""A name and a tag, each without its case, spacing or width."""

_TAGGED = re.compile(r"([^(（]+)[(（](.*)[)）]")


def split_tag(name: str) -> tuple[str, str]:
    """A player's name may have a tag after it, as lists show it: Ada Wong (1A)."""
    tagged = _TAGGED.fullmatch(name)
    return (tagged[1].strip(), tagged[2].strip()) if tagged else (name, "")


def entrant_key(name: str, *, individuals: bool) -> Key:
    name, tag = split_tag(name) if individuals else (name, "")
    return name_key(name), tag_key(tag)


def erased_name() -> str:
    return _("(erased)")


@cache
def erased_names() -> frozenset[str]:
    """It is stored in the language of whoever erased, and matches nobody."""
    return frozenset(in_every_language(erased_name))


class Aliases:
    """Follows the organiser's merges, from any name to the one that the entrant goes by."""

    def __init__(self, merges: Iterable[tuple[str, str]], *, individuals: bool) -> None:
        self._individuals = individuals
        self._next: dict[Key, Key] = {}
        for name, same_as in merges:
            one, other = self.entrant(name), self.entrant(same_as)
            if one != other:
                self._next[one] = other

    def key(self, name: str) -> Key:
        return entrant_key(name, individuals=self._individuals)

    def entrant(self, name: str) -> Key:
        return self.follow(self.key(name))

    def follow(self, key: Key) -> Key:
        while key in self._next:
            key = self._next[key]
        return key


def read_aliases(series: Series) -> Aliases:
    return Aliases(series.merges.values_list("name", "same_as"), individuals=series.individuals)

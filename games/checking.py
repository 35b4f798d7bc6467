"""Answers the questions that a referee is asked, in any game. Each game's `checker.py` has one."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from games.cards import Card, show_card
from games.plays import Play
from games.translation import gettext as _

PlayT = TypeVar("PlayT", bound=Play)
RulesT = TypeVar("RulesT")

Verdict = Literal["first", "second", "level", "cannot_meet", "not_a_combination"]


class Comparison(Struct, frozen=True):
    verdict: Verdict
    """Which play beats the other, or else why neither does."""
    reason: str
    names: tuple[str | None, str | None]
    """What each play is, or `None` if it is no combination."""


class Claim(Struct, frozen=True):
    stands: bool
    reason: str


class Redeal(Struct, frozen=True):
    """A game's rule that lets a player throw in the cards that they were dealt."""

    cards: int
    check: Callable[[Sequence[Card]], Claim]


class Checker(ABC, Generic[PlayT, RulesT]):
    """The verdict is the engine's `beats`. A game adds only the words."""

    deck: tuple[Card, ...]
    """Each different card, from the lowest."""
    copies: int
    """How many of each the pack holds."""
    longest_play: int
    usual_rules: RulesT
    knives: tuple[str, ...] = ()
    """The ranks that a hand may put on top. If there are any, `compare` needs one."""
    redeal: Redeal | None = None

    @property
    @abstractmethod
    def title(self) -> str:
        """The game's name, as people read it."""

    @abstractmethod
    def parse_card(self, text: str) -> Card: ...

    @abstractmethod
    def classify(self, cards: Sequence[Card], rules: RulesT, knife: str) -> PlayT | None: ...

    @abstractmethod
    def beats(self, play: PlayT, other: PlayT, rules: RulesT) -> bool: ...

    @abstractmethod
    def are_level(self, play: PlayT, other: PlayT) -> bool: ...

    @abstractmethod
    def explain(self, play: PlayT, other: PlayT, rules: RulesT) -> str:
        """Why one of the two wins, or neither."""

    @abstractmethod
    def explain_no_combination(self, cards: Sequence[Card]) -> str: ...

    def parse_cards(self, text: str) -> tuple[Card, ...]:
        """Cards between spaces or commas. Raises `ValueError` unless the pack has them all."""
        cards = tuple(map(self.parse_card, text.replace(",", " ").split()))
        for card, count in Counter(cards).items():
            if count > self.copies:
                raise ValueError(
                    _("%(card)s is there %(count)s times, and the pack has only %(copies)s.")
                    % {"card": show_card(card), "count": count, "copies": self.copies}
                )
        return cards

    def compare(
        self, first: Sequence[Card], second: Sequence[Card], rules: RulesT, knife: str = ""
    ) -> Comparison:
        if self.knives and knife not in self.knives:
            raise ValueError(_("Say which rank is the knife."))
        one, other = self.classify(first, rules, knife), self.classify(second, rules, knife)
        names = (one.name if one else None, other.name if other else None)
        if one is None or other is None:
            reason = self.explain_no_combination(second if one else first)
            return Comparison("not_a_combination", reason, names)
        return Comparison(self._verdict(one, other, rules), self.explain(one, other, rules), names)

    def _verdict(self, first: PlayT, second: PlayT, rules: RulesT) -> Verdict:
        if self.beats(first, second, rules):
            return "first"
        if self.beats(second, first, rules):
            return "second"
        return "level" if self.are_level(first, second) else "cannot_meet"


def higher_kind(high: Play, low: Play) -> str:
    return _("A %(high)s is a higher kind than a %(low)s.") % {"high": high.name, "low": low.name}


def higher_within(kinds: str, high: str, low: str) -> str:
    words = {"kinds": kinds, "high": high, "low": low}
    return _("Both are %(kinds)s, and %(high)s is higher than %(low)s.") % words


def level_within(kinds: str, decider: str) -> str:
    words = {"kinds": kinds, "decider": decider}
    return _("Both are %(kinds)s that go by %(decider)s, and an equal play does not beat.") % words

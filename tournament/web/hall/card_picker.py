"""What a tap does on the checker's page, and the keys that there are to tap."""

from dataclasses import dataclass
from typing import NamedTuple

from games.cards import Card
from tournament.web.pages.checking import Question


class Key(NamedTuple):
    card: Card
    taken: int
    """How many of it are in the part being entered."""


@dataclass
class Picker(Question):
    at: str = "first"
    """The part that the next card goes to."""
    is_full: bool = False
    """The last tap was on a card for which there was no room."""

    @property
    def keys(self) -> list[Key]:
        return [Key(card, self.cards[self.at].count(card)) for card in self.checker.deck]

    @property
    def state(self) -> dict[str, str]:
        """What an address needs, to come back to this."""
        parts = {part: " ".join(cards) for part, cards in self.cards.items()}
        return parts | {"knife": self.knife, "at": self.at}

    @property
    def names(self) -> dict[str, str]:
        """What each play makes so far."""
        plays = {
            part: self.checker.classify(self.cards[part], self.rules, self.knife)
            for part in ("first", "second")
        }
        return {part: play.name for part, play in plays.items() if play}

    def tap(self, key: str) -> None:
        self.is_full = False
        if self.limits.get(key):
            self.at = key
        elif key in self.checker.deck:
            self._take(key)
        elif key in ("knife", *self.checker.knives):
            self.knife = key.removeprefix("knife")
        elif key == "undo":
            del self.cards[self.at][-1:]
        elif key == "clear":
            self.cards = {part: [] for part in self.cards}
            self.at = "dealt" if self.at == "dealt" else "first"

    def _take(self, card: Card) -> None:
        """One more of the card or, once the pack has no more, none of it."""
        cards = self.cards[self.at]
        if cards.count(card) == self.checker.copies:
            self.cards[self.at] = [each for each in cards if each != card]
        elif len(cards) < self.limits[self.at]:
            cards.append(card)
        else:
            self.is_full = True

"""A question for a game's checker, as the page and the API both read it from an address."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.cards import Card
from games.checkers import AnyChecker
from games.checking import Claim, Comparison
from scoring.refusals import InvalidError


@dataclass
class Question:
    """Two plays, `first` and `second`, and the cards `dealt` to someone who claims a redeal."""

    checker: AnyChecker
    rules: object
    knife: str = ""
    cards: dict[str, list[Card]] = field(default_factory=dict)

    @property
    def limits(self) -> dict[str, int]:
        """The most cards that each part may have."""
        redeal = self.checker.redeal
        plays = dict.fromkeys(["first", "second"], self.checker.longest_play)
        return plays | {"dealt": redeal.cards if redeal else 0}

    @property
    def lacks_knife(self) -> bool:
        return bool(self.checker.knives) and not self.knife

    def read(self, query: QueryDict) -> list[InvalidError]:
        """Take in every part that can be read, and return what is wrong with the others."""
        return [*self._read_knife(query.get("knife", "").upper()), *self._read_cards(query)]

    def comparison(self) -> Comparison | None:
        first, second = self.cards["first"], self.cards["second"]
        if self.lacks_knife or not (first and second):
            return None
        return self.checker.compare(first, second, self.rules, self.knife)

    def claim(self) -> Claim | None:
        redeal, dealt = self.checker.redeal, self.cards["dealt"]
        return redeal.check(dealt) if redeal and len(dealt) == redeal.cards else None

    def _read_knife(self, knife: str) -> Iterator[InvalidError]:
        if knife in self.checker.knives:
            self.knife = knife
        elif knife:
            message = _("“%(text)s” cannot be the knife in this game.") % {"text": knife[:20]}
            yield InvalidError(message, field="knife")

    def _read_cards(self, query: QueryDict) -> Iterator[InvalidError]:
        for part, most in self.limits.items():
            self.cards[part] = []
            try:
                cards = self.checker.parse_cards(query.get(part, ""))
            except ValueError as error:
                yield InvalidError(str(error), field=part)
                continue
            if len(cards) > most:
                message = _("Too many cards: this game allows %(most)s here.") % {"most": most}
                yield InvalidError(message, field=part)
            else:
                self.cards[part] = list(cards)

"""A practice table as it stands: who sits where, the hand, and what it is waiting for."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.cards import Card
from games.catalogue import TABLE_GAMES
from scoring.phone_play import THINKING, Move, Play
from scoring.refusals import ForbiddenError
from tournament.models import PracticeTable
from tournament.models.links import digest_of

PATIENCE = timedelta(seconds=60)
"""Somebody who keeps friends waiting this long is taken to have left."""
TO_GATHER = timedelta(minutes=5)


class Sitter(msgspec.Struct):
    digest: str
    seat: int
    from_hand: int = 0
    is_ready: bool = False
    is_away: bool = False


class PracticeDeal(msgspec.Struct):
    id: int
    cards: list[list[Card]]
    lots: dict[str, Any]
    leader: int | None


class Practice:
    """A row, unpacked. Each request has its own, which a change alters and then stores."""

    def __init__(self, row: PracticeTable) -> None:
        self.row, self.game = row, TABLE_GAMES[row.game_name]
        self.rules = msgspec.convert(row.rules, self.game.rules_type)
        self.sitters = msgspec.convert(row.sitters, list[Sitter])
        self.deal = msgspec.convert(row.deal, PracticeDeal) if row.deal else None
        self.play = self.read_play()

    def read_play(self) -> Play | None:
        if (deal := self.deal) is None:
            return None
        hand = self.game.start(
            deal.cards, number=self.row.hand, leader=deal.leader, lots=deal.lots, rules=self.rules
        )
        return Play(hand, self.rules, map(Move._make, self.row.moves))

    @property
    def turn(self) -> int | None:
        return self.play.hand.turn if self.play else None

    @property
    def people(self) -> list[Sitter]:
        """Those who are playing. The computer has every other seat."""
        return [each for each in self.sitters if self.seat_of(each) and not each.is_away]

    def seat_of(self, sitter: Sitter) -> int | None:
        """Nobody is given the cards of a hand that was dealt before they sat down."""
        return None if self.turn and sitter.from_hand > self.row.hand else sitter.seat

    def find(self, token: str) -> Sitter | None:
        digest = digest_of(token)
        return next((each for each in self.sitters if each.digest == digest), None)

    def sitter(self, token: str) -> Sitter:
        if sitter := self.find(token):
            return sitter
        raise ForbiddenError(_("Only a player who has a seat at this table can do that."))

    @property
    def awaited(self) -> list[Sitter]:
        if self.turn:
            return [each for each in self.people if each.seat == self.turn]
        return [each for each in self.people if not each.is_ready]

    @property
    def due_at(self) -> datetime | None:
        """When play goes on by itself. Somebody who keeps nobody waiting has all the time."""
        since, play = self.row.changed_at, self.play
        if awaited := self.awaited:
            others = [each for each in self.sitters if not (each.is_away or each in awaited)]
            return since + (PATIENCE if play else TO_GATHER) if others else None
        return since + (play.time_to_think(each.seat for each in self.people) if play else THINKING)


def read_practice(code: str) -> Practice:
    """Or else `DoesNotExist`."""
    return Practice(PracticeTable.objects.current().get(code=code))

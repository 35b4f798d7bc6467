"""What happened at a table. Points and totals are derived from these rows, never stored."""

from django.db.models import QuerySet

from games.protocol import AnyGame
from scoring.models.big_two import CARDS_LEFT, Hand
from scoring.models.jiaxing_atom import AtomHand
from scoring.models.phones import CALL, PhoneDeal, PhoneMove
from scoring.models.sheets import (
    MOST_HANDS,
    Deal,
    DealKind,
    Draw,
    HandVersion,
    MoveLog,
    Recording,
    Sheet,
    Version,
)

__all__ = [
    "CALL",
    "CARDS_LEFT",
    "HAND_MODELS",
    "MOST_HANDS",
    "AtomHand",
    "Deal",
    "DealKind",
    "Draw",
    "Hand",
    "HandVersion",
    "MoveLog",
    "PhoneDeal",
    "PhoneMove",
    "Recording",
    "Sheet",
    "Version",
    "hands_of",
    "hands_on",
]

HAND_MODELS: dict[str, type[HandVersion]] = {model.game.name: model for model in (Hand, AtomHand)}
"""Each game's table of results, by the game's name."""


def hands_of(game: AnyGame) -> QuerySet[HandVersion]:
    """Every version of every hand of this game."""
    return HAND_MODELS[game.name].objects.all()


def hands_on(sheet: Sheet) -> QuerySet[HandVersion]:
    return hands_of(sheet.game).filter(sheet=sheet)

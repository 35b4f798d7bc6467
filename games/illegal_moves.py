"""The illegal moves that every game has: a code for programs, and words for a referee."""

from collections import Counter
from collections.abc import Sequence

from games.cards import Card, show_cards
from games.plays import Play, show_play
from games.translation import gettext as _
from games.translation import show_sentences

_MOST_CARDS_NAMED = 54


class IllegalMoveError(Exception):
    """The rules forbid this move, and the hand is as it was. `code` is never translated.

    `message` tells of a move in a record. `to_player` is for somebody who is about to make it.
    """

    def __init__(self, code: str, message: str, to_player: str = "") -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.to_player = to_player or message

    def __str__(self) -> str:
        return self.message


def not_on_turn(seat: int, cards: Sequence[Card] | None, turn: int | None) -> IllegalMoveError:
    """A move by the wrong seat, or by any seat once it is nobody's turn."""
    move = describe_move(seat, cards)
    if turn is None:
        return IllegalMoveError(
            "hand_over", _("%(move)s, but the hand was already over.") % {"move": move}
        )
    return IllegalMoveError(
        "out_of_turn",
        _("%(move)s, but it was seat %(turn)s's turn.") % {"move": move, "turn": turn},
    )


def must_lead(seat: int) -> IllegalMoveError:
    return IllegalMoveError(
        "must_lead",
        _("Seat %(seat)s passed, but has the lead and must play.") % {"seat": seat},
        _("You have the lead, so you must play."),
    )


def unplayable(seat: int, cards: Sequence[Card], held: Sequence[Card]) -> IllegalMoveError:
    """Cards that the seat does not hold or, if it holds them all, that make no combination."""
    lacking = Counter(cards) - Counter(held)
    if not lacking:
        return IllegalMoveError(
            "not_a_combination",
            _("%(move)s, which is not a combination.") % {"move": describe_move(seat, cards)},
            _("%(cards)s is not a combination.") % {"cards": show_cards(cards)},
        )
    if never_held := [card for card in lacking if card not in held]:
        message = _("%(move)s, but does not hold %(cards)s.")
    else:
        message = _("%(move)s, but does not hold that many of %(cards)s.")
    return IllegalMoveError(
        "card_not_held",
        message % {"move": describe_move(seat, cards), "cards": show_cards(never_held or lacking)},
    )


def does_not_beat(
    seat: int,
    play: Play,
    to_beat: Play,
    played_by: int,
    reason: str = "",
    code: str = "does_not_beat",
) -> IllegalMoveError:
    message = _("Seat %(seat)s played %(play)s, which does not beat seat %(other)s's %(to_beat)s.")
    message %= {
        "seat": seat,
        "play": show_play(play),
        "other": played_by,
        "to_beat": show_play(to_beat),
    }
    to_player = _("%(play)s does not beat %(to_beat)s.")
    to_player %= {"play": show_play(play), "to_beat": show_play(to_beat)}
    sentences = (show_sentences(each, reason).strip() for each in (message, to_player))
    return IllegalMoveError(code, *sentences)


def describe_move(seat: int, cards: Sequence[Card] | None) -> str:
    """The start of a sentence. No cards is a pass, and `None` a time-out."""
    if cards is None:
        return _("Seat %(seat)s timed out") % {"seat": seat}
    if not cards:
        return _("Seat %(seat)s passed") % {"seat": seat}
    shown = show_cards(cards[:_MOST_CARDS_NAMED]) + (" …" if len(cards) > _MOST_CARDS_NAMED else "")
    return _("Seat %(seat)s played %(cards)s") % {"seat": seat, "cards": shown}

"""The view that `PlaySerializer` describes, at a practice table."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from games.cards import Card
from games.playing import hint
from scoring.refusals import ConflictError
from tournament.standings.practice import Practice, Sitter
from tournament.web.api.table_view import undealt


def practice_view(table: Practice, sitter: Sitter) -> dict[str, Any]:
    row, seat = table.row, table.seat_of(sitter)
    people = {each.seat: each for each in table.people}
    view = {
        "game": row.game_name,
        "hand": row.hand or 1,
        "next_hand": None if table.turn else row.hand + 1,
        "deal_id": table.deal and table.deal.id,
        "step": row.step,
        "seats": [
            {
                "name": _("You") if each == seat else "",
                "total": total,
                "is_stand_in": False,
                "is_computer": each not in people,
                "is_ready": each in people and people[each].is_ready,
            }
            for each, total in zip(table.game.seats, row.totals, strict=True)
        ],
        "clock": None,
        "deals_when_ready": True,
    }
    if table.play is None:
        prompt = _("Friends can sit down now. The computer takes the empty seats.")
        return view | undealt(len(row.totals), seat, prompt)
    return view | dict(msgspec.to_builtins(table.play.hand.view(seat)))


def practice_hint(table: Practice, sitter: Sitter) -> Sequence[Card]:
    if not (table.play and table.turn and table.turn == table.seat_of(sitter)):
        raise ConflictError(_("It is not your turn."))
    return hint(table.game, table.play.hand.view(table.turn), table.rules)

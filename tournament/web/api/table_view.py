"""The view that `PlaySerializer` describes. It is built for each phone at each move, so by hand."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards import Card
from games.playing import hint
from scoring.refusals import ConflictError
from tournament.access import Actor
from tournament.models import LiveTable, Table
from tournament.standings.live_tables import Scene, read_scene, shown_play
from tournament.standings.public import read_public_names


def table_view(table: Table, actor: Actor) -> dict[str, Any]:
    """Read the table in one query with its event and `live`, so that `step` is never ahead."""
    event, scene, live = table.stage.event, read_scene(table), _live(table)
    seat, left = scene.seat_of(actor.player), live.seconds_left(timezone.now())
    clock = {"seconds": event.seconds_per_move, "is_paused": bool(live.paused_at)}
    view = {
        "game": event.game_name,
        "hand": scene.number,
        "next_hand": None if scene.is_in_play else scene.standing.next_hand,
        "deal_id": scene.dealt and scene.dealt.deal_id,
        "step": live.step,
        "seats": _seats(table, scene, live, actor),
        "clock": None if left is None or not scene.is_in_play else clock | {"seconds_left": left},
        "deals_when_ready": event.deal_when_ready,
    }
    if scene.dealt is None:
        return view | _undealt(scene, seat)
    view |= msgspec.to_builtins(shown_play(table, scene.dealt, live.step).hand.view(seat))
    if not scene.is_in_play:
        # The referee may have corrected the hand since.
        view["points"] = [each.tally.points[scene.number - 1] for each in scene.standing.seats]
    return view


def hint_for(table: Table, actor: Actor) -> Sequence[Card]:
    scene = read_scene(table)
    play = scene.dealt and shown_play(table, scene.dealt, _live(table).step)
    seat = scene.seat_of(actor.player)
    if not (play and seat and seat == play.hand.turn):
        raise ConflictError(_("It is not your turn."))
    return hint(table.stage.event.game, play.hand.view(seat), play.rules)


def _live(table: Table) -> LiveTable:
    return getattr(table, "live", None) or LiveTable()


def _seats(table: Table, scene: Scene, live: LiveTable, actor: Actor) -> list[dict[str, Any]]:
    event, computers, ready = table.stage.event, scene.computer_seats(live), scene.ready(live)
    names, own = read_public_names(event), actor.player
    is_held_back = event.final_held_back and table.stage.is_final
    return [
        {
            "name": str(own) if own and own.pk == seat.player else names.get(seat.player, ""),
            "total": None if is_held_back else seat.tally.total,
            "is_stand_in": seat.entrant is None,
            "is_computer": seat.number in computers,
            "is_ready": seat.player in ready,
        }
        for seat in scene.standing.seats
    ]


def _undealt(scene: Scene, seat: int | None) -> dict[str, Any]:
    if scene.standing.next_hand:
        prompt = _("Hand %(number)s has not been dealt to the phones.") % {"number": scene.number}
    else:
        prompt = _("This table has played all its hands.")
    return {
        "status": "waiting",
        "prompt": prompt,
        "turn": None,
        "cards_left": [0] * len(scene.standing.seats),
        "moves": [],
        "seat": seat,
        "cards": [] if seat else None,
    }

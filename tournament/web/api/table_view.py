"""The view that `PlaySerializer` describes. It is built for each phone at each move, so by hand."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards import Card
from games.playing import hint
from scoring.refusals import ConflictError
from tournament.access import Actor
from tournament.models import LiveTable
from tournament.standings.live_tables import Scene, shown_play
from tournament.web.pages.replays import name_seats


def table_view(live: LiveTable, scene: Scene, actor: Actor) -> dict[str, Any]:
    event = scene.table.stage.event
    seat, left = scene.seat_of(actor.player), live.seconds_left(timezone.now())
    clock = {"seconds": event.seconds_per_move, "is_paused": bool(live.paused_at)}
    view = {
        "game": event.game_name,
        "hand": scene.number,
        "next_hand": None if scene.is_in_play else scene.standing.next_hand,
        "deal_id": scene.dealt and scene.dealt.deal_id,
        "step": live.step,
        "seats": _seats(live, scene, actor),
        "clock": None if left is None or not scene.is_in_play else clock | {"seconds_left": left},
        "deals_when_ready": event.deal_when_ready,
    }
    if scene.dealt is None:
        return view | _undealt(scene, seat)
    view |= msgspec.to_builtins(shown_play(scene.dealt, live, scene).hand.view(seat))
    if not scene.is_in_play:
        # The referee may have corrected the hand since.
        view["points"] = [each.tally.points[scene.number - 1] for each in scene.standing.seats]
    return with_names(view)


def with_names(view: dict[str, Any]) -> dict[str, Any]:
    """The engine's sentences know seats and no names, so the names are put into them here."""
    named = partial(name_seats, players=[seat["name"] for seat in view["seats"]])
    return view | {
        "prompt": named(view["prompt"]),
        "notes": [named(note) for note in view["notes"]],
        "warnings": [each | {"message": named(each["message"])} for each in view["warnings"]],
    }


def hint_for(live: LiveTable, scene: Scene, actor: Actor) -> Sequence[Card]:
    play = scene.dealt and shown_play(scene.dealt, live, scene)
    seat = scene.seat_of(actor.player)
    if not (play and seat and seat == play.hand.turn):
        raise ConflictError(_("It is not your turn."))
    return hint(scene.standing.game, play.hand.view(seat), play.rules)


def _seats(live: LiveTable, scene: Scene, actor: Actor) -> list[dict[str, Any]]:
    stage, computers, ready = scene.table.stage, scene.computer_seats(live), scene.ready(live)
    is_held_back, own = stage.event.final_held_back and stage.is_final, actor.player
    return [
        {
            "name": str(own) if own and own.pk == seat.player else name,
            "total": None if is_held_back else seat.tally.total,
            "is_stand_in": seat.entrant is None,
            "is_computer": seat.number in computers,
            "is_ready": seat.player in ready,
        }
        for seat, name in zip(scene.standing.seats, scene.names, strict=True)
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

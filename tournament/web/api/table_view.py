"""The view that `PlaySerializer` describes. It is built for each phone at each move, so by hand."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import msgspec
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from rest_framework.renderers import JSONRenderer

from games.cards import Card
from games.playing import hint
from scoring.refusals import ConflictError
from tournament.access import Actor, Power, may
from tournament.models import LiveTable, NameDisplay
from tournament.models.live_tables import live_table_of
from tournament.standings.live_tables import Scene, read_scene, shown_play
from tournament.web.pages.replays import name_seats
from tournament.web.pages.waiting import Redraw


def table_view(live: LiveTable, scene: Scene, actor: Actor) -> dict[str, Any]:
    event = scene.table.stage.event
    seat, left = scene.seat_of(actor.player), live.seconds_left(timezone.now())
    names = _names_for(actor, scene)
    seats = _seats(live, scene, names)
    clock = {"seconds": event.seconds_per_move, "is_paused": bool(live.paused_at)}
    view = {
        "game": event.game_name,
        "hand": scene.number,
        "next_hand": None if scene.is_in_play else scene.standing.next_hand,
        "deal_id": scene.dealt and scene.dealt.deal_id,
        "step": live.step,
        "seats": seats,
        "clock": None if left is None or not scene.is_in_play else clock | {"seconds_left": left},
        "deals_when_ready": event.deal_when_ready,
    }
    stalled = {}
    if event.deal_when_ready and _awaits_stand_ins(seats):
        stalled["prompt"] = _("Waiting for a stand-in. A referee can have the computer play.")
    if scene.dealt is None:
        return view | undealt(len(seats), seat, _why_undealt(scene)) | stalled
    seen = shown_play(scene.dealt, live, scene).hand.view(seat)
    view |= msgspec.to_builtins(seen)
    if not scene.is_in_play:
        points = [each.tally.points[scene.number - 1] for each in scene.standing.seats]
        if points != list(seen.points or ()):
            # The engine's notes explain points that no longer stand.
            note = _("A correction or a change of rules has altered this hand's points.")
            view |= {"points": points, "notes": [note]}
    return _with_names(view, [names[player] for player in scene.players]) | stalled


def redrawing(admitted_at: LiveTable, actor: Actor) -> Redraw | None:
    """For a player or a spectator who has been let see the table, while only moves are made.

    Whatever can end their right to see it is a change that concerns the table. Staff can lose
    theirs with no change to the event, by signing out.
    """
    is_link_older = actor.player and actor.player.event.revision < admitted_at.changed_in
    if actor.user or actor.phone or is_link_older:
        return None
    language = translation.get_language()

    def redraw() -> tuple[int, bytes] | None:
        live = live_table_of(admitted_at.table_id)
        if not (live and live.last_change == admitted_at.last_change):
            return None
        with translation.override(language):
            if (scene := read_scene(live)) is None:
                return None
            return live.step, JSONRenderer().render(table_view(live, scene, actor))

    return redraw


def undealt(seats: int, seat: int | None, prompt: str) -> dict[str, Any]:
    """What stands in for a `SeatView` while no cards are out."""
    return {
        "status": "waiting",
        "prompt": prompt,
        "turn": None,
        "cards_left": [0] * seats,
        "moves": [],
        "seat": seat,
        "cards": [] if seat else None,
    }


def _with_names(view: dict[str, Any], players: list[str]) -> dict[str, Any]:
    """The engine's sentences know seats and no names, so the names are put into them here."""
    named = partial(name_seats, players=players)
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


def _names_for(actor: Actor, scene: Scene) -> dict[int, str]:
    """The table's staff see every name in full, and a player their own."""
    event, own = scene.table.stage.event, actor.player
    display = event.name_display
    if display != NameDisplay.FULL and may(actor, Power.OVERSEE, event, scene.table):
        display = NameDisplay.FULL
    return scene.names(display) | ({own.pk: str(own)} if own else {})


def _seats(live: LiveTable, scene: Scene, names: dict[int, str]) -> list[dict[str, Any]]:
    stage, computers, ready = scene.table.stage, scene.computer_seats(live), scene.ready(live)
    is_held_back = stage.event.final_held_back and stage.is_final
    return [
        {
            "name": names[seat.player],
            "total": None if is_held_back else seat.tally.total,
            "is_stand_in": seat.entrant is None,
            "is_computer": seat.number in computers,
            "is_ready": seat.player in ready,
        }
        for seat in scene.standing.seats
    ]


def _why_undealt(scene: Scene) -> str:
    if scene.standing.next_hand:
        return _("Hand %(number)s has not been dealt to the phones.") % {"number": scene.number}
    return scene.why_over


def _awaits_stand_ins(seats: list[dict[str, Any]]) -> bool:
    """Whether everybody else has said Ready. A stand-in may be nobody, and have no phone."""
    awaited = [each for each in seats if not (each["is_ready"] or each["is_computer"])]
    is_anybody_ready = any(each["is_ready"] for each in seats)
    return bool(awaited) and is_anybody_ready and all(each["is_stand_in"] for each in awaited)

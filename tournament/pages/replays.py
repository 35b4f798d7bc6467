from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.records.steps import Replay, Step
from tournament.standings.explanations import seat_name
from tournament.templatetags.seat_names import name_seats


def replay_context(replay: Replay, players: Sequence[str] = ()) -> dict[str, object]:
    """What `judge/player.html` needs."""
    seats = [
        seat_name(seat, players[seat - 1]) if players else _("Seat %(number)s") % {"number": seat}
        for seat in range(1, len(replay.steps[0].held) + 1)
    ]
    steps = [_with_names(step, players) for step in replay.steps]
    return {
        "players": players,
        "verdict": replay.verdict,
        "seats": seats,
        "steps": steps,
        "last_move": len(replay.steps) - 1,
        "highlights": [
            (step, note) for step in steps for note in step.notes if note.level != "info"
        ],
        "replay_data": msgspec.to_builtins(replace(replay, steps=steps)),
    }


def _with_names(step: Step, players: Sequence[str]) -> Step:
    notes = [replace(note, message=name_seats(note.message, players)) for note in step.notes]
    return replace(step, text=name_seats(step.text, players), notes=notes)

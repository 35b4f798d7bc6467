from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _

from games.records.steps import Replay
from tournament.standings.explanations import seat_name


def replay_context(replay: Replay, players: Sequence[str] = ()) -> dict[str, object]:
    """What `judge/player.html` needs."""
    seats = [
        seat_name(seat, players[seat - 1]) if players else _("Seat %(number)s") % {"number": seat}
        for seat in range(1, len(replay.steps[0].held) + 1)
    ]
    return {
        "verdict": replay.verdict,
        "seats": seats,
        "steps": replay.steps,
        "last_move": len(replay.steps) - 1,
        "highlights": [
            (step, note) for step in replay.steps for note in step.notes if note.level != "info"
        ],
        "replay_data": msgspec.to_builtins(replay),
    }

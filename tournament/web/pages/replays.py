import re
from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.records.steps import Replay, Step
from games.translation import show_list
from tournament.standings.explanations import seat_name


def replay_context(replay: Replay, players: Sequence[str] = ()) -> dict[str, object]:
    """What `pages/replay_player.html` needs."""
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


def name_seats(sentence: str, players: Sequence[str]) -> str:
    """“Seat 3 passed” becomes “Ada passed”. Two players who read alike keep their seats."""

    def name(found: re.Match[str]) -> str:
        named = [players[int(seat) - 1] for seat in re.findall(r"\d", found["seats"])]
        if any(players.count(player) > 1 for player in named):
            return found[0]
        # Chinese runs straight on after a seat, but leaves a space after a name.
        return show_list(named) + (" " if sentence[found.end() :][:1].isalpha() else "")

    if not players:
        return sentence
    # Chinese has no plural, so this finds its lists of seats too.
    number, comma = f"[1-{len(players)}]", show_list(["", ""])
    seat = _("seat %(seat)s") % {"seat": f"(?P<seats>{number}(?:{comma}{number})*)"}
    return re.sub(seat, name, sentence, flags=re.IGNORECASE)

"""Which sign-ups outlast an erasure. No result rests on one, so the others are deleted."""

from collections.abc import Collection

from tournament.models import Event, Player, SignUp
from tournament.models.names import name_key, tag_key
from tournament.standings.sign_ups import pending_in


def entries_to_keep(event: Event, erased: Collection[Player]) -> list[int]:
    """Other people's, approved or waiting. A refused one goes, as a removed player's name does."""
    approved = event.sign_ups.exclude(player=None).exclude(player__in=erased)
    waiting = [each for each in pending_in(event) if not any(_may_be(each, p) for p in erased)]
    return [entry.pk for entry in (*approved, *waiting)]


def _may_be(entry: SignUp, player: Player) -> bool:
    """Somebody who signed up twice is erased twice. Only their tags tell namesakes apart."""
    tags = {tag_key(entry.tag), tag_key(player.tag)} - {""}
    return name_key(entry.name) == name_key(player.name) and len(tags) < 2

"""Which player on the roster a name means."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from tournament.models import Player
from tournament.models.names import name_key, tag_key
from tournament.models.stand_ins import shown_name

_Key = Callable[[Player], Hashable]


def find_on_roster(
    named: Sequence[Player], roster: Sequence[Player], *, exact: bool = False
) -> list[Player | None]:
    """For each of `named`, the player that they are, or None. No player is found twice.

    Spacing, letter case and width do not count, and a missing tag fits any, unless `exact`.
    The closest fits are paired first, so the order of the list makes no difference.
    """
    found: list[Player | None] = [None] * len(named)
    taken: set[int] = set()

    def pair(key: _Key, *, listed: bool = True, stored: bool = True) -> None:
        """`listed` and `stored` say whether those with a tag take part, on each side."""
        free: defaultdict[Hashable, deque[Player]] = defaultdict(deque)
        for player in roster:
            if player.pk not in taken and (stored or not player.tag):
                free[player.team_id, key(player)].append(player)
        for index, each in enumerate(named):
            is_open = found[index] is None and (listed or not each.tag)
            if is_open and (namesakes := free.get((each.team_id, key(each)))):
                found[index] = player = namesakes.popleft()
                taken.add(player.pk)

    pair(lambda each: (each.name, each.tag))
    if not exact:
        pair(lambda each: (name_key(each.name), tag_key(each.tag)))
        # A name may be typed as lists show it, with its tag after it.
        pair(lambda each: each.tagged_name, listed=False)
        pair(lambda each: name_key(each.tagged_name), listed=False)
        pair(lambda each: name_key(each.name), stored=False)
        pair(lambda each: name_key(each.name), listed=False)
    return found


def reads_alike(one: Player, other: Player) -> bool:
    if one.tag and other.tag:
        return (name_key(one.name), tag_key(one.tag)) == (name_key(other.name), tag_key(other.tag))
    return name_key(one.tagged_name) == name_key(other.tagged_name)


def answers_to(player: Player, name: str, tag: str = "") -> bool:
    """`name` may have the tag after it, as lists show it."""
    if tag and tag_key(tag) != tag_key(player.tag):
        return False
    return name_key(shown_name(name.strip())) in (
        name_key(player.shown_name),
        name_key(str(player)),
    )

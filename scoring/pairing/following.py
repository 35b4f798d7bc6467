"""Following a design: which player is which of its points.

Nothing is stored. The first round, as it was really seated, says who is who.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from scoring.pairing.designs import Design, Tables, designs_for, in_tables


def designed_rounds(
    players: Sequence[int],
    teams: Mapping[int, int],
    first_round: Sequence[Sequence[int]],
    seat_count: int,
) -> list[Tables]:
    """Every round of a design that suits these players and their teams, if one does.

    Somebody who was not in the first round takes the point of somebody who is not here now.
    """
    table_count = len(players) // seat_count
    if first_round and len(first_round) != table_count:
        return []
    here = set(players)
    seated = [player for table in first_round for player in table]
    newcomers = iter(sorted(here.difference(seated)))
    in_order = [each if each in here else next(newcomers) for each in seated] or players
    table_of = {player: at // seat_count for at, player in enumerate(in_order) if first_round}
    for design in designs_for(table_count, seat_count):
        if (groups := _groups_of(in_order, teams, design)) is not None:
            player_at = _points(in_order, table_of, groups, design)
            return [
                in_tables([player_at[point] for table in tables for point in table], seat_count)
                for tables in design.rounds
            ]
    return []


def _groups_of(
    players: Sequence[int], teams: Mapping[int, int], design: Design
) -> dict[int, list[int]] | None:
    """The group of each player who has a team-mate. None if the teams do not fit the groups."""
    squads = defaultdict(list)
    for player in players:
        if player in teams:
            squads[teams[player]].append(player)
    room = [len(group) for group in design.groups]
    groups = {}
    for team in sorted(squads, key=lambda team: (-len(squads[team]), team)):
        if len(squad := squads[team]) > 1:
            emptiest = room.index(max(room))
            room[emptiest] -= len(squad)
            groups.update(dict.fromkeys(squad, design.groups[emptiest]))
    return groups if min(room) >= 0 else None


def _points(
    players: Sequence[int],
    table_of: Mapping[int, int],
    groups: Mapping[int, list[int]],
    design: Design,
) -> dict[int, int]:
    """The player at each point: one of their group and, if it can be, of their first table."""
    opening = design.rounds[0]
    everywhere = [point for table in opening for point in table]
    player_at: dict[int, int] = {}

    def place(player: int, points: Sequence[int]) -> bool:
        point = next((each for each in points if each not in player_at), None)
        if point is not None:
            player_at[point] = player
        return point is not None

    def at_first_table(player: int) -> list[int]:
        table = opening[table_of[player]] if table_of else []
        return [point for point in table if point in groups.get(player, table)]

    with_mates = [player for player in players if player in groups]
    for kind in (with_mates, [player for player in players if player not in groups]):
        for player in [each for each in kind if not place(each, at_first_table(each))]:
            place(player, groups.get(player, everywhere))
    return player_at

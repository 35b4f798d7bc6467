"""The seating that the product proposes for a stage. The organiser may change any of it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, cycle
from typing import NamedTuple

from msgspec.structs import replace

from games.protocol import AnyGame
from tournament.models import Player, Stage
from tournament.standings.berths import Berth, list_berths
from tournament.standings.capacity import share_of_seats, teams_left_out
from tournament.standings.presence import those_expected, those_present, with_stand_ins
from tournament.standings.reading import read_standings
from tournament.standings.round_proposal import propose_round
from tournament.standings.values import Cut, StageStanding, Standings

Seating = list[list[int | None]]
"""The id of the player in each seat of each table. None asks for a new stand-in."""

# Each table trades players with this many of the tables after it, which bounds the work.
_NEIGHBOURS = 3


class Entrant(NamedTuple):
    player: int
    team: int
    """An individual is a team of one, with the player's own id."""
    origin: str | None = None
    """The table that they come from."""
    rank: int | None = None
    """0 for its winner, 1 for its runner-up. None if level with another, so either would do."""


def propose_seating(
    stage: Stage, table_count: int | None = None, *, give_up: Collection[str] = ()
) -> Seating:
    """A seating that keeps to the rules. `give_up` holds the keys of berths that get no seat.

    A round's has stand-ins and no byes: for those, see `propose_round`.
    """
    if stage.is_round:
        return [list(table) for table in propose_round(stage, stand_ins=True).tables]
    table_count = tables_proposed(stage, table_count)
    game = stage.event.game
    seat_count = table_count * len(game.seats)
    everybody = list(stage.event.players.all())
    standings = read_standings(stage.event)
    if earlier := standings.stages_before(stage.key):
        berths = list_berths(_with_cut_so_far(earlier[-1], standings))
        dropped = set(berths_to_give_up(berths, seat_count, give_up))
        gone = _those_who_left(each for each in earlier if not each.is_round)
        everybody = [each for each in everybody if each.pk not in gone and not each.withdrawn]
        holders = _holders([berth for berth in berths if berth not in dropped], everybody)
        tables = (snake if earlier[-1].is_round else spread)(holders, table_count)
    elif standings.individuals:
        first = [Entrant(each.pk, each.pk) for each in those_expected(stage, everybody)]
        tables = [first[number:seat_count:table_count] for number in range(table_count)]
    else:
        teams = list(stage.event.teams.values_list("pk", flat=True))
        tables = _first_tables(those_present(everybody), teams, table_count, game)
    seats = ([each.player for each in table] + [None] * len(game.seats) for table in tables)
    return with_stand_ins((table[: len(game.seats)] for table in seats), everybody)


def _with_cut_so_far(previous: StageStanding, standings: Standings) -> StageStanding:
    """Until the cut is settled, those who stand above its line. To seat them takes an override."""
    if previous.cut is None or previous.cut.through is not None:
        return previous
    still_in = [row.occupant for row in standings.ranking if not row.withdrawn]
    return replace(previous, cut=Cut(previous.cut.size, tuple(still_in[: previous.cut.size])))


def _those_who_left(stages: Iterable[StageStanding]) -> set[int]:
    """Whoever handed a seat to a substitute, and has had no other since."""
    gone: set[int] = set()
    for stage in stages:
        gone.update(each.player for seat in stage.seats() for each in seat.occupants)
        gone.difference_update(seat.player for seat in stage.seats())
    return gone


def tables_proposed(stage: Stage, asked_for: int | None) -> int:
    return asked_for if asked_for and not stage.is_final else stage.table_count


def berths_to_give_up(
    berths: Sequence[Berth], seat_count: int, chosen: Collection[str] = ()
) -> list[Berth]:
    """Those that the organiser has chosen, and a suggestion for any more that do not fit.

    Totals from different tables cannot be compared. So the suggestion takes the lowest places,
    and among those the berths of the teams that keep the most.
    """
    counted: Counter[int] = Counter()
    claims = {}
    for berth in berths:
        if berth.key not in chosen:
            counted[berth.entrant.id] += 1
            claims[berth] = (berth.place, counted[berth.entrant.id])
    kept = set(sorted(claims, key=claims.__getitem__)[:seat_count])
    return [berth for berth in berths if berth not in kept]


def _first_tables(
    roster: Iterable[Player], teams: Sequence[int], table_count: int, game: AnyGame
) -> list[list[Entrant]]:
    """Each team has an equal share of the seats, and fills it in the roster's order."""
    squads = defaultdict(list)
    for player in roster:
        squads[player.team_id].append(player.pk)
    share = share_of_seats(len(teams), table_count, game)
    left_out = teams_left_out(teams, table_count, game)
    by_team = [
        Entrant(player, team)
        for team in teams
        if team not in left_out
        for player in squads[team][:share]
    ]
    return [by_team[number::table_count] for number in range(table_count)]


def _holders(berths: Sequence[Berth], roster: list[Player]) -> list[Entrant]:
    """Who takes each berth. A berth whose team has nobody left to take it gets no seat.

    One whose winner has since left the team, or has won another too, goes to a team-mate.
    An individual who has since become a stand-in takes none.
    """
    free = {player.pk: player for player in roster if not player.is_stand_in}
    holders = {}
    for berth in berths:
        team = berth.team.id if berth.team else None
        if berth.player in free and free[berth.player].team_id == team:
            holders[berth] = free.pop(berth.player)
    for berth in (each for each in berths if each.team):
        team_mates = (player for player in free.values() if player.team_id == berth.entrant.id)
        if berth not in holders and (
            team_mate := max(team_mates, key=lambda player: player.checked_in, default=None)
        ):
            holders[berth] = free.pop(team_mate.pk)
    return [
        Entrant(
            holders[each].pk, each.entrant.id, each.table, None if each.is_level else each.place - 1
        )
        for each in berths
        if each in holders
    ]


def snake(entrants: Sequence[Entrant], table_count: int) -> list[list[Entrant]]:
    """Deal them round the tables and back: for two tables, 1 4 5 8 and 2 3 6 7."""
    tables: list[list[Entrant]] = [[] for _ in range(table_count)]
    for entrant, table in zip(entrants, cycle([*tables, *reversed(tables)])):
        table.append(entrant)
    return tables


def spread(entrants: Sequence[Entrant], table_count: int) -> list[list[Entrant]]:
    """Deal the entrants round the tables, then let neighbours trade for the fairest split.

    With two tables that tries every seating, so the result is a best one.
    """
    tables = [list(entrants[number::table_count]) for number in range(table_count)]
    for one in range(table_count):
        for other in range(one + 1, min(one + 1 + _NEIGHBOURS, table_count)):
            tables[one], tables[other] = _fairest_split(tables[one], tables[other])
    return tables


def _fairest_split(one: list[Entrant], other: list[Entrant]) -> tuple[list[Entrant], list[Entrant]]:
    both = one + other
    splits = (
        ([both[i] for i in chosen], [each for i, each in enumerate(both) if i not in chosen])
        for chosen in combinations(range(len(both)), len(one))
    )
    return min(splits, key=lambda split: tuple(map(sum, zip(*map(_faults, split), strict=True))))


def _faults(table: Sequence[Entrant]) -> tuple[int, int, int]:
    """Worst first: players who have just met, more than two of a rank, and team-mates."""
    ranks = Counter(entrant.rank for entrant in table if entrant.rank is not None)
    pairs = list(combinations(table, 2))
    return (
        sum(a.origin == b.origin for a, b in pairs),
        sum(max(count - 2, 0) for count in ranks.values()),
        sum(a.team == b.team for a, b in pairs),
    )

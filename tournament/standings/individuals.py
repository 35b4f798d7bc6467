"""Each player's place, reward and total, in an event of individuals."""

from collections.abc import Mapping
from typing import NamedTuple

from scoring.places import reward_for
from scoring.ranking import rank
from tournament.standings.values import (
    PlayerStanding,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
)

_UNRANKED = 1_000_000


class LastSeat(NamedTuple):
    stage: StageStanding
    table: TableStanding
    seat: SeatStanding


def place_players(
    penalties: Mapping[int, tuple[str, ...]], standings: Standings
) -> tuple[PlayerStanding, ...]:
    """The players of `penalties`: best place first once the event is finished."""
    if not standings.finished:
        return tuple(PlayerStanding(player, reasons) for player, reasons in penalties.items())
    final_seats = standings.final.seats() if standings.final else ()
    final_totals = {seat.player: seat.tally.total for seat in final_seats if seat.entrant}
    claims = _claims(standings, final_totals)
    places = rank({player: claims[player] for player in penalties if player in claims})

    def standing(player: int, reasons: tuple[str, ...]) -> PlayerStanding:
        place = places.get(player)
        reward = reward_for(place, standings.rules.rewards)
        total = reward - len(reasons)
        return PlayerStanding(player, reasons, final_totals.get(player), place, reward, total)

    unplaced = (player for player in penalties if player not in places)
    return tuple(standing(player, penalties[player]) for player in (*places, *unplaced))


def last_seats(standings: Standings) -> dict[int, LastSeat]:
    """By player, the latest seat after the rounds in which they sat down first."""
    return {
        seat.occupants[0].player: LastSeat(stage, table, seat)
        for stage in standings.knock_out
        for table in stage.tables
        for seat in table.seats
        if seat.occupants[0].entrant
    }


def _claims(standings: Standings, final_totals: Mapping[int, int]) -> dict[int, tuple[int, int]]:
    """A sort key for each player: how far they went, and then how well they did."""
    ranks = {row.player: row.rank for row in standings.ranking}
    claims = {player: (0, its_rank) for player, its_rank in ranks.items()}
    reached = {stage.key: number for number, stage in enumerate(standings.knock_out, 1)}
    for player, (stage, table, seat) in last_seats(standings).items():
        within = ranks.get(player, _UNRANKED) if standings.rounds else table.place_of(seat)
        claims[player] = (-reached[stage.key], within)
    best, to_the_end = standings.stages[0].game.best, len(standings.knock_out) + 1
    finalists = {player: (-to_the_end, best.first(total)) for player, total in final_totals.items()}
    return claims | finalists

"""Each team's forfeit, place, reward and total."""

from collections.abc import Iterable, Mapping, Sequence

from scoring.places import best_totals, reward_for, team_places
from tournament.standings.values import StageStanding, Standings, TeamStanding, TeamTag


def rank_teams(
    penalties: Mapping[TeamTag, tuple[str, ...]],
    stages: Sequence[StageStanding],
    rewards: Sequence[int],
) -> tuple[tuple[TeamStanding, ...], bool]:
    """The teams of `penalties`, ranked, and whether the event is finished."""
    first, final = stages[0], stages[-1]
    entered = {team.id for seat in first.seats() if (team := seat.occupants[0].team)}
    finalists = ((seat.team.id, seat.tally.total) for seat in final.seats() if seat.team)
    best = best_totals(finalists, final.game.best)
    finished = len(best) == 1 or any(table.complete for table in final.tables)
    places = team_places(entered, best, final.game.best)

    def standing(team: TeamTag, reasons: tuple[str, ...]) -> TeamStanding:
        forfeited = bool(first.tables) and team.id not in entered
        if not finished:
            return TeamStanding(team, forfeited, reasons)
        place = places.get(team.id)
        reward = reward_for(place, rewards)
        return TeamStanding(
            team, forfeited, reasons, best.get(team.id), place, reward, reward - len(reasons)
        )

    teams = [standing(team, reasons) for team, reasons in penalties.items()]
    if finished:
        teams.sort(key=lambda team: (-(team.total or 0), team.forfeited, team.place or 0))
    return tuple(teams), finished


def by_place(teams: Iterable[TeamStanding]) -> list[TeamStanding]:
    """The teams in order of place, forfeits last. A penalty can put totals in another order."""
    return sorted(teams, key=lambda team: (team.place is None, team.place))


def finalists_of(team: TeamTag, standings: Standings) -> list[int]:
    """The ids of those who played for a team in the final, if only for part of it."""
    occupants = (each for seat in standings.stages[-1].seats() for each in seat.occupants)
    return list(dict.fromkeys(each.player for each in occupants if each.team == team))

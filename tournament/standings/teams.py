"""Each team's forfeit, place, reward and total."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from scoring.places import best_totals, reward_for, team_places
from scoring.ranking import Score, rank
from tournament.rules import EventRules, RoundRules
from tournament.standings.values import (
    RankedPlayer,
    StageStanding,
    Standings,
    TeamStanding,
    TeamTag,
)


def place_teams(
    penalties: Mapping[TeamTag, tuple[str, ...]], standings: Standings
) -> tuple[TeamStanding, ...]:
    """The teams of `penalties`: best total first once the event is finished."""
    teams = [TeamStanding(team, False, reasons) for team, reasons in penalties.items()]
    if standings.rounds and not standings.final:
        teams = _by_ranking(teams, standings.ranking, standings.rounds)
    else:
        teams = _by_final(teams, standings)
    if not standings.finished:
        # A latecomer can still bring a team into the rounds.
        is_closed = bool(standings.stages[0].tables) and standings.rounds_are_over
        return tuple(
            replace(team, forfeited=is_closed and team.place is None, final_total=None, place=None)
            for team in teams
        )
    rewarded = [_rewarded(team, standings.rules.rewards) for team in teams]
    rewarded.sort(key=lambda team: (-(team.total or 0), team.forfeited, team.place or 0))
    return tuple(rewarded)


def rank_teams(
    penalties: Mapping[TeamTag, tuple[str, ...]],
    stages: Sequence[StageStanding],
    rewards: Sequence[int],
) -> tuple[tuple[TeamStanding, ...], bool]:
    """`place_teams` for bare knock-out stages, and whether they are finished."""
    played = Standings(EventRules(rewards=tuple(rewards)), tuple(stages), (), False)
    finished = played.is_played_out
    return place_teams(penalties, replace(played, finished=finished)), finished


def _by_final(teams: Sequence[TeamStanding], standings: Standings) -> list[TeamStanding]:
    first, final = standings.stages[0], standings.stages[-1]
    finalists = ((seat.team, seat.tally.total) for seat in final.seats() if seat.team)
    best = best_totals(finalists, final.game.best)
    if standings.rounds:
        entered = {row.team for row in standings.ranking if row.team} | best.keys()
    else:
        entered = {team for seat in first.seats() if (team := seat.occupants[0].team)}
    places = team_places(entered, best, final.game.best)
    return [
        replace(each, final_total=best.get(each.team), place=places.get(each.team))
        for each in teams
    ]


def _by_ranking(
    teams: Sequence[TeamStanding], ranking: Sequence[RankedPlayer], rules: RoundRules
) -> list[TeamStanding]:
    scorers: defaultdict[TeamTag, list[RankedPlayer]] = defaultdict(list)
    for row in ranking:
        if row.team and len(scorers[row.team]) < rules.team_players:
            scorers[row.team].append(row)
    scores = {team: Score.sum(row.score for row in rows) for team, rows in scorers.items()}
    places = rank({team: score.first(rules.rank_by) for team, score in scores.items()})
    return [
        replace(
            each,
            place=places.get(each.team),
            score=scores.get(each.team),
            scorers=tuple(row.player for row in scorers[each.team]),
        )
        for each in teams
    ]


def _rewarded(team: TeamStanding, rewards: Sequence[int]) -> TeamStanding:
    reward = reward_for(team.place, rewards)
    total = reward - len(team.penalties)
    return replace(team, forfeited=team.place is None, reward=reward, total=total)


def by_place(teams: Iterable[TeamStanding]) -> list[TeamStanding]:
    """The teams in order of place, forfeits last. A penalty can put totals in another order."""
    return sorted(teams, key=lambda team: (team.place is None, team.place))


def running_places(standings: Standings) -> list[tuple[int | None, TeamStanding]]:
    """Every team, with the place that it would take if rounds that decide the event ended now."""
    rank_by = standings.rounds.rank_by if standings.rounds else "table_points"
    teams = {each.team: each for each in standings.teams}
    places = rank({team: each.score.first(rank_by) for team, each in teams.items() if each.score})
    unplaced = (team for team in teams if team not in places)
    return [(places.get(team), teams[team]) for team in (*places, *unplaced)]


def finalists_of(team: TeamTag, standings: Standings) -> list[int]:
    """The ids of those who played for a team in the final, if only for part of it."""
    seats = standings.final.seats() if standings.final else ()
    occupants = (each for seat in seats for each in seat.occupants)
    return list(dict.fromkeys(each.player for each in occupants if each.team == team))

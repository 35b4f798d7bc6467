"""The standings in the JSON shape that outside programs rely on."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from scoring.ranking import Score
from tournament.standings.values import PlayerStanding, Standings, TeamStanding


class Named(NamedTuple):
    name: str
    tag: str = ""


People = Mapping[int, Named]
"""By player's id."""


def standings_report(
    slug: str, standings: Standings, people: People = MappingProxyType({})
) -> dict[str, Any]:
    """An event of rounds or of individuals needs its `people`."""
    report: dict[str, Any] = {
        "slug": slug,
        "finished": standings.finished,
        "teams": [team_report(team) for team in standings.teams],
        "stages": [
            {
                "kind": stage.kind.value,
                "tables": [
                    {
                        "table": table.name,
                        "totals": None if table.held_back else [s.tally.total for s in table.seats],
                        "through": None if table.through is None else list(table.through),
                    }
                    for table in stage.tables
                ],
            }
            for stage in standings.seated_stages
        ],
    }
    if standings.rounds:
        report["ranking"] = ranking_report(standings, people)
    if standings.individuals:
        report["players"] = players_report(standings, people)
    return report


def team_report(team: TeamStanding) -> dict[str, Any]:
    return {"team": team.team.name} | _outcome(team)


def ranking_report(standings: Standings, people: People) -> list[dict[str, Any]]:
    cut = standings.cut
    through = None if cut is None or cut.through is None else {p.player for p in cut.through}
    return [
        _named(people[row.player])
        | {
            "team": row.team and row.team.name,
            "rank": row.rank,
            **score_report(row.score),
            "through": None if through is None else row.player in through,
        }
        for row in standings.ranking
    ]


def score_report(score: Score) -> dict[str, Any]:
    return {"table_points": float(round(score.table_points, 2)), "net": score.net}


def players_report(standings: Standings, people: People) -> list[dict[str, Any]]:
    return [_named(people[each.player]) | _outcome(each) for each in standings.players]


def _named(person: Named) -> dict[str, Any]:
    return {"player": person.name, "tag": person.tag or None}


def _outcome(entrant: TeamStanding | PlayerStanding) -> dict[str, Any]:
    return {
        "place": entrant.place,
        "reward": entrant.reward,
        "penalties": len(entrant.penalties),
        "total": entrant.total,
    }

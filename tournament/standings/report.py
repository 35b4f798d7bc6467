"""The standings in the JSON shape that outside programs rely on."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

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
        report["ranking"] = _ranking_report(standings, people)
    if standings.individuals:
        report["players"] = [_named(people[p.player]) | _outcome(p) for p in standings.players]
    return report


def team_report(team: TeamStanding) -> dict[str, Any]:
    return {"team": team.team.name} | _outcome(team)


def _ranking_report(standings: Standings, people: People) -> list[dict[str, Any]]:
    cut = standings.cut
    through = None if cut is None or cut.through is None else {p.player for p in cut.through}
    return [
        _named(people[row.player])
        | {
            "team": row.team and row.team.name,
            "rank": row.rank,
            "table_points": float(round(row.score.table_points, 2)),
            "net": row.score.net,
            "through": None if through is None else row.player in through,
        }
        for row in standings.ranking
    ]


def _named(person: Named) -> dict[str, Any]:
    return {"player": person.name, "tag": person.tag or None}


def _outcome(entrant: TeamStanding | PlayerStanding) -> dict[str, Any]:
    return {
        "place": entrant.place,
        "reward": entrant.reward,
        "penalties": len(entrant.penalties),
        "total": entrant.total,
    }

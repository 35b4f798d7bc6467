"""The tables and byes that the product proposes for a round. The organiser may change any of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from django.utils.translation import gettext as _

from scoring.pairing.rounds import Round, pair_round
from scoring.refusals import ConflictError
from tournament.models import Stage
from tournament.rules import MOST_TABLES
from tournament.standings.presence import those_expected, with_stand_ins
from tournament.standings.ranking import rank_players
from tournament.standings.reading import read_standings
from tournament.standings.values import StageStanding, Standings


def propose_round(stage: Stage, *, stand_ins: bool = False) -> Round:
    """The same each time, while nothing changes. It can take a second, so hold no lock.

    Those who do not fill a table have byes, unless `stand_ins` are to fill it.
    """
    event, seat_count = stage.event, len(stage.event.game.seats)
    standings = read_standings(event)
    roster = list(event.players.all())
    players = those_expected(stage, roster)
    if len(players) > (most := MOST_TABLES * seat_count):
        message = _(
            "%(count)s players are here, and a round seats at most %(limit)s. "
            "Check in only those who play."
        )
        raise ConflictError(message % {"count": len(players), "limit": most})
    tables, byes = pair_round(
        [player.pk for player in players],
        [_as_paired(each) for each in _other_rounds(standings, stage.key)],
        seat_count=seat_count,
        teams={player.pk: player.team_id for player in players if player.team_id},
        ranking=_swiss_ranking(standings, stage.key),
        stand_ins=stand_ins,
        round_count=event.round_count,
        seed=f"{event.slug} {stage.seating_version}",
    )
    return Round(with_stand_ins(tables, roster), byes)


def meetings_elsewhere(
    standings: Standings, key: str, tables: Iterable[Sequence[int | None]]
) -> dict[tuple[int, int], list[str]]:
    """The pairs at these tables who also meet in another round, and those tables' names."""
    pairs = {pair for table in tables for pair in _pairs(table)}
    meetings = defaultdict(list)
    for stage in _other_rounds(standings, key):
        for table, players in zip(stage.tables, _as_paired(stage).tables, strict=True):
            for pair in pairs.intersection(_pairs(players)):
                meetings[pair].append(table.name)
    return dict(meetings)


def _pairs(table: Iterable[int | None]) -> Iterable[tuple[int, int]]:
    return combinations(sorted(filter(None, table)), 2)


def _other_rounds(standings: Standings, key: str) -> list[StageStanding]:
    """Later ones too, for a round that is seated again."""
    return [stage for stage in standings.round_stages if stage.tables and stage.key != key]


def _as_paired(stage: StageStanding) -> Round:
    first = ([seat.occupants[0] for seat in table.seats] for table in stage.tables)
    tables = [[each.player if each.entrant else None for each in table] for table in first]
    return Round(tables, [each.player for each in stage.byes])


def _swiss_ranking(standings: Standings, key: str) -> list[int] | None:
    """Of the rounds before this one, since a seated round's own byes already count."""
    if standings.rounds is None or standings.rounds.pairing != "swiss":
        return None
    ranking = rank_players(standings.stages_before(key), standings.rounds, (), {})
    return [row.player for row in ranking]

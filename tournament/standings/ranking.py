"""The ranking that an event's rounds give, and who it puts through the cut."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from games.cards import Card
from games.protocol import Best
from scoring.qualifying import qualify
from scoring.ranking import RankBy, Score, bye_score, leaver_score, rank, table_scores
from tournament.rules import RoundRules
from tournament.standings.values import (
    Cut,
    Occupant,
    RankedPlayer,
    RoundResult,
    StageStanding,
    TableStanding,
)


def rank_players(
    rounds: Sequence[StageStanding],
    rules: RoundRules,
    withdrawn: Collection[int],
    draw: Mapping[int, Card],
) -> tuple[RankedPlayer, ...]:
    """Best first, and level players in the roster's order. A player's team is their latest."""
    results: defaultdict[int, list[RoundResult]] = defaultdict(list)
    entered_as: dict[int, Occupant] = {}
    for number, stage in enumerate(rounds, 1):
        for who, result in _results_in(stage, number, rules):
            results[who.player].append(result)
            entered_as[who.player] = who
    results_of = dict(sorted(results.items()))
    scores = _totals(results_of)
    previous = _ranks(_totals(_before_latest(results_of)), rules.rank_by)
    return tuple(
        RankedPlayer(
            player=player,
            team=entered_as[player].team,
            rank=its_rank,
            score=scores[player],
            results=tuple(results[player]),
            previous_rank=previous.get(player),
            withdrawn=player in withdrawn,
            drawn=draw.get(player),
        )
        for player, its_rank in _ranks(scores, rules.rank_by).items()
    )


def make_cut(ranking: Sequence[RankedPlayer], size: int) -> Cut:
    """Of rounds that are over. It is settled as a table is, with ranks in place of totals."""
    still_in = [row for row in ranking if not row.withdrawn]
    ranks = {number: row.rank for number, row in enumerate(still_in, 1)}
    outcome = qualify(ranks, size, [row.drawn for row in still_in], Best.LOWEST)
    tied = tuple(still_in[number - 1].player for number in outcome.tied)
    if outcome.through is None:
        return Cut(size, None, tied)
    return Cut(size, tuple(still_in[number - 1].occupant for number in outcome.through), tied)


def round_scores(table: TableStanding, rules: RoundRules) -> list[Score] | None:
    """What each seat has earned, once the table counts."""
    totals = [seat.tally.total for seat in table.seats]
    return table_scores(totals, rules.table_points, table.game) if table.complete else None


def _results_in(
    stage: StageStanding, number: int, rules: RoundRules
) -> Iterator[tuple[Occupant, RoundResult]]:
    game = stage.game
    for table in stage.tables:
        scores = round_scores(table, rules)
        for seat in table.seats:
            first, left = seat.occupants[0], len(seat.occupants) > 1
            score = scores[seat.number - 1] if scores else None
            if score is not None and left:
                score = leaver_score(score, rules.table_points, game)
            if first.entrant:
                yield first, RoundResult(number, score, table.name, seat.number, left)
    for each in stage.byes:
        yield each, RoundResult(number, bye_score(rules.table_points, game))


Results = Mapping[int, Sequence[RoundResult]]


def _totals(results: Results) -> dict[int, Score]:
    return {
        player: Score.sum(each.score for each in own if each.score is not None)
        for player, own in results.items()
    }


def _before_latest(results: Results) -> Results:
    """Those of the rounds before the latest in which a table counts."""
    counted = (each for own in results.values() for each in own if each.score is not None)
    latest = max((each.round for each in counted if each.table), default=0)
    earlier = {
        player: [each for each in own if each.round < latest] for player, own in results.items()
    }
    return {player: own for player, own in earlier.items() if own}


def _ranks(scores: Mapping[int, Score], rank_by: RankBy) -> dict[int, int]:
    return rank({player: score.first(rank_by) for player, score in scores.items()})

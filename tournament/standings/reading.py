"""Reads an event's rows, in a fixed number of queries, and derives its standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from uuid import UUID

from django.db.models import Value
from msgspec.structs import replace

from scoring.hands import HandRows, results_in, rows_on
from scoring.models import Draw, Sheet
from scoring.qualifying import Qualifying, qualify
from scoring.totals import Tally, tally_sheet
from tournament.models import (
    Event,
    Onward,
    Publication,
    Seat,
    Stage,
    StageKind,
    Substitution,
    Table,
)
from tournament.models.names import told_apart
from tournament.models.stand_ins import shown_name
from tournament.rules import MOST_TABLES, HandResult
from tournament.standings.berths import Basis, berths_given_up
from tournament.standings.marks import awaited_draws, is_marked
from tournament.standings.memo import LatestValues
from tournament.standings.snapshots import announces, read_snapshot
from tournament.standings.teams import rank_teams
from tournament.standings.values import (
    Occupant,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
    TeamTag,
)

Scores = tuple[tuple[HandResult, ...], tuple[Tally, ...]]
sheet_scores: LatestValues[Scores] = LatestValues(4 * MOST_TABLES)


def read_standings(event: Event) -> Standings:
    return Layout(event).read_standings()


def read_table(table: Table) -> TableStanding:
    sheets = _Sheets([table])
    return sheets.standing(table, rows_on(sheets.ids))


def read_stage_of(table: Table) -> StageStanding:
    """The table's stage with that table alone in it, and so with no word on its berths."""
    return _stage_standing(table.stage, (read_table(table),))


def read_publication(publication: Publication) -> Standings:
    stored = read_snapshot(publication.snapshot)
    later = (
        replace(stage, given_up=berths_given_up(previous, stage))
        for previous, stage in pairwise(stored.stages)
    )
    return replace(stored, stages=(stored.stages[0], *later))


def is_published(standings: Standings, latest: Publication | None) -> bool:
    """Whether the latest publication announces just this."""
    return latest is not None and announces(latest.snapshot, standings)


def read_names(event: Event) -> dict[int, str]:
    """The name to show for each player's id. Read it after the standings that it serves."""
    rows = event.players.values_list("pk", "name", "tag")
    names = {pk: shown_name(name) for pk, name, _tag in rows}
    return told_apart(names, {pk: tag for pk, _name, tag in rows})


def _penalties_of_teams(event: Event) -> dict[TeamTag, tuple[str, ...]]:
    """Every team, in the event's order, with the reason for each penalty that stands."""
    rows = event.teams.order_by("position", "penalties__pk").values_list(
        "pk", "name", "position", "penalties__reason", "penalties__withdrawn_at"
    )
    reasons: dict[TeamTag, tuple[str, ...]] = defaultdict(tuple)
    for pk, name, position, reason, withdrawn_at in rows:
        reasons[TeamTag(pk, name, position)] += (reason,) if reason and not withdrawn_at else ()
    return reasons


def _stage_standing(stage: Stage, tables: tuple[TableStanding, ...]) -> StageStanding:
    return StageStanding(
        kind=StageKind(stage.kind),
        table_count=stage.table_count,
        advance=stage.advance,
        counting=stage.counting,
        override=stage.override,
        tables=tables,
        game_name=stage.event.game_name,
        key=stage.key,
        position=stage.position,
        prefix=stage.prefix,
        onward=Onward(stage.onward),
    )


def _held_to(basis: Basis, previous: StageStanding | None, stage: StageStanding) -> StageStanding:
    """A seated stage, with what the stage before it now says of its seating."""
    marked = is_marked(basis, previous, stage)
    if previous is None:
        return replace(stage, marked=marked)
    return replace(
        stage,
        marked=marked,
        awaited_draws=awaited_draws(basis, previous),
        given_up=() if marked else berths_given_up(previous, stage),
    )


def _score(sheet: Sheet, rows: HandRows, stage: Stage) -> Scores:
    """Remembered with all that they are made from, so a hand rescores its own table alone."""
    under = stage.event.rules, stage.counting, stage.event.game

    def score() -> Scores:
        results = results_in(rows)
        return results, tuple(tally_sheet(results, *under))

    return sheet_scores.get(sheet.pk, (rows, under), score)


class Layout:
    """All the rows that an event's standings rest on, but for its hands."""

    def __init__(self, event: Event) -> None:
        self._rules = event.rules
        self._stages = {stage.pk: stage for stage in event.stages.all() if stage.table_count}
        seated = Table.objects.filter(stage__in=self._stages, sheet__isnull=False)
        self._tables = list(seated.select_related("sheet").order_by("number"))
        for table in self._tables:
            # `select_related` would build the stage and the event again for every table.
            table.stage = self._stages[table.stage_id]
        self._sheets = _Sheets(self._tables)
        self._penalties = _penalties_of_teams(event)

    def read_standings(self) -> Standings:
        rows = rows_on(self._sheets.ids)
        stages: list[StageStanding] = []
        for stage in self._stages.values():
            own = (table for table in self._tables if table.stage_id == stage.pk)
            tables = tuple(self._sheets.standing(table, rows) for table in own)
            standing = _stage_standing(stage, tables)
            if stage.seated_from is not None:
                standing = _held_to(stage.seated_from, stages[-1] if stages else None, standing)
            stages.append(standing)
        teams, finished = rank_teams(self._penalties, stages, self._rules.rewards)
        return Standings(self._rules, tuple(stages), teams, finished)


class _Sheets:
    """Who sits at some tables' current sheets, and what they have drawn."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.ids = ids = [table.sheet_id for table in tables if table.sheet_id]

        draws = Draw.objects.filter(sheet__in=ids).order_by("version")
        self.draws: dict[UUID, Sequence[str | None]] = dict(draws.values_list("sheet", "cards"))

        who = ("player", "team", "team__name", "team__position")
        seats = Seat.objects.filter(sheet__in=ids).values_list("sheet", "number", Value(1), *who)
        substitutions = (
            Substitution.objects.filter(seat__sheet__in=ids, withdrawn_at=None)
            .order_by("from_hand")
            .values_list("seat__sheet", "seat__number", "from_hand", *who)
        )
        self.occupants: defaultdict[tuple[UUID, int], list[Occupant]] = defaultdict(list)
        for sheet, seat, from_hand, player, team, name, position in [*seats, *substitutions]:
            tag = TeamTag(team, name, position) if team else None
            self.occupants[sheet, seat].append(Occupant(player, tag, from_hand))

    def standing(self, table: Table, rows: Mapping[UUID, HandRows]) -> TableStanding:
        sheet, stage = table.sheet, table.stage
        assert isinstance(sheet, Sheet), "only a seated table has a standing"
        game = stage.event.game
        results, tallies = _score(sheet, rows[sheet.pk], stage)
        draw = self.draws.get(sheet.pk, [None] * len(game.seats))
        seats = tuple(
            SeatStanding(number, tuple(self.occupants[sheet.pk, number]), tally, draw[number - 1])
            for number, tally in enumerate(tallies, 1)
        )
        complete = sheet.is_complete(hands=len(results), out_of=stage.counting.played)
        qualifying = Qualifying(None)
        if complete and stage.onward == Onward.BY_TABLE:
            totals = {seat.number: seat.tally.total for seat in seats if seat.team}
            qualifying = qualify(totals, stage.advance, draw, game.best)
        return TableStanding(
            name=table.name,
            sheet=sheet.pk,
            seats=seats,
            results=results,
            closed_early=sheet.closed_early,
            complete=complete,
            through=qualifying.through,
            tied=qualifying.tied,
            game_name=game.name,
        )

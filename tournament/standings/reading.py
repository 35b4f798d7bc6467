"""Reads an event's rows, in a fixed number of queries, and derives its standings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from uuid import UUID

from django.db.models import Q, Value
from msgspec.structs import replace

from scoring.hands import HandRows, results_in, rows_on
from scoring.models import Draw, Sheet
from scoring.qualifying import Qualifying, qualify
from scoring.totals import Tally, tally_sheet
from tournament.models import (
    Bye,
    Event,
    Onward,
    Player,
    Publication,
    Seat,
    Stage,
    StageKind,
    Substitution,
    Table,
)
from tournament.models.names import numbered_apart, told_apart
from tournament.models.stand_ins import number_of_player, shown_name
from tournament.rules import MOST_TABLES, HandResult, RoundRules
from tournament.standings.berths import Basis, berths_given_up
from tournament.standings.confirming import unconfirmed_in
from tournament.standings.individuals import place_players
from tournament.standings.marks import awaited_draws, is_marked
from tournament.standings.memo import LatestValues
from tournament.standings.ranking import make_cut, rank_players
from tournament.standings.report import Named, People
from tournament.standings.snapshots import announces, read_snapshot
from tournament.standings.teams import place_teams
from tournament.standings.values import (
    Cut,
    Occupant,
    RankedPlayer,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
    TeamTag,
)

Scores = tuple[tuple[HandResult, ...], tuple[Tally, ...]]
_WHO = ("player", "team", "team__name", "team__position")
sheet_scores: LatestValues[Scores] = LatestValues(4 * MOST_TABLES)


def read_standings(event: Event) -> Standings:
    return Layout(event).read_standings()


def read_table(table: Table) -> TableStanding:
    return _Sheets([table]).read(table.stage.event)[table.pk]


def read_tables(stage: Stage) -> dict[str, TableStanding]:
    """Those that are seated, by name."""
    tables = list(stage.tables.filter(sheet__isnull=False).select_related("sheet"))
    return {each.name: each for each in _Sheets(tables).read(stage.event).values()}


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
    rows = event.players.values_list("pk", "name", "tag", "number", named=True)
    names = told_apart(
        {row.pk: shown_name(row.name) for row in rows}, {row.pk: row.tag for row in rows}
    )
    # Individuals have no team beside their names to tell them by.
    if event.individuals:
        return numbered_apart(names, {row.pk: row.number for row in rows})
    return names


def read_actors(event: Event, stored: Iterable[str]) -> dict[str, Player]:
    """The players among these actors, each of whom acts under a number, such as Player 7."""
    numbers = {name: number for name in stored if (number := number_of_player(name))}
    if not numbers:
        return {}
    players = {each.number: each for each in event.players.filter(number__in=numbers.values())}
    return {name: players[number] for name, number in numbers.items() if number in players}


def read_people(event: Event) -> People:
    """Names and tags as they are stored, for staff and for programs."""
    return {
        pk: Named(name, tag) for pk, name, tag in event.players.values_list("pk", "name", "tag")
    }


def _penalties_of_teams(event: Event) -> dict[TeamTag, tuple[str, ...]]:
    """Every team, in the event's order, with the reason for each penalty that stands."""
    rows = event.teams.order_by("position", "penalties__pk").values_list(
        "pk", "name", "position", "penalties__reason", "penalties__withdrawn_at"
    )
    reasons: dict[TeamTag, tuple[str, ...]] = defaultdict(tuple)
    for pk, name, position, reason, withdrawn_at in rows:
        reasons[TeamTag(pk, name, position)] += (reason,) if reason and not withdrawn_at else ()
    return reasons


def _penalties_of_players(event: Event) -> dict[int, tuple[str, ...]]:
    """The same for everybody who plays for themselves, or has done."""
    has_played = Seat.objects.filter(individual=True, sheet__table__stage__event=event)
    had_bye = Bye.objects.filter(stands=True, stage__event=event)
    entrants = event.players.filter(
        Q(individual=True)
        | Q(pk__in=has_played.values("player"))
        | Q(pk__in=had_bye.values("player"))
    )
    rows = entrants.order_by("pk", "penalties__pk").values_list(
        "pk", "penalties__reason", "penalties__withdrawn_at"
    )
    reasons: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for pk, reason, withdrawn_at in rows:
        reasons[pk] += (reason,) if reason and not withdrawn_at else ()
    return dict(reasons)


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
        results = results_in(rows, stage.event.game)
        return results, tuple(tally_sheet(results, *under))

    return sheet_scores.get(sheet.pk, (rows, under), score)


class Layout:
    """All the rows that an event's standings rest on, but for its hands."""

    def __init__(self, event: Event) -> None:
        self._event, self._rules = event, event.rules
        self._stages = {stage.pk: stage for stage in event.stages.all() if stage.is_in_format}
        seated = Table.objects.filter(stage__in=self._stages, sheet__isnull=False)
        self._tables: dict[int, list[Table]] = {pk: [] for pk in self._stages}
        for table in seated.select_related("sheet").order_by("number"):
            # `select_related` would build the stage and the event again for every table.
            table.stage = self._stages[table.stage_id]
            self._tables[table.stage_id].append(table)
        self._sheets = _Sheets(chain.from_iterable(self._tables.values()))
        self._rounds = _Rounds(event, event.rounds) if event.rounds else None
        self._individuals = event.individuals
        self._teams = {} if event.individuals else _penalties_of_teams(event)
        self._players = _penalties_of_players(event) if event.individuals else {}

    @property
    def stages(self) -> list[Stage]:
        return list(self._stages.values())

    def read_standings(self) -> Standings:
        tables = self._sheets.read(self._event)
        stages = [
            _stage_standing(stage, tuple(tables[each.pk] for each in self._tables[pk]))
            for pk, stage in self._stages.items()
        ]
        played = Standings(self._rules, tuple(stages), (), False, self._individuals)
        if self._rounds:
            played = self._rounds.added_to(played)
        stages = list(played.stages)
        for index, stage in enumerate(self._stages.values()):
            if stage.seated_from is not None and not stage.is_round:
                previous = stages[index - 1] if index else None
                stages[index] = _held_to(stage.seated_from, previous, stages[index])
        played = replace(played, stages=tuple(stages), finished=played.is_played_out)
        if self._individuals:
            return replace(played, players=place_players(self._players, played))
        return replace(played, teams=place_teams(self._teams, played))


class _Rounds:
    """What the ranking and the cut rest on, besides the tables."""

    def __init__(self, event: Event, rules: RoundRules) -> None:
        self._rules = rules
        self._ranking: LatestValues[tuple[RankedPlayer, ...]] = LatestValues(most_keys=1)
        self._withdrawn = set(event.players.filter(withdrawn=True).values_list("pk", flat=True))
        draw = event.cut_draws.last()
        self._draw = draw.by_player if draw else {}
        self._byes: defaultdict[str, tuple[Occupant, ...]] = defaultdict(tuple)
        byes = Bye.objects.filter(stage__event=event, stands=True)
        for key, player, team, name, position in byes.values_list("stage__key", *_WHO):
            tag = TeamTag(team, name, position) if team else None
            self._byes[key] += (Occupant(player, tag, individual=tag is None),)

    def added_to(self, played: Standings) -> Standings:
        played = replace(played, rounds=self._rules)
        rounds = [replace(each, byes=self._byes.get(each.key, ())) for each in played.round_stages]
        # Most hands end no table, and so change no rank.
        counted = [table for stage in rounds for table in stage.tables if table.complete]
        ranking = self._ranking.get(
            "ranking",
            counted,
            lambda: rank_players(rounds, self._rules, self._withdrawn, self._draw),
        )
        if size := self._rules.cut:
            cut = make_cut(ranking, size) if played.rounds_are_over else Cut(size)
            rounds[-1] = replace(rounds[-1], cut=cut)
        return replace(played, stages=(*rounds, *played.knock_out), ranking=ranking)


class _Sheets:
    """Who sits at some tables' current sheets, and what they have drawn."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self._tables = list(tables)
        self.ids = ids = [table.sheet_id for table in self._tables if table.sheet_id]

        draws = Draw.objects.filter(sheet__in=ids).order_by("version")
        self.draws: dict[UUID, Sequence[str | None]] = dict(draws.values_list("sheet", "cards"))

        seats = Seat.objects.filter(sheet__in=ids).values_list(
            "sheet", "number", Value(1), "individual", *_WHO
        )
        substitutions = (
            Substitution.objects.filter(seat__sheet__in=ids, withdrawn_at=None)
            .order_by("from_hand")
            .values_list("seat__sheet", "seat__number", "from_hand", Value(False), *_WHO)
        )
        self.occupants: defaultdict[tuple[UUID, int], list[Occupant]] = defaultdict(list)
        for sheet, seat, from_hand, own, player, team, name, position in [*seats, *substitutions]:
            tag = TeamTag(team, name, position) if team else None
            self.occupants[sheet, seat].append(Occupant(player, tag, from_hand, own))

        self._latest: dict[UUID, tuple[HandRows, TableStanding]] = {}

    def read(self, event: Event) -> dict[int, TableStanding]:
        """With their hands as they are now, by each table's id."""
        rows = rows_on(self.ids, event.game)
        waiting = unconfirmed_in(event, Q(sheet__in=self.ids))
        tables = {table.pk: self._standing(table, rows) for table in self._tables}
        for pk, table in tables.items():
            if hands := waiting.get(table.sheet):
                tables[pk] = replace(table, unconfirmed=tuple(hand.number for hand in hands))
        return tables

    def _standing(self, table: Table, rows: Mapping[UUID, HandRows]) -> TableStanding:
        """The very same value for as long as the table's hands are the same."""
        sheet = table.sheet
        assert isinstance(sheet, Sheet), "only a seated table has a standing"
        own, kept = rows[sheet.pk], self._latest.get(sheet.pk)
        if kept is None or kept[0] != own:
            kept = self._latest[sheet.pk] = own, self._derive(table, sheet, own)
        return kept[1]

    def _derive(self, table: Table, sheet: Sheet, rows: HandRows) -> TableStanding:
        stage = table.stage
        game = stage.event.game
        results, tallies = _score(sheet, rows, stage)
        draw = self.draws.get(sheet.pk, [None] * len(game.seats))
        seats = tuple(
            SeatStanding(number, tuple(self.occupants[sheet.pk, number]), tally, draw[number - 1])
            for number, tally in enumerate(tallies, 1)
        )
        complete = sheet.is_complete(hands=len(results), out_of=stage.counting.played)
        qualifying = Qualifying(None)
        if complete and stage.onward == Onward.BY_TABLE:
            totals = {seat.number: seat.tally.total for seat in seats if seat.entrant}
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

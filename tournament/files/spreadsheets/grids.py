"""The standings as rows and columns, for either kind of spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.cards import show_card
from scoring.ranking import Score
from tournament.rules import HandResult
from tournament.standings.explanations import explain_counting, explain_table
from tournament.standings.place_lists import explain_entrants
from tournament.standings.ranking_reasons import explain_cut, explain_cut_draw
from tournament.standings.values import Occupant, Standings, TableStanding

Cell = str | int | float | None


class Grid(NamedTuple):
    key: str
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


class People(NamedTuple):
    """The two columns that say who somebody is, and whom they play for."""

    names: dict[int, str]
    individuals: bool

    @property
    def headings(self) -> list[str]:
        return [_("Player"), _("Stand-in") if self.individuals else _("Team")]

    def cells(self, who: Occupant) -> list[Cell]:
        if self.individuals:
            return [self.names[who.player], _yes_or_no(who.entrant is None)]
        return [self.names[who.player], who.team.name if who.team else _("Stand-in")]

    @property
    def ranked(self) -> slice:
        """Those of the two that a ranking needs, since it has no stand-in."""
        return slice(1 if self.individuals else 2)


def status_of(standings: Standings, *, is_published: bool) -> str:
    """The word that the board has beside the event's name."""
    return _("Official result") if is_published and standings.finished else _("Provisional")


def results_grids(
    standings: Standings, names: dict[int, str], event_name: str = "", status: str = ""
) -> list[Grid]:
    """The places, any ranking, the tables, hands and notes.

    Programs read these, so a new column goes last.
    """
    people = People(names, standings.individuals)
    seat = [_("Seat"), *people.headings]
    played = pgettext("how many", "Hands")
    tables = [_("Stage"), _("Table"), *seat, played, _("Total"), _("Through"), _("Card drawn")]
    figure = standings.stages[0].game.figure_name
    hands = [_("Table"), _("Hand"), *seat, figure, _("Points"), _("Counted"), _("Ruling")]
    return [
        _places(standings, names, event_name, status),
        *([_ranking(standings, people), _rounds(standings, people)] if standings.rounds else []),
        Grid("tables", _("Tables"), tables, list(_tables(standings, people))),
        Grid("hands", _("Hands"), hands, list(_hands(standings, people))),
        Grid(
            "notes", _("Notes"), [_("Stage"), _("Table"), _("Note")], list(_notes(standings, names))
        ),
    ]


def _places(standings: Standings, names: dict[int, str], event_name: str, status: str) -> Grid:
    if standings.individuals:
        key, title, who, total = "places", _("Places"), _("Player"), _("Total")
    else:
        key, title, who, total = "teams", _("Teams"), _("Team"), pgettext("of a team", "Total")
    figures = [_("Place"), _("Reward"), _("Penalties"), total]
    headings = [who, *figures, _("Reasons"), _("Event"), _("Status")]
    rows: list[list[Cell]] = [
        [name, each.place, each.reward, len(each.penalties), each.total, " ".join(reasons)]
        for name, each, reasons in explain_entrants(standings, names)
    ]
    for row in rows:
        row += [event_name, status]
    if not (standings.individuals or standings.final):
        headings += [_("Table points"), _("Net")]
        for row, team in zip(rows, standings.teams, strict=True):
            row += _figures(team.score)
    return Grid(key, title, headings, rows)


def _ranking(standings: Standings, people: People) -> Grid:
    """A row for each player, which ends with a pair of columns for each seated round."""
    figures = [_("Table points"), _("Net")]
    seated = {n: stage for n, stage in enumerate(standings.round_stages, 1) if stage.tables}
    cut = standings.cut
    through = None if cut is None or cut.through is None else {each.player for each in cut.through}
    rows = []
    for row in standings.ranking:
        scores = {each.round: each.score for each in row.results}
        rows.append(
            [
                row.rank,
                *people.cells(row.occupant)[people.ranked],
                *_figures(row.score),
                None if through is None else _yes_or_no(row.player in through),
                show_card(row.drawn) if row.drawn and cut and row.player in cut.tied else None,
                _yes_or_no(row.withdrawn),
                *(cell for number in seated for cell in _figures(scores.get(number))),
            ]
        )
    fate = [_("Through"), _("Card drawn"), _("Has withdrawn")]
    by_round = [f"{stage.label} · {figure}" for stage in seated.values() for figure in figures]
    headings = [_("Rank"), *people.headings[people.ranked], *figures, *fate, *by_round]
    return Grid("ranking", _("Ranking"), headings, rows)


def _rounds(standings: Standings, people: People) -> Grid:
    """A row for each player's table or bye in each round."""
    results = [(row.occupant, each) for row in standings.ranking for each in row.results]
    rows = [
        [
            result.round,
            *people.cells(who)[people.ranked],
            result.table or None,
            result.seat or None,
            *_figures(result.score),
            _yes_or_no(not result.table),
            _yes_or_no(result.left),
        ]
        for who, result in sorted(results, key=lambda each: each[1].round)
    ]
    headings = [_("Round"), *people.headings[people.ranked], _("Table"), _("Seat")]
    headings += [_("Table points"), _("Net"), _("Bye"), _("Left the table")]
    return Grid("rounds", _("Rounds"), headings, rows)


def _figures(score: Score | None) -> list[Cell]:
    """Unrounded, so that a spreadsheet's own sums agree with ours."""
    if score is None:
        return [None, None]
    points = score.table_points
    return [int(points) if points.denominator == 1 else float(points), score.net]


def _tables(standings: Standings, people: People) -> Iterator[list[Cell]]:
    for stage in standings.seated_stages:
        for table in stage.tables:
            for seat in table.seats:
                figures = [len(table.results), seat.tally.total]
                yield [
                    stage.label,
                    table.name,
                    seat.number,
                    *people.cells(seat.occupants[-1]),
                    *([None, None] if table.held_back else figures),
                    None if table.through is None else _yes_or_no(seat.number in table.through),
                    show_card(seat.drawn) if seat.drawn and seat.number in table.tied else None,
                ]


def _hands(standings: Standings, people: People) -> Iterator[list[Cell]]:
    for table in standings.tables.values():
        for number, result in enumerate(table.results, 1):
            yield from _hand(table, number, result, people)


def _hand(
    table: TableStanding, number: int, result: HandResult, people: People
) -> Iterator[list[Cell]]:
    game = table.game
    ruling, offender = game.ruling(result), game.offender(result)
    for seat, figure in zip(table.seats, game.figures(result), strict=True):
        yield [
            table.name,
            number,
            seat.number,
            *people.cells(seat.occupant_at(number)),
            figure,
            seat.tally.points[number - 1],
            _yes_or_no(number not in seat.tally.dropped),
            ruling.name if ruling and seat.number == offender else None,
        ]


def _notes(standings: Standings, names: dict[int, str]) -> Iterator[list[Cell]]:
    for stage in standings.seated_stages:
        label = stage.label
        yield [label, None, f"{explain_counting(stage.counting)} {stage.game.best.explain()}"]
        if stage.override:
            note = _("Seated by the organiser's ruling: %(reason)s")
            yield [label, None, note % {"reason": stage.override}]
        if stage.marked:
            note = _(
                "A correction changed who went through after this stage was seated. "
                "The organiser is yet to rule on it."
            )
            yield [label, None, note]
        for table in stage.tables:
            if table.held_back:
                yield [label, table.name, _("The scores are held back for the ceremony.")]
            for note in explain_table(table, stage, names):
                yield [label, table.name, note]
        if stage.cut:
            yield [label, None, explain_cut(stage.cut.size)]
            if draw := explain_cut_draw(standings, names):
                yield [label, None, draw]


def _yes_or_no(answer: bool) -> str:
    return _("yes") if answer else _("no")

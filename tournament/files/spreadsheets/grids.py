"""The standings as rows and columns, for either kind of spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.cards import show_card
from tournament.rules import HandResult
from tournament.standings.explanations import explain_counting, explain_table, explain_team
from tournament.standings.values import Occupant, Standings, TableStanding

Cell = str | int | None


class Grid(NamedTuple):
    key: str
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def status_of(standings: Standings, *, is_published: bool) -> str:
    """The word that the board has beside the event's name."""
    return _("Official result") if is_published and standings.finished else _("Provisional")


def results_grids(
    standings: Standings, names: dict[int, str], event_name: str = "", status: str = ""
) -> list[Grid]:
    """The teams, tables, hands and notes. Programs read these, so a new column goes last."""
    teams = [
        _("Team"),
        _("Place"),
        _("Reward"),
        _("Penalties"),
        pgettext("of a team", "Total"),
        _("Reasons"),
        _("Event"),
        _("Status"),
    ]
    seat = [_("Seat"), _("Player"), _("Team")]
    tables = [_("Stage"), _("Table"), *seat, _("Hands"), _("Total"), _("Through"), _("Card drawn")]
    figure = standings.stages[0].game.figure_name
    hands = [_("Table"), _("Hand"), *seat, figure, _("Points"), _("Counted"), _("Ruling")]
    return [
        Grid("teams", _("Teams"), teams, [[*row, event_name, status] for row in _teams(standings)]),
        Grid("tables", _("Tables"), tables, list(_tables(standings, names))),
        Grid("hands", _("Hands"), hands, list(_hands(standings, names))),
        Grid(
            "notes", _("Notes"), [_("Stage"), _("Table"), _("Note")], list(_notes(standings, names))
        ),
    ]


def _teams(standings: Standings) -> Iterator[list[Cell]]:
    for each in standings.teams:
        reasons = " ".join(explain_team(each, standings))
        yield [each.team.name, each.place, each.reward, len(each.penalties), each.total, reasons]


def _tables(standings: Standings, names: dict[int, str]) -> Iterator[list[Cell]]:
    for stage in standings.seated_stages:
        for table in stage.tables:
            for seat in table.seats:
                figures = [len(table.results), seat.tally.total]
                yield [
                    stage.label,
                    table.name,
                    seat.number,
                    *_person(seat.occupants[-1], names),
                    *([None, None] if table.held_back else figures),
                    None if table.through is None else _yes_or_no(seat.number in table.through),
                    show_card(seat.drawn) if seat.drawn else None,
                ]


def _hands(standings: Standings, names: dict[int, str]) -> Iterator[list[Cell]]:
    for table in standings.tables.values():
        for number, result in enumerate(table.results, 1):
            yield from _hand(table, number, result, names)


def _hand(
    table: TableStanding, number: int, result: HandResult, names: dict[int, str]
) -> Iterator[list[Cell]]:
    game = table.game
    ruling, offender = game.ruling(result), game.offender(result)
    for seat, figure in zip(table.seats, game.figures(result), strict=True):
        yield [
            table.name,
            number,
            seat.number,
            *_person(seat.occupant_at(number), names),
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


def _person(occupant: Occupant, names: dict[int, str]) -> list[Cell]:
    return [names[occupant.player], occupant.team.name if occupant.team else _("Stand-in")]


def _yes_or_no(answer: bool) -> str:
    return _("yes") if answer else _("no")

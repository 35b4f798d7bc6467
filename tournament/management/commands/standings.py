import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from games.translation import show_list, show_signed
from tournament.management.base import DaideeCommand, find_event, printable
from tournament.models import Event
from tournament.standings.explanations import explain_counting, explain_table
from tournament.standings.place_lists import explain_entrants
from tournament.standings.ranking_reasons import explain_rank, show_points
from tournament.standings.reading import read_names, read_people, read_standings
from tournament.standings.report import standings_report
from tournament.standings.values import StageStanding, Standings


class Command(DaideeCommand):
    help = "Prints standings; of every event when none is named."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG")
        parser.add_argument("--json", action="store_true", dest="as_json", help="a line an event")

    def handle(self, *args: Any, slugs: list[str], as_json: bool, **options: Any) -> None:
        events = [find_event(slug) for slug in slugs] or list(Event.objects.order_by("pk"))
        if not events:
            self.tell(_("There are no events yet."))
        for event in events:
            standings = read_standings(event)
            if as_json:
                report = standings_report(event.slug, standings, read_people(event))
                self.stdout.write(json.dumps(report))
                continue
            console = Console()
            with console.capture() as capture:
                console.print(*_describe(event, standings), sep="\n")
            self.stdout.write(capture.get())


def _describe(event: Event, standings: Standings) -> Iterator[RenderableType]:
    state = _("finished") if standings.finished else _("not finished")
    yield Text(printable(f"{event.name} ({event.slug}): {state}"), style="bold")
    names = read_names(event)
    yield from _describe_places(standings, names)
    if standings.ranking:
        yield from _describe_ranking(standings, names)
    side = "" if standings.individuals else _("Team")
    for stage in standings.seated_stages:
        yield from _describe_stage(stage, names, side)


def _describe_places(standings: Standings, names: dict[int, str]) -> Iterator[RenderableType]:
    """Until the end, an individual is listed only for a penalty."""
    if standings.individuals:
        who, total = _("Player"), _("Total")
    else:
        who, total = _("Team"), pgettext("of a team", "Total")
    places = _grid(who, _("Place"), _("Reward"), _("Penalties"), total, _("Why"))
    for name, each, reasons in explain_entrants(standings, names):
        if reasons or not standings.individuals:
            figures = each.place, each.reward, len(each.penalties), each.total
            _add_row(places, name, *figures, " ".join(reasons))
    if places.rows:
        yield places


def _describe_ranking(standings: Standings, names: dict[int, str]) -> Iterator[RenderableType]:
    yield Text(_("Ranking"), style="bold")
    ranking = _grid(_("Rank"), _("Player"), _("Table points"), _("Net"), _("Why"))
    for row in standings.ranking:
        name = f"{names[row.player]} · {row.team.name}" if row.team else names[row.player]
        why = " ".join(explain_rank(row, standings, names))
        _add_row(ranking, row.rank, name, show_points(row.score), show_signed(row.score.net), why)
    yield ranking


def _describe_stage(
    stage: StageStanding, names: dict[int, str], side: str
) -> Iterator[RenderableType]:
    yield Text(f"{stage.label}. {explain_counting(stage.counting)}", style="bold")
    if stage.override:
        yield Text(printable(_("Override: %(reason)s") % {"reason": stage.override}))
    seats = _grid(_("Table"), _("Seat"), _("Player"), side, _("Total"), "")
    notes = []
    for table in stage.tables:
        for seat in table.seats:
            team = seat.team.name if seat.team else "" if seat.entrant else _("stand-in")
            fate = _("through") if seat in table.qualifiers else ""
            _add_row(
                seats, table.name, seat.number, names[seat.player], team, seat.tally.total, fate
            )
        notes += [f"{table.name}: {note}" for note in explain_table(table, stage, names)]
    if stage.byes:
        players = show_list(names[each.player] for each in stage.byes)
        notes.append(_("Byes: %(players)s.") % {"players": players})
    yield seats
    yield from (Text(printable(note)) for note in [*notes, ""])


def _grid(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD)


def _add_row(grid: Table, *cells: object) -> None:
    # `Text`, because rich would read square brackets in a plain string as markup.
    grid.add_row(*(Text("–" if cell is None else printable(str(cell))) for cell in cells))

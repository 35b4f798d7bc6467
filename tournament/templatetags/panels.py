"""Draws a table's panel or a ranking once, since a hand changes only one table of many."""

from collections.abc import Hashable, Sequence
from types import SimpleNamespace
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from tournament.rules import MOST_TABLES
from tournament.standings.ladder import Line
from tournament.standings.memo import LatestValues
from tournament.standings.values import StageStanding, TableStanding
from tournament.templatetags.phones import is_on_phones
from tournament.templatetags.scoreboard import ReplayLink, replays_at

register = template.Library()
drawn_panels: LatestValues[SafeString] = LatestValues(2 * MOST_TABLES)


class Panel(NamedTuple):
    """What a table's template is given. While it is the same, so is the panel."""

    language: str
    slug: str
    page: str
    stage: StageStanding
    table: TableStanding
    names: tuple[tuple[int, str], ...]
    replays: tuple[ReplayLink, ...]
    on_phones: bool = False


class Ladder(NamedTuple):
    """The same for some lines of the ranking."""

    language: str
    slug: str
    page: str
    lines: Sequence[Line]
    rounds: Sequence[int]
    names: tuple[tuple[int, str], ...]


@register.simple_tag(takes_context=True)
def table_panel(context: template.Context, table: TableStanding, stage: StageStanding) -> str:
    players = [each.player for seat in table.seats for each in seat.occupants]
    panel = Panel(
        language=get_language(),
        slug=context["event"].slug,
        page=context["page"],
        stage=replace(stage, tables=()),
        table=table,
        names=tuple((player, context["names"][player]) for player in players),
        replays=replays_at(context.get("recorded"), table),
        on_phones=is_on_phones(table, context["event"]),
    )
    return _drawn(panel, "table", table.name, context)


@register.simple_tag(takes_context=True)
def ladder_panel(
    context: template.Context, lines: Sequence[Line], rounds: Sequence[int], which: int = 0
) -> str:
    """`which` tells apart the panels of one page."""
    names = tuple((line.row.player, context["names"][line.row.player]) for line in lines)
    panel = Ladder(get_language(), context["event"].slug, context["page"], lines, rounds, names)
    return _drawn(panel, "ladder", which, context)


def _drawn(panel: Panel | Ladder, part: str, which: Hashable, context: template.Context) -> str:
    standings, edition = context["standings"], context.get("edition")
    kind = {"rounds": standings.rounds, "individuals": standings.individuals}

    def draw() -> SafeString:
        values = panel._asdict() | {"names": dict(panel.names), "standings": kind}
        values |= {"event": SimpleNamespace(slug=panel.slug), "edition": edition}
        return render_to_string(f"pages/scoreboard/{part}.html", values)

    place = (panel.language, panel.slug, panel.page, which)
    return drawn_panels.get(place, (panel, kind, edition), draw)

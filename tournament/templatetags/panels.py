"""Draws a table's panel or a ranking once, since a hand changes only one table of many."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import SimpleNamespace

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from tournament.rules import MOST_TABLES
from tournament.standings.ladder import Line
from tournament.standings.memo import LatestValues
from tournament.standings.values import StageStanding, TableStanding
from tournament.templatetags.scoreboard import replays_at

register = template.Library()
drawn_panels: LatestValues[SafeString] = LatestValues(2 * MOST_TABLES)


@register.simple_tag(takes_context=True)
def table_panel(context: template.Context, table: TableStanding, stage: StageStanding) -> str:
    players = (each.player for seat in table.seats for each in seat.occupants)
    replays = replays_at(context.get("recorded"), table)
    values = {"stage": replace(stage, tables=()), "table": table, "replays": replays}
    return _draw(context, "table", table.name, players, values)


@register.simple_tag(takes_context=True)
def ladder_panel(
    context: template.Context, lines: Sequence[Line], rounds: Sequence[int], which: int = 0
) -> str:
    """`which` tells apart the panels of one page."""
    values = {"lines": lines, "rounds": rounds}
    return _draw(context, "ladder", which, (line.row.player for line in lines), values)


def _draw(
    context: template.Context,
    part: str,
    which: Hashable,
    players: Iterable[int],
    values: Mapping[str, object],
) -> SafeString:
    """The template is given these values alone. While they are the same, so is the panel."""
    slug, page, standings = context["event"].slug, context["page"], context["standings"]
    names = context["names"]
    given = {
        **values,
        "event": SimpleNamespace(slug=slug),
        "page": page,
        "edition": context.get("edition"),
        "standings": SimpleNamespace(rounds=standings.rounds, individuals=standings.individuals),
        "names": {player: names[player] for player in players},
    }
    place = (get_language(), slug, page, part, which)
    return drawn_panels.get(
        place, given, lambda: render_to_string(f"pages/scoreboard/{part}.html", given)
    )

"""Draws a table's panel on the board once, since a hand changes only one table of many."""

from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from tournament.rules import MOST_TABLES
from tournament.standings.memo import LatestValues
from tournament.standings.values import StageStanding, TableStanding
from tournament.templatetags.scoreboard import ReplayLink, replays_at

register = template.Library()
drawn_panels: LatestValues[SafeString] = LatestValues(2 * MOST_TABLES)


class Panel(NamedTuple):
    """All that the template is given. While it is the same, so is the panel."""

    language: str
    slug: str
    page: str
    stage: StageStanding
    table: TableStanding
    names: tuple[tuple[int, str], ...]
    replays: tuple[ReplayLink, ...]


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
    )
    place = (panel.language, panel.slug, panel.page, table.name)
    return drawn_panels.get(place, panel, lambda: _draw(panel))


def _draw(panel: Panel) -> SafeString:
    values = panel._asdict() | {"event": {"slug": panel.slug}, "names": dict(panel.names)}
    return render_to_string("pages/scoreboard/table.html", values)

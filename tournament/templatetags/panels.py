"""Draws a table's panel on the board once, since a hand changes only one table of many."""

from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from msgspec.structs import replace

from tournament.standings.values import StageStanding, TableStanding
from tournament.templatetags.scoreboard import ReplayLink, replays_at

register = template.Library()


class Panel(NamedTuple):
    """All that the template is given. Being also the key, it cannot bring back a stale panel."""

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
    return _draw(
        Panel(
            language=get_language(),
            slug=context["event"].slug,
            page=context["page"],
            stage=replace(stage, tables=()),
            table=table,
            names=tuple((player, context["names"][player]) for player in players),
            replays=replays_at(context.get("recorded"), table),
        )
    )


@lru_cache(maxsize=512)
def _draw(panel: Panel) -> SafeString:
    values = panel._asdict() | {"event": {"slug": panel.slug}, "names": dict(panel.names)}
    return render_to_string("pages/scoreboard/table.html", values)

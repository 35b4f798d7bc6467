"""Lets templates show the rounds and their ranking."""

from collections.abc import Sequence

from django import template
from django.core.paginator import Paginator
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.translation import show_signed
from tournament.rules import RoundRules
from tournament.standings import ladder, ranking_reasons
from tournament.standings.prospects import has_counted
from tournament.standings.ranking import round_scores
from tournament.standings.values import (
    RankedPlayer,
    RoundResult,
    SeatStanding,
    StageStanding,
    Standings,
    TableStanding,
)
from tournament.standings.whereabouts import stage_in_play

ALL_LINKED_UP_TO = 16

register = template.Library()
register.filter(show_signed)
register.filter(has_counted)
register.filter(stage_in_play)
register.filter(ladder.extract)
register.filter(ladder.list_lines)
register.filter(ladder.rounds_shown)
register.filter(ranking_reasons.explain_bye)
register.filter(ranking_reasons.explain_cut)
register.filter(ranking_reasons.explain_cut_draw)
register.filter(ranking_reasons.show_points)


@register.filter
def round_cells(row: RankedPlayer, rounds: Sequence[int]) -> list[str]:
    """Built here, not in a template: a ranking has thousands of these."""
    results = {each.round: each for each in row.results}
    return [_cell(results.get(number)) for number in rounds]


def _cell(result: RoundResult | None) -> str:
    if result is None:
        return format_html('<span class="missed" title="{}">–</span>', _("Missed"))
    if result.score is None:
        return format_html('<span class="playing">{}</span>', result.table)
    points = ranking_reasons.show_points(result.score)
    net = show_signed(result.score.net) if result.table else _("Bye")
    kind = "left" if result.left else "scored"
    return format_html('<span class="{}">{} <small>{}</small></span>', kind, points, net)


@register.simple_tag
def earned(seat: SeatStanding, table: TableStanding, rules: RoundRules) -> str:
    """What a round's table has given whoever is in the seat: nothing, if they are a substitute."""
    scores = round_scores(table, rules)
    if scores is None or seat.entrant is None or len(seat.occupants) > 1:
        return ""
    score = scores[seat.number - 1]
    return format_html(
        '<span class="earned">{} <b>{}</b> · {} {}</span>',
        *(_("Table points"), ranking_reasons.show_points(score), _("Net"), show_signed(score.net)),
    )


@register.filter
def finished_tables(stage: StageStanding) -> int:
    return sum(table.complete for table in stage.tables)


@register.filter
def stages_around(standings: Standings, shown: StageStanding) -> list[StageStanding | None]:
    """The seated stages to link to. None stands for a run that is left out."""
    seated = standings.seated_stages
    if len(seated) <= ALL_LINKED_UP_TO:
        return list(seated)
    at = max(sum(stage.position <= shown.position for stage in seated), 1)
    numbers = Paginator(seated, 1).get_elided_page_range(at, on_each_side=5, on_ends=1)
    return [seated[number - 1] if isinstance(number, int) else None for number in numbers]

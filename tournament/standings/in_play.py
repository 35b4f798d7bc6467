"""Which tables are being played now, and what a finished table of a round has given."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.translation import show_signed
from tournament.rules import RoundRules
from tournament.standings.ranking import rank_players
from tournament.standings.ranking_reasons import show_points
from tournament.standings.values import StageStanding, Standings


def round_tables_in_play(standings: Standings) -> dict[int, str]:
    """The name of the first unfinished table of each number. Later rounds may be seated already."""
    return {
        number: table.name
        for stage in reversed(standings.round_stages)
        for number, table in enumerate(stage.tables, 1)
        if not table.complete
    }


def tables_in_play(standings: Standings) -> set[str]:
    later = (table for stage in standings.knock_out for table in stage.tables)
    unfinished = (table.name for table in later if not table.complete or table.needs_draw)
    return {*round_tables_in_play(standings).values(), *unfinished}


def round_tables_last_played(standings: Standings) -> set[str]:
    """The latest finished table of each number, where a correction is likeliest."""
    tables = (each for stage in standings.round_stages for each in enumerate(stage.tables, 1))
    return set({number: table.name for number, table in tables if table.complete}.values())


def explain_gains(
    stage: StageStanding, rules: RoundRules | None, names: Mapping[int, str]
) -> list[str]:
    """Best first, for a stage from `read_stage_of`. Only a round's finished table has any."""
    if not (rules and stage.is_round) or stage.unsettled:
        return []
    return [
        _("%(name)s: table points %(points)s, net %(net)s")
        % {
            "name": names[row.player],
            "points": show_points(row.score),
            "net": show_signed(row.score.net),
        }
        for row in rank_players([stage], rules, withdrawn=(), draw={})
    ]

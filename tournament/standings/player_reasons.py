"""Why each player has their place, in an event of individuals."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.standings.explanations import explain_penalties
from tournament.standings.individuals import last_seats
from tournament.standings.values import PlayerStanding, Standings


def explain_players(standings: Standings) -> dict[int, list[str]]:
    """By player. All at once, since each one's reasons count the others."""
    sat = last_seats(standings)
    ranks = {row.player: row.rank for row in standings.ranking}
    sharing = Counter(each.place for each in standings.players)
    finalists = sum(each.final_total is not None for each in standings.players)
    reached = Counter(
        sat[each.player].stage.position
        for each in standings.players
        if each.player in sat and each.final_total is None
    )

    def explain_place(each: PlayerStanding) -> Iterator[str]:
        if each.final_total is not None:
            yield (
                _("The only player in the final.")
                if finalists == 1
                else _("Total in the final: %(total)s.") % {"total": each.final_total}
            )
        elif standings.final is None:
            yield _("With no final, the rank in the rounds is the place.")
        elif last := sat.get(each.player):
            further = sum(count for at, count in reached.items() if at > last.stage.position)
            yield _explain_reach(last.stage.label, finalists + further)
            if standings.rounds:
                yield _explain_by_rank(ranks.get(each.player))
            else:
                yield _(
                    "Among those who got as far, the place at the table decides: "
                    "%(place)s at %(table)s."
                ) % {"place": last.table.place_of(last.seat), "table": last.table.name}
        else:
            yield _explain_reach(_("Rounds"), finalists + reached.total())
            yield _explain_by_rank(ranks.get(each.player))
        if others := sharing[each.place] - 1:
            yield ngettext(
                "Shares the place with %(count)s other player.",
                "Shares the place with %(count)s other players.",
                others,
            ) % {"count": others}

    def explain(each: PlayerStanding) -> list[str]:
        if each.place:
            return list(explain_place(each))
        return [_("Never sat down to play, so has no place.")] if standings.finished else []

    return {
        each.player: explain(each) + explain_penalties(each.penalties) for each in standings.players
    }


def _explain_reach(stage: str, further: int) -> str:
    return ngettext(
        "Last stage: %(stage)s. Placed after the %(count)s player who went further.",
        "Last stage: %(stage)s. Placed after the %(count)s players who went further.",
        further,
    ) % {"stage": stage, "count": further}


def _explain_by_rank(rank: int | None) -> str:
    if rank is None:
        return _("Has no rank in the rounds, so comes last of those who got as far.")
    return _("Among those who got as far, the rank in the rounds decides: %(rank)s.") % {
        "rank": rank
    }

"""Why a player has their score and their rank, in sums that a person can check."""

from collections.abc import Iterable, Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.cards import show_card
from games.protocol import AnyGame
from games.translation import show_list, show_signed
from scoring.ranking import Score, bye_score
from tournament.rules import RoundRules
from tournament.standings.prospects import Prospect, cut_prospects
from tournament.standings.values import RankedPlayer, RoundResult, Standings, TableStanding

MOST_TERMS = 12
MOST_PLAYERS_NAMED = 8


def show_points(score: Score) -> str:
    """To two places, which is enough to tell any two scores apart."""
    return f"{score.sixtieths / 60:.2f}".rstrip("0").rstrip(".")


def explain_score(scores: Sequence[Score]) -> list[str]:
    """The two sums, each with its terms if they are few enough to read."""
    whole = Score.sum(scores)
    points, net = show_points(whole), show_signed(whole.net)
    if 1 < len(scores) <= MOST_TERMS:
        points = f"{' + '.join(map(show_points, scores))} = {points}"
        later = (f"{'−' if each.net < 0 else '+'} {abs(each.net)}" for each in scores[1:])
        net = f"{show_signed(scores[0].net)} {' '.join(later)} = {net}"
    return [_("Table points: %(sum)s.") % {"sum": points}, _("Net: %(sum)s.") % {"sum": net}]


def explain_bye(rules: RoundRules, game: AnyGame) -> str:
    share = _show_share(rules, range(len(game.seats)), bye_score(rules.table_points, game))
    return _(
        "A bye gives what a table of level seats gives: %(sum)s table points, and a net of 0."
    ) % {"sum": share}


def explain_round(result: RoundResult, table: TableStanding, rules: RoundRules) -> list[str]:
    if result.score is None:
        return [_("A table counts once it has played all its hands, or is closed early.")]
    seat, totals = table.seats[result.seat - 1], [each.tally.total for each in table.seats]
    net = table.game.explain_net(totals, seat.number)
    if result.left:
        left = _(
            "Left the table, so gets the last place's table points (%(points)s), "
            "and the seat's net only if it is below 0 (%(net)s)."
        )
        return [net, left % _figures(result.score)]
    first = table.place_of(seat)
    last = first + totals.count(seat.tally.total) - 1
    placed = (
        _("A total of %(total)s takes place %(first)s at the table.")
        if first == last
        else _("A total of %(total)s shares places %(first)s to %(last)s at the table.")
    )
    share = _show_share(rules, range(first - 1, last), result.score)
    return [
        placed % {"total": seat.tally.total, "first": first, "last": last},
        _("Table points: %(sum)s.") % {"sum": share},
        net,
    ]


def _show_share(rules: RoundRules, places: range, share: Score) -> str:
    if len(places) == 1:
        return show_points(share)
    points = (rules.table_points[n] if n < len(rules.table_points) else 0 for n in places)
    return f"({' + '.join(map(str, points))}) ÷ {len(places)} = {show_points(share)}"


def _figures(score: Score) -> dict[str, str]:
    return {"points": show_points(score), "net": show_signed(score.net)}


def explain_rank(row: RankedPlayer, standings: Standings, names: Mapping[int, str]) -> list[str]:
    assert standings.rounds, "only rounds give a ranking"
    ahead = [each for each in standings.ranking if each.rank < row.rank]
    behind = [each for each in standings.ranking if each.rank > row.rank]
    level = [each for each in standings.ranking if each.rank == row.rank and each is not row]
    reasons = explain_score([each.score for each in row.results if each.score is not None])
    if ahead:
        count = ngettext("%(count)s player is ahead.", "%(count)s players are ahead.", len(ahead))
        reasons.append(count % {"count": len(ahead)})
        reasons.append(_explain_order(ahead[-1], row, standings.rounds, names))
    if level:
        shared = _("Level on both figures, so shares the rank with %(players)s.")
        reasons.append(shared % {"players": name_some(names[each.player] for each in level)})
    if behind:
        reasons.append(_explain_order(row, behind[0], standings.rounds, names))
    if row.previous_rank not in (None, row.rank):
        reasons.append(_("Rank before the latest round: %(rank)s.") % {"rank": row.previous_rank})
    return [*reasons, *_explain_fate(row, standings), *_explain_own_draw(row, standings, names)]


def name_some(names: Iterable[str]) -> str:
    """All of them, or how many if they are too many to read."""
    names = list(names)
    if len(names) <= MOST_PLAYERS_NAMED:
        return show_list(names)
    return ngettext("%(count)s player", "%(count)s players", len(names)) % {"count": len(names)}


def _explain_order(
    upper: RankedPlayer, lower: RankedPlayer, rules: RoundRules, names: Mapping[int, str]
) -> str:
    is_level = upper.score.first(rules.rank_by)[0] == lower.score.first(rules.rank_by)[0]
    by_net = (rules.rank_by == "net") != is_level
    sentence = {
        (False, False): _("%(upper)s is ahead of %(lower)s on table points: %(more)s to %(less)s."),
        (False, True): _("%(upper)s is ahead of %(lower)s on net: %(more)s to %(less)s."),
        (True, False): _(
            "%(upper)s and %(lower)s are level on net, so table points decide: "
            "%(more)s to %(less)s."
        ),
        (True, True): _(
            "%(upper)s and %(lower)s are level on table points, so net decides: "
            "%(more)s to %(less)s."
        ),
    }[is_level, by_net]
    more, less = (_figures(each.score)["net" if by_net else "points"] for each in (upper, lower))
    people = {"upper": names[upper.player], "lower": names[lower.player]}
    return sentence % (people | {"more": more, "less": less})


def _explain_fate(row: RankedPlayer, standings: Standings) -> list[str]:
    if row.withdrawn:
        return [_("Has withdrawn, and keeps the rank.")]
    if standings.cut is None or not (found := cut_prospects(standings)):
        return []
    prospect = found.get(row.player)
    if prospect is Prospect.THROUGH:
        fate = _("Has gone through.")
    elif prospect is Prospect.WOULD_GO:
        fate = _("Would go through if the rounds ended now.")
    elif prospect is Prospect.WOULD_DRAW:
        fate = _("Is level across the cut.")
    else:
        fate = _("Is below the cut.")
    return [explain_cut(standings.cut.size), fate]


def explain_cut(size: int) -> str:
    return _("The top %(size)s who have not withdrawn go through when the rounds are over.") % {
        "size": size
    }


def _explain_own_draw(
    row: RankedPlayer, standings: Standings, names: Mapping[int, str]
) -> list[str]:
    is_tied = standings.cut and row.player in standings.cut.tied
    return [explain_cut_draw(standings, names)] if is_tied else []


def explain_cut_draw(standings: Standings, names: Mapping[int, str]) -> str:
    """Empty unless players have ended the rounds level across the cut."""
    cut = standings.cut
    if cut is None or not cut.tied:
        return ""
    note = (
        _("Level across the cut, so each draws a card: %(players)s.")
        if cut.needs_draw
        else _("Level across the cut, and the higher card goes through: %(players)s.")
    )
    players = name_some(
        f"{names[row.player]} {show_card(row.drawn)}" if row.drawn else names[row.player]
        for row in standings.ranking
        if row.player in cut.tied
    )
    return note % {"players": players}

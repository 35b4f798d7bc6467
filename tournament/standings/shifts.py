"""How a change moves the ranking, the cut and individuals' places.

The facts are plain values with players by id, so that the history can store what a preview showed.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.translation import show_signed
from scoring.ranking import Score
from tournament.standings.briefly import show_briefly
from tournament.standings.explanations import place_name
from tournament.standings.ranking_reasons import show_points
from tournament.standings.values import Cut, RankedPlayer, Standings

MOST_TOLD = 6


def shifts_between(before: Standings, after: Standings) -> dict[str, Any]:
    """Byes and newcomers move the ranking at every seating, so they alone are not told of."""
    is_rescored = _what_counts(before) != _what_counts(after)
    found = {
        "ranks_shifted": is_rescored and _ranks(before.ranking, after.ranking),
        "cut_shifted": shift_in_cut(_through(before.cut), after.cut),
        "places_shifted": _places(before, after),
    }
    return {key: value for key, value in found.items() if value}


def _what_counts(standings: Standings) -> object:
    return standings.rounds, [table for table in standings.tables.values() if table.complete]


def shift_in_cut(was_through: Sequence[int] | None, cut: Cut | None) -> dict[str, Any]:
    now = _through(cut)
    if now is None:
        tied = list(cut.tied) if cut else []
        return {} if was_through is None else {"tied": tied}
    gained = [player for player in now if player not in (was_through or ())]
    lost = [player for player in was_through or () if player not in now]
    return {"gained": gained, "lost": lost} if gained or lost else {}


def _through(cut: Cut | None) -> list[int] | None:
    return None if cut is None or cut.through is None else [each.player for each in cut.through]


def _ranks(before: Sequence[RankedPlayer], after: Sequence[RankedPlayer]) -> dict[str, Any]:
    """Those whose own score has changed are told first. The rest only make way for them."""
    was = {row.player: row for row in before}
    pairs = [(was[row.player], row) for row in after if row.player in was]
    rescored = [(old, new) for old, new in pairs if old.score != new.score]
    moved = [(old, new) for old, new in pairs if old.score == new.score and old.rank != new.rank]
    return _first_few(
        [[new.player, _figures(old), _figures(new)] for old, new in rescored + moved],
        most=min(len(rescored), MOST_TOLD) or MOST_TOLD,
    )


def _figures(row: RankedPlayer) -> list[int]:
    return [row.rank, row.score.sixtieths, row.score.net]


def _places(before: Standings, after: Standings) -> dict[str, Any]:
    was = {each.player: each.place for each in before.players}
    places = ([each.player, was.get(each.player), each.place] for each in after.players)
    return _first_few([row for row in places if row[1] != row[2]], most=MOST_TOLD)


def _first_few(rows: list[Any], *, most: int) -> dict[str, Any]:
    return {"first": rows[:most], "more": len(rows[most:])} if rows else {}


def explain_ranks(facts: Mapping[str, Any], names: Mapping[int, str]) -> Iterator[str]:
    shifted = facts.get("ranks_shifted", {})
    for player, old, new in shifted.get("first", ()):
        yield _("%(name)s: %(old)s → %(new)s.") % {
            "name": names[player],
            "old": _in_the_ranking(*old),
            "new": _in_the_ranking(*new),
        }
    if more := shifted.get("more"):
        yield ngettext(
            "The ranking changes for %(count)s other player.",
            "The ranking changes for %(count)s other players.",
            more,
        ) % {"count": more}


def _in_the_ranking(rank: int, sixtieths: int, net: int) -> str:
    figures = {"rank": rank, "points": show_points(Score(sixtieths)), "net": show_signed(net)}
    return _("rank %(rank)s (table points %(points)s, net %(net)s)") % figures


def explain_cut(shifted: Mapping[str, Any], names: Mapping[int, str]) -> Iterator[str]:
    sentences = {
        "gained": _("Now through the cut: %(names)s."),
        "lost": _("No longer through the cut: %(names)s."),
        "tied": _("Level across the cut, and to draw: %(names)s."),
    }
    for key, sentence in sentences.items():
        if players := shifted.get(key):
            yield sentence % {"names": show_briefly(names[player] for player in players)}
    if shifted.get("tied") == []:
        yield _("The cut is no longer settled.")


def explain_outcomes(facts: Mapping[str, Any], names: Mapping[int, str]) -> Iterator[str]:
    """The cut, and the places."""
    yield from explain_cut(facts.get("cut_shifted", {}), names)
    shifted = facts.get("places_shifted", {})
    for player, old, new in shifted.get("first", ()):
        change = {"name": names[player], "old": _place(old), "new": _place(new)}
        yield _("%(name)s: %(old)s → %(new)s.") % change
    if more := shifted.get("more"):
        yield ngettext(
            "%(count)s other player's place changes.",
            "%(count)s other players' places change.",
            more,
        ) % {"count": more}


def _place(place: int | None) -> str:
    return place_name(place) if place else _("no place yet")

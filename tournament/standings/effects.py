"""How totals, ranks, berths and places differ from one moment to another, in words."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from games.translation import show_list
from tournament.standings.berths import CUT, Basis, changed_tables
from tournament.standings.briefly import show_briefly
from tournament.standings.capacity import capacity_warnings
from tournament.standings.explanations import explain_giving_up, place_name
from tournament.standings.marks import tables_at_odds
from tournament.standings.shifts import (
    explain_cut,
    explain_outcomes,
    explain_ranks,
    shift_in_cut,
    shifts_between,
)
from tournament.standings.values import (
    StageStanding,
    Standings,
    TableStanding,
    TeamStanding,
    entrant_name,
)

MOST_OF_A_KIND = 40
"""Enough for every table of the school's format."""


class Effect(NamedTuple):
    sentence: str
    is_decisive: bool = False
    """It touches who goes through, or a place."""


def effects_between(before: Standings, after: Standings, names: dict[int, str]) -> Iterator[Effect]:
    tables = after.tables
    at_tables = [
        effect
        for name, table in before.tables.items()
        for effect in _compare_tables(table, tables.get(name), names)
    ]
    yield from _briefly([*_dropped_rounds(before, after, names), *at_tables])

    shifts = shifts_between(before, after)
    yield from map(Effect, explain_ranks(shifts, names))
    yield from (Effect(sentence, is_decisive=True) for sentence in explain_outcomes(shifts, names))

    already_marked = {stage.key for stage in before.stages if stage.marked}
    for stage in after.stages:
        if stage.marked and stage.key not in already_marked:
            sentence = _(
                "%(stage)s: already seated. Nobody is moved; "
                "the stage is marked until an organiser reseats it or keeps its seating."
            )
            yield Effect(sentence % {"stage": stage.label}, is_decisive=True)

    yield from _compare_seats(before, after, names)

    yield from _briefly(list(_compare_teams(before, after)))


def effects_on_phones(
    playing: Collection[str],
    before: Standings,
    after: Standings,
    names: dict[int, str],
    by_computer: Callable[[TableStanding], Collection[int]],
) -> list[Effect]:
    """What becomes of the hands that the `playing` tables have in play on their phones.

    `by_computer` gives the players at a table whose moves the computer makes.
    """
    effects: list[Effect] = []
    for name, old in before.tables.items():
        new = after.tables.get(name)
        if new is None or (new.sheet, new.next_hand) != (old.sheet, old.next_hand):
            sentence = _(
                "%(table)s is playing hand %(number)s on phones. That hand stops, with no score."
            )
            stops = Effect(sentence % {"table": name, "number": old.next_hand}, is_decisive=True)
            effects += [stops] if name in playing else []
            continue
        came = [b.player for a, b in zip(old.seats, new.seats, strict=True) if a.player != b.player]
        computers = by_computer(new) if came and new.next_hand else ()
        sentence = _("%(table)s: the computer plays for %(name)s, until they have a link.")
        effects += (
            Effect(sentence % {"table": name, "name": names[pk]}) for pk in came if pk in computers
        )
        if name in playing:
            people = [pk for pk in came if pk not in computers]
            effects += _effects_on_hand(old, new, people, names)
    return _briefly(effects)


def _effects_on_hand(
    old: TableStanding, new: TableStanding, came: list[int], names: dict[int, str]
) -> Iterator[Effect]:
    hand = {"table": old.name, "number": old.next_hand}
    if new.next_leader and new.next_leader != old.next_leader:
        sentence = _(
            "%(table)s is playing hand %(number)s on phones, and %(name)s should have led it. "
            "Void that deal, or the hand will be marked as disputed."
        )
        yield Effect(sentence % (hand | {"name": names[new.seats[new.next_leader - 1].player]}))
    sentence = _(
        "%(table)s is playing hand %(number)s on phones. %(name)s takes over the seat's cards, "
        "and needs their own link to see them."
    )
    yield from (Effect(sentence % (hand | {"name": names[player]})) for player in came)


def _briefly(effects: list[Effect]) -> list[Effect]:
    if len(effects) <= MOST_OF_A_KIND:
        return effects
    told = sorted(effects, key=lambda effect: not effect.is_decisive)[: MOST_OF_A_KIND // 4]
    more = _("There are %(count)s more changes like these.") % {"count": len(effects) - len(told)}
    return [*told, Effect(more)]


def _dropped_rounds(before: Standings, after: Standings, names: dict[int, str]) -> Iterator[Effect]:
    for stage in before.round_stages[len(after.round_stages) :]:
        if stage.tables:
            yield Effect(_("%(stage)s is dropped, with its seating.") % {"stage": stage.label})
        if stage.byes:
            resting = show_briefly(names[each.player] for each in stage.byes)
            sentence = _("%(stage)s: these byes no longer count: %(names)s.")
            yield Effect(sentence % {"stage": stage.label, "names": resting})


def _compare_teams(before: Standings, after: Standings) -> Iterator[Effect]:
    was = {team.team.id: _outcome(team) for team in before.teams}
    for team in after.teams:
        old, new = was.get(team.team.id), _outcome(team)
        if old and old != new:
            change = {"team": team.team.name, "old": old, "new": new}
            yield Effect(_("%(team)s: %(old)s → %(new)s") % change, is_decisive=True)


def _compare_seats(before: Standings, after: Standings, names: dict[int, str]) -> Iterator[Effect]:
    """Berths that lose their seat, and new warnings of too few seats or an uneven share."""
    already = {stage.key: dict(stage.given_up) for stage in before.stages}
    for stage in after.stages:
        for team, count in stage.given_up:
            if count > already.get(stage.key, {}).get(team, 0):
                name = entrant_name(team, names)
                yield Effect(explain_giving_up(stage.label, name, count), is_decisive=True)
    warned = capacity_warnings(before)
    yield from (Effect(warning) for warning in capacity_warnings(after) if warning not in warned)


def _compare_tables(
    old: TableStanding, new: TableStanding | None, names: dict[int, str]
) -> Iterator[Effect]:
    if new is None or new.sheet != old.sheet:
        if old.results:
            sentence = ngettext(
                "%(table)s: its %(count)s hand no longer counts. The old sheet is kept.",
                "%(table)s: its %(count)s hands no longer count. The old sheet is kept.",
                len(old.results),
            )
            yield Effect(sentence % {"table": old.name, "count": len(old.results)}, True)
        return
    for was, now in zip(old.seats, new.seats, strict=True):
        if was.tally.total != now.tally.total:
            yield Effect(
                _("%(table)s: the total of %(name)s goes from %(old)s to %(new)s.")
                % {
                    "table": new.name,
                    "name": names[now.player],
                    "old": was.tally.total,
                    "new": now.tally.total,
                }
            )
    if old.through != new.through:
        yield Effect(_new_qualifiers(old, new, names), is_decisive=True)


def changes_since_seating(
    basis: Basis, previous: StageStanding, names: dict[int, str], stage: StageStanding | None = None
) -> list[str]:
    """What has marked a stage: who goes through now, where others did when it was seated.

    Given the `stage`, this includes the tables that settled later against its seats.
    """
    if previous.cut:
        made_it = basis.get(CUT)
        was = [player for player, _entrant in made_it] if isinstance(made_it, list) else None
        return list(explain_cut(shift_in_cut(was, previous.cut), names))
    sentences = []
    tables = tables_at_odds(basis, previous, stage) if stage else changed_tables(basis, previous)
    for table in tables:
        then = basis.get(table.name)
        through = tuple(seat for seat, _team in then) if isinstance(then, list) else None
        sentences.append(_new_qualifiers(replace(table, through=through), table, names))
    return sentences


def _new_qualifiers(old: TableStanding, new: TableStanding, names: dict[int, str]) -> str:
    sentence = _("%(table)s: going through: %(new)s. Before: %(old)s.")
    return sentence % {"table": new.name, "old": _through(old, names), "new": _through(new, names)}


def _through(table: TableStanding, names: dict[int, str]) -> str:
    if table.through is None:
        return _("to be drawn") if table.needs_draw else _("not settled")
    qualifiers = [
        f"{names[seat.player]} ({seat.team.name})" if seat.team else names[seat.player]
        for seat in table.qualifiers
    ]
    return show_list(qualifiers) or _("nobody")


def _outcome(team: TeamStanding) -> str:
    if team.forfeited:
        return _("forfeit")
    if team.place is None:
        return _("no place yet")
    return _("%(place)s, total %(total)s") % {"place": place_name(team.place), "total": team.total}

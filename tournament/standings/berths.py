"""The berths that a stage hands on, and whether the next stage's seating keeps to them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Final, Literal, NamedTuple

from django.utils.translation import gettext as _

from games.translation import show_list
from tournament.standings.values import (
    Cut,
    Entrant,
    PlayerTag,
    StageStanding,
    TableStanding,
    TeamTag,
)

Basis = dict[str, list[list[int]] | Literal["draw waived"] | None]
"""For each table of the stage before, or for the cut: who had gone through, if it was settled."""

DRAW_WAIVED: Final = "draw waived"
CUT: Final = "cut"
"""Stands for a table's name, for a berth that was won in the rounds."""
_MOST_NAMED = 20


class Berth(NamedTuple):
    team: TeamTag | None
    """None where the berth is the player's own."""
    player: int
    """Who won it."""
    table: str
    seat: int
    """Or the player's position in the cut."""
    place: int
    """Among its table's qualifiers, from 1. Level players share one."""
    is_level: bool

    @property
    def entrant(self) -> Entrant:
        return self.team or PlayerTag(self.player)

    @property
    def key(self) -> str:
        return f"{self.table}-{self.seat}"


def list_berths(stage: StageStanding) -> list[Berth]:
    """The tables' winners first, then their runners-up, and so on."""
    if stage.is_round:
        through = enumerate(stage.qualifiers, 1)
        return [Berth(each.team, each.player, CUT, n, n, False) for n, each in through]
    berths = []
    for table in stage.tables:
        totals = sorted((seat.tally.total for seat in table.qualifiers), key=stage.game.best.first)
        for seat in table.qualifiers:
            place, is_level = totals.index(seat.tally.total) + 1, totals.count(seat.tally.total) > 1
            berths.append(Berth(seat.team, seat.player, table.name, seat.number, place, is_level))
    return sorted(berths, key=lambda berth: berth.place)


def berths_won(stage: StageStanding) -> Counter[Entrant]:
    return Counter(stage.berths_by_team)


def seats_taken(stage: StageStanding) -> Counter[Entrant]:
    """By who sat down first."""
    return Counter(stage.seats_by_team)


def berths_given_up(
    previous: StageStanding, stage: StageStanding
) -> tuple[tuple[Entrant, int], ...]:
    """Each entrant that has fewer seats in a seated stage than it won berths, and by how many."""
    short = berths_won(previous) - seats_taken(stage)
    return tuple(sorted(short.items(), key=lambda each: each[0].position))


def objections(
    earlier: Sequence[StageStanding],
    seated: Iterable[Entrant | None],
    names: Mapping[int, str] = MappingProxyType({}),
) -> list[str]:
    """Why seats for these entrants need an override. Individuals need their `names`."""
    if not earlier:
        return []
    previous = earlier[-1]
    # The previous stage's override has already answered for the tables before it.
    awaited = [previous] if previous.override and not previous.is_round else earlier
    if unsettled := still_open(awaited):
        return unsettled
    if previous.cut and previous.cut.needs_draw:
        return [_("Players are level across the cut, and have yet to draw.")]
    won = berths_won(previous)
    return [
        _("%(team)s has more seats (%(seats)s) than it won berths (%(berths)s).")
        % {"team": entrant.name, "seats": seats, "berths": won[entrant]}
        if isinstance(entrant, TeamTag)
        else _("%(name)s has not won a berth.") % {"name": names.get(entrant.id, "")}
        for entrant, seats in Counter(seated).items()
        if entrant and seats > won[entrant]
    ]


def still_open(stages: Iterable[StageStanding]) -> list[str]:
    """An objection that names the tables which have yet to be settled, if there are any."""
    unsettled = [
        name for stage in stages for name in (stage.unsettled if stage.tables else [stage.label])
    ]
    unsettled[_MOST_NAMED:] = ["…"] if len(unsettled) > _MOST_NAMED else []
    return (
        [_("Not settled yet: %(tables)s.") % {"tables": show_list(unsettled)}] if unsettled else []
    )


def who_went_through(table: TableStanding) -> list[list[int]] | None:
    """Each qualifier's seat and entrant's id, or None while the table is not settled."""
    if table.through is None:
        return None
    return [[seat.number, seat.entrant.id] for seat in table.qualifiers if seat.entrant]


def who_made_the_cut(cut: Cut) -> list[list[int]] | None:
    """The same, with players' ids in place of seats. Their order in the ranking is no matter."""
    if cut.through is None:
        return None
    return sorted([each.player, each.entrant.id] for each in cut.through if each.entrant)


def seating_basis(previous: StageStanding | None, *, waiving_draws: bool = False) -> Basis:
    """What a seating rests on. It is stored with the stage, to notice what changes afterwards."""
    if previous and previous.cut:
        return {CUT: who_made_the_cut(previous.cut)}
    return {
        table.name: DRAW_WAIVED if waiving_draws and table.needs_draw else who_went_through(table)
        for table in (previous.tables if previous else ())
    }


def changed_tables(basis: Basis, previous: StageStanding) -> list[TableStanding]:
    """Of the tables that were settled at the time, those whose qualifiers are now others."""
    return [
        table
        for table in previous.tables
        if isinstance(then := basis.get(table.name), list) and then != who_went_through(table)
    ]


def basis_has_changed(basis: Basis, previous: StageStanding | None) -> bool:
    if previous is None:
        return bool(basis)
    if previous.cut:
        return basis.get(CUT) not in (None, who_made_the_cut(previous.cut))
    names = {table.name for table in previous.tables}
    return names != basis.keys() or bool(changed_tables(basis, previous))

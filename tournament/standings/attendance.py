"""Where the seating of the rounds has fallen behind who is here."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.models import Absence, Event
from tournament.standings.briefly import show_briefly
from tournament.standings.presence import those_present
from tournament.standings.values import StageStanding, Standings


class Mismatch(NamedTuple):
    """What seating a round again would put right."""

    stage: StageStanding
    sentence: str

    @property
    def is_unplayed(self) -> bool:
        return not has_begun(self.stage)


def has_begun(stage: StageStanding) -> bool:
    return any(table.results or table.complete for table in stage.tables)


def coming_round(standings: Standings) -> StageStanding | None:
    """The first in which no hand has been played."""
    return next((stage for stage in standings.round_stages if not has_begun(stage)), None)


def places_in(stage: StageStanding) -> dict[int, str]:
    """The table of everybody who is in a stage, by id. A bye has none."""
    seated = {
        each.player: table.name
        for table in stage.tables
        for seat in table.seats
        for each in seat.occupants
    }
    return seated | {each.player: "" for each in stage.byes}


def find_mismatches(event: Event, standings: Standings) -> list[Mismatch]:
    """Of the first round that has any. Seating it again brings up the next."""
    stages = [
        stage
        for stage in standings.round_stages
        if any(not (table.results or table.complete) for table in stage.tables)
    ]
    if not stages:
        return []
    roster = list(event.players.all())
    names = {player.pk: str(player) for player in roster}
    present = {player.pk for player in those_present(roster) if not player.is_stand_in}
    withdrawn = {player.pk for player in roster if player.withdrawn}
    absences = list(Absence.objects.filter(stage__event=event).values_list("stage__key", "player"))
    for stage in stages:
        away = withdrawn | {player for key, player in absences if key == stage.key}
        if found := list(_compare(stage, present - away, away, names)):
            return [Mismatch(stage, sentence) for sentence in found]
    return []


def _compare(
    stage: StageStanding, expected: set[int], away: set[int], names: dict[int, str]
) -> Iterator[str]:
    unplayed = [table for table in stage.tables if not (table.results or table.complete)]
    seats = [(table, seat) for table in unplayed for seat in table.seats]
    waiting = {seat.player for _table, seat in seats}
    if not has_begun(stage):
        waiting |= {each.player for each in stage.byes}

    def about(players: set[int]) -> dict[str, str]:
        return {"stage": stage.label, "names": show_briefly(names[pk] for pk in sorted(players))}

    if gone := away & waiting:
        yield _("%(stage)s: still in its seating, but not playing: %(names)s.") % about(gone)
    if late := expected - places_in(stage).keys():
        if spare := next((table for table, seat in seats if not seat.entrant), None):
            sentence = _(
                "%(stage)s: here, but not in its seating: %(names)s. "
                "A stand-in's seat at %(table)s can still be taken."
            )
            yield sentence % (about(late) | {"table": spare.name})
        elif not has_begun(stage):
            yield _("%(stage)s: here, but not in its seating: %(names)s.") % about(late)

"""What the public may see. Every public page, route and download reads the event through here."""

from typing import Any

from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec.structs import replace

from scoring.recordings import JudgedHand
from scoring.totals import Tally
from tournament.models import Action, Event, NameDisplay, Publication, Stage
from tournament.models.names import numbered_apart, told_apart
from tournament.models.stand_ins import is_erased, made_up_name, numbered_name, shown_name
from tournament.standings.backdrop import Backdrop, last_change, read_backdrop
from tournament.standings.memo import LatestValues
from tournament.standings.reading import is_published, read_publication
from tournament.standings.recorded import RecordMark, judged_hands, record_marks
from tournament.standings.report import Named, People
from tournament.standings.short_names import shorten
from tournament.standings.values import (
    PlayerStanding,
    StageStanding,
    Standings,
    TableStanding,
    TeamStanding,
)


def shown_record(event: Event, record: dict[str, Any]) -> dict[str, Any]:
    """A hand's record. Its `id` is free text, and so is withheld as a reason is."""
    if event.name_display == NameDisplay.FULL:
        return record
    return {key: value for key, value in record.items() if key != "id"}


def shown_text(event: Event, typed: str) -> str:
    """Staff's own words, such as a reason. They may name a player in ways no mask can find."""
    return typed if not typed or event.name_display == NameDisplay.FULL else _("(withheld)")


def public_name(display: str, name: str, number: int) -> str:
    """One player's, before namesakes are told apart."""
    if display == NameDisplay.FULL:
        return shown_name(name)
    if display == NameDisplay.HIDDEN or is_erased(name, number):
        return numbered_name(number)
    return made_up_name(name) or shorten(name)


class PublicView:
    """Names as the event shows them, and the final held back if it is."""

    def __init__(self, event: Event, publication: Publication | None = None) -> None:
        self.event = event
        self._publication = publication
        backdrop = read_backdrop(event)
        self._layout, self._full_names, self._has_records, self.latest = backdrop[:4]
        self._tags, self._stamps = backdrop.tags, backdrop.stamps
        self.whole = read_publication(publication) if publication else self._layout.read_standings()
        """Not for showing."""
        self.names = _shown_names(event, backdrop, event.name_display)
        self.standings = self._shown_standings()

    def is_outdated(self) -> bool:
        """Whether the event has moved on from the publication that is shown."""
        return not is_published(self._layout.read_standings(), self._publication)

    @property
    def people(self) -> People:
        """Names with their tags apart. A tag identifies a child, so it goes with the full name."""
        if self.event.name_display == NameDisplay.FULL:
            return {pk: Named(name, self._tags[pk]) for pk, name in self._full_names.items()}
        return {pk: Named(name) for pk, name in self.names.items()}

    @property
    def schedule(self) -> list[Stage]:
        return [stage for stage in self._layout.stages if stage.is_scheduled]

    def text(self, typed: str) -> str:
        return shown_text(self.event, typed)

    def note_of(self, publication: Publication) -> str:
        """As typed, if its writer knew that it would be. Any note may well say who won."""
        if self.event.final_held_back:
            return ""
        return publication.note if publication.note_is_public else self.text(publication.note)

    def recorded(self) -> dict[str, dict[int, JudgedHand]]:
        """The recorded hands of the tables whose scores are shown."""
        if not self._has_records:
            return {}
        tables = self.standings.tables
        return {
            name: hands
            for name, hands in judged_hands(self.event).items()
            if name in tables and not tables[name].held_back
        }

    def record_marks(self, *tables: TableStanding) -> dict[str, tuple[RecordMark, ...]]:
        """What a page of these tables needs of `recorded`, at a far smaller cost."""
        shown = (table for table in tables if not table.held_back)
        return record_marks(shown, self._stamps, self.event.rules)

    def _shown_standings(self) -> Standings:
        teams = [
            replace(team, penalties=tuple(map(self.text, team.penalties)))
            for team in self.whole.teams
        ]
        players = [
            replace(player, penalties=tuple(map(self.text, player.penalties)))
            for player in self.whole.players
        ]
        shown = replace(self.whole, stages=tuple(map(self._stage, self.whole.stages)))
        if not (self.event.final_held_back and shown.final):
            return replace(shown, teams=tuple(teams), players=tuple(players))
        players.sort(key=lambda player: player.player)
        waiting = (PlayerStanding(player.player, player.penalties) for player in players)
        teams.sort(key=lambda team: team.team.position)
        unplaced = (TeamStanding(team.team, team.forfeited, team.penalties) for team in teams)
        return replace(shown, teams=tuple(unplaced), players=tuple(waiting), finished=False)

    def _stage(self, stage: StageStanding) -> StageStanding:
        tables = [replace(each, closed_early=self.text(each.closed_early)) for each in stage.tables]
        if stage.is_final and self.event.final_held_back:
            tables = list(map(_held_back, tables))
        return replace(stage, override=self.text(stage.override), tables=tuple(tables))


_names: LatestValues[dict[int, str]] = LatestValues(most_keys=32)
_PLAY = Q(action__in=[Action.DEALT_TO_PHONES, Action.HAND_RECORDED, Action.RECORD_ATTACHED])


def read_names(event: Event, display: str) -> dict[int, str]:
    """Names in this `display`, for whoever needs no standings. They outlast the hands."""
    key, version = (event.pk, get_language(), display), last_change(event, but=_PLAY)
    return _names.get(key, version, lambda: _shown_names(event, read_backdrop(event), display))


def _shown_names(event: Event, backdrop: Backdrop, display: str) -> dict[int, str]:
    numbers = backdrop.numbers
    names = {
        player: public_name(display, name, numbers[player])
        for player, name in backdrop.names.items()
    }
    if display == NameDisplay.FULL:
        names = told_apart(names, backdrop.tags)
        if not event.individuals:
            return names
    return numbered_apart(names, numbers)


def _held_back(table: TableStanding) -> TableStanding:
    seats = tuple(replace(seat, tally=Tally((), (), 0)) for seat in table.seats)
    return replace(
        table,
        seats=seats,
        results=(),
        closed_early="",
        complete=False,
        held_back=True,
        unconfirmed=(),
    )

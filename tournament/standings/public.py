"""What the public may see. Every public page, route and download reads the event through here."""

import re
import unicodedata

from django.utils.translation import gettext as _
from msgspec.structs import replace

from scoring.recordings import JudgedHand
from scoring.totals import Tally
from tournament.models import Event, NameDisplay, Publication
from tournament.standings.backdrop import read_backdrop
from tournament.standings.reading import is_published, read_publication
from tournament.standings.recorded import judged_hands
from tournament.standings.values import StageStanding, Standings, TableStanding, TeamStanding


def shorten(name: str) -> str:
    """陳曉晴 becomes 陳○晴, Jason Ho becomes Jason H., and Bea becomes B."""

    def is_wide(word: str) -> bool:
        return any(unicodedata.east_asian_width(letter) == "W" for letter in word)

    def mask(word: str) -> str:
        return word[0] + "○" * max(len(word) - 2, 1) + (word[-1] if len(word) > 2 else "")

    words = name.split()
    if all(map(is_wide, words)):
        return mask("".join(words))
    short = [mask(word) if is_wide(word) else f"{word[0]}." for word in words]
    keeps_first = len(words) > 1 and not is_wide(words[0])
    return " ".join([words[0], *short[1:]] if keeps_first else short)


class PublicView:
    """Names as the event shows them, and the final held back if it is."""

    def __init__(self, event: Event, publication: Publication | None = None) -> None:
        self.event = event
        self._publication = publication
        self._layout, self._full_names, self._has_records, self.latest = read_backdrop(event)
        self.whole = read_publication(publication) if publication else self._layout.read_standings()
        """Not for showing."""
        self.names = self._shown_names()
        self.standings = self._shown_standings()

    def is_outdated(self) -> bool:
        """Whether the event has moved on from the publication that is shown."""
        return not is_published(self._layout.read_standings(), self._publication)

    def text(self, typed: str) -> str:
        """Staff's own words, such as a reason, which may name a player."""
        if not typed or self.event.name_display == NameDisplay.FULL:
            return typed
        if self.event.name_display == NameDisplay.HIDDEN:
            return _("(withheld)")
        names = sorted(set(self._full_names.values()), key=len, reverse=True)
        pattern = "|".join(re.escape(name) for name in names if name.casefold() in typed.casefold())
        return re.sub(pattern, lambda m: shorten(m[0]), typed, flags=re.I) if pattern else typed

    def note_of(self, publication: Publication) -> str:
        """A note may well say who won."""
        return "" if self.event.final_held_back else self.text(publication.note)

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

    def _shown_names(self) -> dict[int, str]:
        if self.event.name_display == NameDisplay.SHORT:
            return {player: shorten(name) for player, name in self._full_names.items()}
        if self.event.name_display == NameDisplay.HIDDEN:
            numbered = enumerate(self._full_names, 1)
            return {player: _("Player %(number)s") % {"number": n} for n, player in numbered}
        return self._full_names

    def _shown_standings(self) -> Standings:
        teams = [
            replace(team, penalties=tuple(map(self.text, team.penalties)))
            for team in self.whole.teams
        ]
        shown = replace(self.whole, stages=tuple(map(self._stage, self.whole.stages)))
        if not self.event.final_held_back:
            return replace(shown, teams=tuple(teams))
        teams.sort(key=lambda team: team.team.position)
        unplaced = (TeamStanding(team.team, team.forfeited, team.penalties) for team in teams)
        return replace(shown, teams=tuple(unplaced), finished=False)

    def _stage(self, stage: StageStanding) -> StageStanding:
        tables = [replace(each, closed_early=self.text(each.closed_early)) for each in stage.tables]
        if stage.is_final and self.event.final_held_back:
            tables = list(map(_held_back, tables))
        return replace(stage, override=self.text(stage.override), tables=tuple(tables))


def _held_back(table: TableStanding) -> TableStanding:
    seats = tuple(replace(seat, tally=Tally((), (), 0)) for seat in table.seats)
    return replace(table, seats=seats, results=(), closed_early="", complete=False, held_back=True)

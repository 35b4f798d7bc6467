"""A series' table. It is the same for everybody, and holds nothing that an event keeps back."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.ranking import rank
from scoring.series import dropped_from, series_total
from tournament.models import Event, NameDisplay, Series
from tournament.models.names import name_key
from tournament.standings.memo import LatestValues
from tournament.standings.series.columns import Column, ContestState, Result, read_columns
from tournament.standings.series.matching import Aliases, read_aliases
from tournament.standings.values import TeamTag


class Cell(NamedTuple):
    contest: str
    points: int | None
    dropped: bool
    won: bool


class Row(NamedTuple):
    place: int
    name: str
    seen_in: str
    """The contest in which they go by that name, where the name alone does not say who it is."""
    team: TeamTag | None
    """Whose colour the row wears: the latest that an organiser chose, if any was."""
    cells: tuple[Cell, ...]
    total: int

    @property
    def label(self) -> str:
        return f"{self.name} · {self.seen_in}" if self.seen_in else self.name

    @property
    def counted(self) -> list[int]:
        return [each.points for each in self.cells if each.points is not None and not each.dropped]

    @property
    def reason(self) -> str:
        """The sum written out, and whatever is left out of it."""
        terms = " + ".join(map(str, self.counted)).replace("+ -", "− ")
        written = f"{terms} = {self.total}" if len(self.counted) > 1 else terms
        dropped = [f"{each.contest} ({each.points})" for each in self.cells if each.dropped]
        if not dropped:
            return written
        message = _("%(sum)s. Outside the best: %(dropped)s.")
        return message % {"sum": written, "dropped": show_list(dropped)}


class SeriesTable(NamedTuple):
    series: Series
    contests: list[Column]
    """All that the public may know of, counted or not."""
    columns: list[Column]
    """Those that count. Each row has a cell for each."""
    rows: list[Row]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.place == 1]

    @property
    def roll(self) -> list[tuple[Column, list[Row]]]:
        """Each contest with its champions, if it has any yet."""
        winners = {
            column.contest.pk: [row for row in self.rows if row.cells[index].won]
            for index, column in enumerate(self.columns)
        }
        return [(each, winners.get(each.contest.pk, [])) for each in self.contests]

    @property
    def events(self) -> list[Event]:
        return [each.contest.event for each in self.contests if each.contest.event]

    @property
    def host(self) -> Event | None:
        """The latest event with a host or a crest, which the series wears as its own."""
        return next((each for each in self.events[::-1] if each.host or each.crest_digest), None)

    @property
    def keeps_names_apart(self) -> bool:
        return len({column.display for column in self.columns}) > 1


_tables: LatestValues[SeriesTable] = LatestValues(most_keys=64)


def read_table(series: Series) -> SeriesTable:
    return _tables.get((series.pk, get_language()), series.version, lambda: _read(series))


def _read(series: Series) -> SeriesTable:
    unlisted = (ContestState.PRIVATE, ContestState.OTHER_KIND)
    contests = [each for each in read_columns(series) if each.state not in unlisted]
    columns = [each for each in contests if each.state == ContestState.COUNTED]
    aliases = read_aliases(series)
    entrants: defaultdict[Hashable, dict[int, Result]] = defaultdict(dict)
    for index, column in enumerate(columns):
        for who, result in _identified(column, aliases):
            entrants[who][index] = result
    unplaced = [_row(results, columns, aliases, series.best) for results in entrants.values()]
    places = rank({index: (-row.total,) for index, row in enumerate(unplaced)})
    namesakes = Counter(name_key(row.name) for row in unplaced)
    rows = []
    for index, (row, results) in enumerate(zip(unplaced, entrants.values(), strict=True)):
        is_unclear = namesakes[name_key(row.name)] > 1 or _is_numbered(results, columns)
        rows.append(row._replace(place=places[index], seen_in=row.seen_in if is_unclear else ""))
    # By the name that is shown: the order of the real ones would give some of them away.
    rows.sort(key=lambda row: (row.place, name_key(row.label)))
    return SeriesTable(series, contests, columns, rows)


def _identified(column: Column, aliases: Aliases) -> Iterator[tuple[Hashable, Result]]:
    """Who each result belongs to. Two results of one contest are never one entrant's.

    Only contests that show names alike are matched. Otherwise a row would put "Player 7" of one
    event beside the full name that another event shows.
    """
    merged = [aliases.entrant(each.name) for each in column.results]
    times = Counter(merged)
    keys = [
        key if times[key] == 1 else aliases.key(each.name)
        for key, each in zip(merged, column.results, strict=True)
    ]
    times = Counter(keys)
    for number, (key, each) in enumerate(zip(keys, column.results, strict=True)):
        is_known = each.name and times[key] == 1
        yield (column.display, key) if is_known else (column.contest.pk, number), each


def _row(
    results: dict[int, Result], columns: list[Column], aliases: Aliases, best: int | None
) -> Row:
    """`results` is by column. The row has no place yet."""

    def fitness_to_name(index: int) -> tuple[bool, bool, int]:
        """The name that a merge chose, as the latest event spells it."""
        name = results[index].name
        is_an_event = columns[index].contest.event is not None
        return aliases.key(name) == aliases.entrant(name), is_an_event, index

    points = [results[index].points if index in results else None for index in range(len(columns))]
    dropped = dropped_from(points, best)
    cells = tuple(
        Cell(column.name, points[index], index in dropped, index in results and results[index].won)
        for index, column in enumerate(columns)
    )
    naming = max(results, key=fitness_to_name)
    named = results[naming]
    coloured = [each.team for each in results.values() if each.has_chosen_colour]
    team = coloured[-1] if coloured else named.team
    return Row(0, named.shown, columns[naming].name, team, cells, series_total(points, best))


def _is_numbered(results: dict[int, Result], columns: list[Column]) -> bool:
    """A player's number means something only in its own event."""
    return any(
        columns[index].display == NameDisplay.HIDDEN or not each.name
        for index, each in results.items()
    )

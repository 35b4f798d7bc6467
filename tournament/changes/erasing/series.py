"""What erasing and deleting take out of a series: merges, typed names, and its history."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from uuid import UUID

from msgspec import Struct

from tournament.changes.erasing.names import bearers_of_names
from tournament.changes.erasing.rows import Edit, Row, Rows, Select, ids_of
from tournament.models import (
    AuditEntry,
    Award,
    Contest,
    Event,
    Merge,
    Player,
    Series,
    SeriesEntry,
    Team,
)
from tournament.models.names import with_tag
from tournament.standings.series.matching import Aliases, Key, entrant_key, erased_name


class SeriesDeletion(Struct, frozen=True):
    """Waits in a job, as an `Erasure` does."""

    id: UUID
    deleted_series: int
    created_at: datetime
    jobs: list[UUID] = []

    def edits(self, select: Select) -> list[Edit]:
        return [
            Edit(model, row["id"], None)
            for series in select(Series, "id", {self.deleted_series})
            if datetime.fromisoformat(str(series["created_at"])) == self.created_at
            for model, rows in _rows_of(series, select).items()
            for row in rows
        ]


def series_of(event_id: int, select: Select) -> list[Row]:
    """Those that the event is in, or ever was."""
    entries = select(SeriesEntry, "event_id", {event_id})
    return select(Series, "id", {entry["series_id"] for entry in entries})


def out_of_series(
    series: Row, event: Rows, select: Select, *, keep: Collection[int] | None, deletes: bool
) -> Iterator[Edit]:
    """`event` has the event's rows as they were, and `keep` is as in `Erasure`."""
    rows, event_id = _rows_of(series, select), event[Event][0]["id"]
    others = {each["event_id"] for each in rows[Contest]} - {event_id, None}
    gone: set[str] = set()
    if series["individuals"]:
        gone = _players_gone(rows, event, keep, select(Player, "event_id", others))
    elif deletes:
        gone = _teams_gone(rows, event, select(Team, "event_id", others))
    for award in rows[Award]:
        if award["name"] in gone:
            yield Edit(Award, award["id"], {"name": erased_name()})
    for merge in rows[Merge]:
        if gone & {merge["name"], merge["same_as"]}:
            yield Edit(Merge, merge["id"], None)
    for entry in rows[SeriesEntry]:
        details, names = entry["details"], entry["details"].get("names", ())
        if deletes and entry["event_id"] == event_id:
            blanked = details | {"contest": erased_name()}
            yield Edit(SeriesEntry, entry["id"], {"event_id": None, "details": blanked})
        elif gone.intersection(names):
            names = [erased_name() if name in gone else name for name in names]
            yield Edit(SeriesEntry, entry["id"], {"details": details | {"names": names}})
    for contest in rows[Contest]:
        if deletes and contest["event_id"] == event_id:
            yield Edit(Contest, contest["id"], None)


def _rows_of(series: Row, select: Select) -> Rows:
    """Each model comes after those that it refers to."""
    rows: Rows = {Series: [series]}
    for model in (Series.organisers.through, Contest, Merge, SeriesEntry):
        rows[model] = select(model, "series_id", {series["id"]})
    return rows | {Award: select(Award, "contest_id", ids_of(rows[Contest]))}


def _names_in(rows: Rows) -> set[str]:
    """Every name that the series stores. Its history has each that it ever did."""
    return {name for entry in rows[SeriesEntry] for name in entry["details"].get("names", ())}


def _players_gone(
    rows: Rows, event: Rows, keep: Collection[int] | None, elsewhere: list[Row]
) -> set[str]:
    """The series' names for the erased players: former ones, merged ones, and those with no tag.

    One player is erased wherever they were typed. A name that goes only with the rest of an
    event, or for having left its roster, stays if another event of the series still has it.
    So does a name that was only typed, and joined to one that stays.
    """
    aliases = Aliases(((each["name"], each["same_as"]) for each in rows[Merge]), individuals=True)

    def keys(players: Iterable[Row]) -> set[Key]:
        return {aliases.key(with_tag(each["name"], each.get("tag", ""))) for each in players}

    bearers = bearers_of_names(event)
    told = (entry["details"] for entry in event[AuditEntry])
    ever = {*bearers, *(each["player"] for each in told if isinstance(each.get("player"), str))}
    if keep is None:
        erased, staying = ever, keys(elsewhere)
    else:
        staying = keys(each for each in event[Player] if each["id"] in keep)
        present = staying | keys(elsewhere)
        erased = {name for name in ever if bearers[name].difference(keep)}
        erased |= {name for name in ever if not bearers[name] and aliases.key(name) not in present}
    entrants = {aliases.entrant(name) for name in erased} - set(map(aliases.follow, staying))
    own = {key for name in erased for key in (aliases.key(name), (aliases.key(name)[0], ""))}
    return {
        name
        for name in _names_in(rows)
        if (aliases.entrant(name) in entrants or aliases.key(name) in own)
        and aliases.key(name) not in staying
    }


def _teams_gone(rows: Rows, event: Rows, elsewhere: list[Row]) -> set[str]:
    """The series' names for those teams of a deleted event that are in no other contest."""

    def keys(named: list[Row]) -> set[object]:
        return {entrant_key(each["name"], individuals=False) for each in named}

    own = keys(event[Team]) - keys(elsewhere) - keys(rows[Award])
    return {name for name in _names_in(rows) if entrant_key(name, individuals=False) in own}

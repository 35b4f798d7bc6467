"""A results pack: one zip of all that an event leaves behind."""

import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.files.event_file.exporting import encode_event_file, event_file_of
from tournament.files.event_file.schema import EventFile
from tournament.files.moments import at_one_moment
from tournament.files.spreadsheets.csv_file import encode_csv
from tournament.files.spreadsheets.grids import Grid, results_grids, status_of
from tournament.models import Event
from tournament.standings.history import describer
from tournament.standings.reading import is_published, read_names, read_publication, read_standings
from tournament.standings.values import Standings


class Moment(NamedTuple):
    """All that can change, read at one revision, so that the pack's files agree."""

    event: Event
    file: EventFile
    standings: Standings
    names: dict[int, str]
    publications: list[int]
    status: str = ""

    def local(self, time: datetime) -> str:
        return f"{time.astimezone(ZoneInfo(self.event.time_zone)):%Y-%m-%d %H:%M:%S}"


def read_moment(event_id: int) -> Moment:
    with at_one_moment(event_id) as event:
        numbers = list(event.publications.values_list("number", flat=True))
        standings, latest = read_standings(event), event.publications.last()
        status = status_of(standings, is_published=is_published(standings, latest))
        return Moment(event, event_file_of(event), standings, read_names(event), numbers, status)


def write_pack(moment: Moment, file: IO[bytes]) -> Iterator[int]:
    """Yields the per cent done."""
    with ZipFile(file, "w", ZIP_DEFLATED) as pack:
        pack.writestr("README.txt", _readme(moment))
        pack.writestr("event.json", encode_event_file(moment.file))
        pack.writestr("recorded-hands.jsonl", b"".join(_records(moment)))
        yield 20
        results = results_grids(moment.standings, moment.names, moment.event.name, moment.status)
        grids = [*results, _roster(moment), _history(moment)]
        for grid in grids:
            pack.writestr(f"csv/{grid.key}.csv", encode_csv([grid]))
        yield from _add_workbook(pack, "results.xlsx", grids, percent=40)
        for index, number in enumerate(moment.publications):
            percent = 60 + 40 * index // len(moment.publications)
            name = f"publications/{number}.xlsx"
            yield from _add_workbook(pack, name, _published(moment, number), percent=percent)


def _add_workbook(
    pack: ZipFile, name: str, grids: Sequence[Grid], *, percent: int
) -> Iterator[int]:
    # Imported here, so that a server holds openpyxl in memory only once it needs it.
    from tournament.files.spreadsheets.xlsx_file import write_xlsx

    yield percent
    workbook = io.BytesIO()
    for _pause in write_xlsx(grids, workbook):
        yield percent
    pack.writestr(name, workbook.getvalue())


def _readme(moment: Moment) -> bytes:
    built = {"time": moment.local(timezone.now()), "zone": moment.event.time_zone}
    contents = {
        "results.xlsx": _("Places, totals and hands as they stand, the roster and the history."),
        "csv/": _("The same, with a file for each sheet."),
        "publications/": _("The standings as they were published, each time."),
        "recorded-hands.jsonl": _("Every recorded hand. `daidee adjudicate` judges them."),
        "event.json": _("The event file. `daidee import_event` reads it."),
    }
    lines = [
        moment.event.name,
        _("Built at %(time)s. Times are in %(zone)s.") % built,
        _("It holds full names and the final's scores, whatever the public pages show."),
        "",
        *(f"{name:<22}{about}" for name, about in contents.items()),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def _records(moment: Moment) -> Iterator[bytes]:
    """Each carries the event's rules, so that it gets the same verdict wherever it is judged."""
    keys = moment.event.game.rules_type.__struct_fields__
    rules = {name: getattr(moment.event.rules, name) for name in keys}
    entries = (table for stage in moment.file.stages for table in stage.tables)
    for name, table in zip(moment.standings.tables, entries, strict=True):
        for each in table.records:
            record = each.record | {"id": f"{name}-{each.hand}", "rules": rules}
            yield msgspec.json.encode(record) + b"\n"


def _roster(moment: Moment) -> Grid:
    """In the form that `import_roster` reads."""
    if moment.event.individuals:
        rows = [
            [each.player, each.tag, _("Stand-in") if each.stand_in else ""]
            for each in moment.file.roster
        ]
        return Grid("roster", _("Roster"), [_("Name"), _("Tag"), _("Note")], rows)
    rows = [[each.player, each.team or _("Stand-in"), each.tag] for each in moment.file.roster]
    return Grid("roster", _("Roster"), [_("Name"), _("Team"), _("Tag")], rows)


def _history(moment: Moment) -> Grid:
    entries = moment.event.audit_entries.filter(revision__lte=moment.event.revision)
    describe = describer()
    rows = [[moment.local(entry.at), describe(entry)] for entry in entries.order_by("revision")]
    return Grid("history", _("History"), [_("When"), _("What happened")], rows)


def _published(moment: Moment, number: int) -> list[Grid]:
    publication = moment.event.publications.get(number=number)
    about = Grid(
        "publication",
        _("Publication"),
        [_("Publication"), _("When"), _("Published by"), _("Note")],
        [
            [
                number,
                moment.local(publication.published_at),
                publication.published_by,
                publication.note,
            ]
        ],
    )
    is_latest = number == moment.publications[-1]
    status = _("Official result") if is_latest else _("Replaced by a later publication")
    results = results_grids(read_publication(publication), moment.names, moment.event.name, status)
    return [*results, about]

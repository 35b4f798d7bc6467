"""What an organiser should settle before a stage is seated, or a result published, on it."""

from typing import NamedTuple
from uuid import UUID

from tournament.models import Event, HandQuery
from tournament.rules import HandResult
from tournament.standings.confirming import unconfirmed_in
from tournament.standings.reading import read_names, read_standings


class UnconfirmedHand(NamedTuple):
    table: str
    sheet: UUID
    number: int
    version: int
    result: HandResult
    entered_by: str


class Doubts(NamedTuple):
    unconfirmed: list[UnconfirmedHand]
    queries: list[HandQuery]

    @property
    def tables(self) -> list[str]:
        names = [each.table for each in self.unconfirmed]
        return list(dict.fromkeys(names + [each.table.name for each in self.queries]))


def find_doubts(event: Event) -> Doubts:
    queries = list(HandQuery.objects.open_in(event))
    # Read before the results: a version offered for confirming is never newer than the one shown.
    by_sheet = unconfirmed_in(event)
    if not by_sheet:
        return Doubts([], queries)
    tables, names = read_standings(event).tables.values(), read_names(event)
    hands = [
        UnconfirmedHand(table.name, table.sheet, n, version, table.results[n - 1], names[player])
        for table in tables
        for n, version, player in by_sheet.get(table.sheet, ())
        if n in table.unconfirmed
    ]
    return Doubts(hands, queries)

"""Which tables have a hand in play on their phones, for the pages that lead there."""

from scoring.models import DealKind
from tournament.models import Event, Table
from tournament.standings.memo import LatestValues

_names: LatestValues[frozenset[str]] = LatestValues(most_keys=16)


def tables_on_phones(event: Event) -> frozenset[str]:
    """Their names. One query for each revision, which a deal and a hand's end both raise."""
    if not event.has_used_phones:
        return frozenset()
    return _names.get(event.pk, (event.revision, event.revised_at), lambda: _read(event))


def _read(event: Event) -> frozenset[str]:
    # A reseated table keeps its clock for a moment, but has a sheet with no deals.
    tables = Table.objects.filter(
        stage__event=event, live__deadline__isnull=False, sheet__deals__kind=DealKind.TO_PHONES
    )
    return frozenset(table.name for table in tables.select_related("stage").distinct())

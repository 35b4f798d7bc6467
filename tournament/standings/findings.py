"""Judges each stored record once. Its row never changes, so only new rules can alter a finding."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils.translation import get_language

from scoring.models import Recording
from scoring.recordings import Finding, examine
from tournament.rules import MOST_TABLES, AnyRules
from tournament.standings.memo import LatestValues

_Row = tuple[int, datetime]
"""A recording's id, and its time: an id is given again after a rollback."""

sheet_findings: LatestValues[dict[_Row, Finding | None]] = LatestValues(2 * MOST_TABLES)
"""By sheet and language, since a verdict words its error. None where a record was taken off."""


def findings_on(
    sheets: Mapping[UUID, Sequence[Recording]], rules: AnyRules
) -> dict[UUID, list[tuple[Recording, Finding]]]:
    """Each recording that holds a record, with what that shows."""
    known = {sheet: sheet_findings.get((sheet, get_language()), rules, dict) for sheet in sheets}
    new = {
        each.pk: each
        for sheet, recordings in sheets.items()
        for each in recordings
        if _row(each) not in known[sheet]
    }
    if new:
        # By sheet, since there may be more ids than a query can hold.
        rows = Recording.objects.filter(
            sheet__in={each.sheet_id for each in new.values()}, pk__gte=min(new)
        )
        for pk, text in rows.values_list("pk", Cast("record", TextField())).iterator(100):
            if each := new.get(pk):
                known[each.sheet_id][_row(each)] = examine(text.encode(), rules) if text else None
    return {
        sheet: [(each, found) for each in recordings if (found := known[sheet][_row(each)])]
        for sheet, recordings in sheets.items()
    }


def _row(recording: Recording) -> _Row:
    return recording.pk, recording.entered_at

"""Erasing and deleting in the database. Each leaves a job, to reach the backups and the disk."""

import json
import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import partial
from uuid import uuid4

import msgspec
from django.db import transaction
from django.db.models import Model
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.erasing.erasure import Erasure
from tournament.changes.erasing.rows import Edit, Row, ids_of
from tournament.changes.erasing.series import SeriesDeletion, series_of
from tournament.changes.erasing.sign_ups import entries_to_keep
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.series import journal as series_journal
from tournament.models import Action, Event, Job, JobKind, Player, Receipt, Series, SeriesAction
from tournament.models.names import name_key

logger = logging.getLogger(__name__)

_IDS_AT_ONCE = 5000


@transaction.atomic
def erase_names(*, event: Event, by: Actor, players: Collection[Player] | None = None) -> Job:
    """These players' names, or everybody's. Removed players' names and typed text always go."""
    event = lock_as_organiser(event.pk, by)
    keep, entries = None, []
    if players is not None:
        others = event.players.exclude(pk__in=[player.pk for player in players])
        keep = list(others.values_list("pk", flat=True))
        entries = entries_to_keep(event, players)
    erasure = _carry_out(event, by, keep=keep, entries=entries)
    action = Action.NAMES_ERASED if players is None else Action.NAME_ERASED
    log_change(event, action, by=by, erasure=str(erasure.id))
    return _job_for(erasure, _("Erasing names"), by)


@transaction.atomic
def delete_event(*, event: Event, by: Actor) -> Job:
    """Its history goes with it, so the one line about this is in the server's log."""
    event = lock_as_organiser(event.pk, by)
    erasure = _carry_out(event, by, deletes=True)
    transaction.on_commit(partial(logger.warning, "%s deleted event %s.", by.name, event.pk))
    return _job_for(erasure, _("Deleting an event"), by)


@transaction.atomic
def delete_series(*, series: Series, name: str, by: Actor) -> Job:
    """`name` is the series' own, since this cannot be undone. Its events stay as they are."""
    series = series_journal.lock_as_organiser(series.pk, by)
    if name_key(name) != name_key(series.name):
        message = _("That is not the name of this series, “%(name)s”.") % {"name": series.name}
        raise InvalidError(message, field="name")
    deletion = SeriesDeletion(uuid4(), series.pk, series.created_at)
    series_journal.retire_boards(series_journal.events_in(series.pk))
    Receipt.objects.filter(location__contains=f"/s/{series.slug}/").delete()
    _store(deletion.edits(_select))
    transaction.on_commit(partial(logger.warning, "%s deleted series %s.", by.name, series.pk))
    return _job_for(deletion, _("Deleting a series"), by)


def require_event_name(event: Event, typed: str) -> None:
    """The guard that pages and the API put before what cannot be undone."""
    if name_key(typed) != name_key(event.name):
        message = _("That is not this event's name, “%(name)s”.") % {"name": event.name}
        raise InvalidError(message, field="name")


def _carry_out(
    event: Event,
    by: Actor,
    *,
    deletes: bool = False,
    keep: list[int] | None = None,
    entries: Sequence[int] = (),
) -> Erasure:
    jobs = list(event.jobs.values_list("pk", flat=True))
    erasure = Erasure(uuid4(), event.pk, event.created_at, deletes, keep, jobs, list(entries))
    event.jobs.all().delete()
    # A receipt repeats what a page said, such as "Ada is on the roster."
    Receipt.objects.exclude(messages=[]).update(messages=[])
    if deletes:
        Receipt.objects.filter(location__contains=f"/e/{event.slug}/").delete()
    in_series = Series.objects.filter(pk__in=ids_of(series_of(event.pk, _select)))
    action = SeriesAction.EVENT_DELETED if deletes else SeriesAction.NAMES_ERASED
    for series in in_series.select_for_update().order_by("pk"):
        series_journal.log_change(series, action, by=by, erasure=str(erasure.id))
    _store(erasure.edits(_select))
    return erasure


def _select(model: type[Model], column: str, values: Collection[object]) -> list[Row]:
    return list(model._base_manager.filter(**{f"{column}__in": values}).order_by("pk").values())


def _store(edits: Sequence[Edit]) -> None:
    """Like edits together, and last first, so that no row goes while another refers to it."""
    alike = defaultdict(list)
    for edit in reversed(edits):
        alike[edit.model, json.dumps(edit.changes)].append(edit.id)
    for (model, changes), ids in alike.items():
        for start in range(0, len(ids), _IDS_AT_ONCE):
            # The base manager, because the usual one refuses to change an append-only row.
            rows = model._base_manager.filter(pk__in=ids[start : start + _IDS_AT_ONCE])
            if new := json.loads(changes):
                rows.update(**new)
            else:
                rows.delete()


def _job_for(erasure: Erasure | SeriesDeletion, title: str, by: Actor) -> Job:
    return Job.objects.create(
        pk=erasure.id,
        kind=JobKind.ERASURE,
        owner=by.user,
        title=title,
        language=get_language(),
        summary=msgspec.to_builtins(erasure),
    )

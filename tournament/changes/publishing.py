"""Making the standings official."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import ConflictError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.sign_ups import change_sign_up
from tournament.models import Action, Event, Publication
from tournament.standings.reading import is_published, read_standings
from tournament.standings.snapshots import write_snapshot


@transaction.atomic
def publish_standings(
    *,
    event: Event,
    by: Actor,
    note: str = "",
    revision: int | None = None,
    note_is_public: bool = False,
) -> Publication:
    """Store the next numbered snapshot. With the same standings and no new note, the last stands.

    `revision` is the one that the organiser checked, so that nothing unseen is published.
    `note_is_public` says that the note's writer knows it is shown even where names are not.
    Play is over, so this closes sign-up.
    """
    event = lock_as_organiser(event.pk, by)
    standings = read_standings(event)
    if not standings.finished:
        raise ConflictError(
            _("The standings can be published once the final is over.")
            if standings.final
            else _("The standings can be published once every round is over.")
        )
    for stage in standings.stages:
        if stage.marked:
            raise ConflictError(
                _(
                    "%(stage)s: marked, since who went through has changed. "
                    "Reseat it or keep its seating first."
                )
                % {"stage": stage.label}
            )
    latest = event.publications.last()
    note = note.strip()
    if latest and is_published(standings, latest) and not _mends(latest, note, note_is_public):
        return latest
    if awaited := [table for stage in standings.stages for table in stage.awaited_draws]:
        raise ConflictError(
            _(
                "The draw at %(tables)s decides who went through. Enter it first, "
                "or confirm the next stage's seating with an override that waives it."
            )
            % {"tables": show_list(awaited)}
        )
    if revision not in (None, event.revision):
        raise ConflictError(
            _("The event has changed since you looked. Check the standings, then publish.")
        )
    if event.sign_up_open:
        event = change_sign_up(event=event, is_open=False, cap=event.sign_up_cap, by=by)
    publication = Publication(
        event=event,
        number=latest.number + 1 if latest else 1,
        snapshot=write_snapshot(standings),
        note=note,
        note_is_public=note_is_public,
        published_by=by.name,
    )
    validate(publication)
    publication.save()
    log_change(event, Action.PUBLISHED, by=by, number=publication.number, reason=publication.note)
    return publication


def _mends(latest: Publication, note: str, note_is_public: bool) -> bool:
    """Whether the note has other words, or lets the public read those that were withheld."""
    return bool(note) and (note != latest.note or (note_is_public and not latest.note_is_public))

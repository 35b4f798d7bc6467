"""Setting up a series, and changing its name, its counting, its privacy or its organisers."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from scoring.validation import validate
from tournament.access import Actor, may_create_events, require_creator
from tournament.changes.series.journal import (
    events_in,
    lock_as_organiser,
    log_change,
    retire_boards,
)
from tournament.models import Series, SeriesAction

SETTINGS = ("name", "best", "public", "short_names")


@transaction.atomic
def create_series(
    *,
    slug: str,
    name: str,
    by: Actor,
    individuals: bool = False,
    best: int | None = None,
    public: bool = False,
    short_names: bool = False,
) -> Series:
    """Whoever may set up an event may set up a series, and is its first organiser."""
    require_creator(by)
    series = Series(
        slug=slug,
        name=name.strip(),
        individuals=individuals,
        best=best,
        public=public,
        short_names=short_names,
    )
    validate(series)
    try:
        series.save()
    except IntegrityError:
        message = _("The slug “%(slug)s” is taken by another series.") % {"slug": slug}
        raise InvalidError(message, field="slug") from None
    if by.user:
        series.organisers.add(by.user)
    log_change(series, SeriesAction.CREATED, by=by)
    return series


@transaction.atomic
def change_series(
    *,
    series: Series,
    by: Actor,
    revision: int | None = None,
    organisers: Sequence[str] | None = None,
    **settings: object,
) -> Series:
    """Set any of `SETTINGS`, and the organisers by username. The slug never changes."""
    series = lock_as_organiser(series.pk, by, revision)
    changed = {
        key: settings[key]
        for key in SETTINGS
        if key in settings and settings[key] != getattr(series, key)
    }
    for key, value in changed.items():
        setattr(series, key, value)
    validate(series)
    if organisers is not None and set(organisers) != set(series.usernames):
        series.organisers.set([_organiser(name, series) for name in organisers])
        changed["organisers"] = series.usernames
        if not organisers:
            raise InvalidError(_("A series needs an organiser."), field="organisers")
    if changed:
        series.save()
        log_change(series, SeriesAction.CHANGED, by=by, settings=changed)
        retire_boards(events_in(series.pk))
    return series


def _organiser(username: str, series: Series) -> User:
    user = User.objects.filter(username=username).first()
    if user and (series.organisers.contains(user) or may_create_events(Actor.of(user))):
        return user
    message = _("No organiser of an event has the username “%(name)s”.") % {"name": username}
    raise InvalidError(message, field="organisers")

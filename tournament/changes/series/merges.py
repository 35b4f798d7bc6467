"""Saying that two names are one entrant, and taking that back."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from tournament.access import Actor
from tournament.changes.series.journal import lock_as_organiser, log_change
from tournament.models import Merge, Series, SeriesAction
from tournament.standings.series.columns import read_columns
from tournament.standings.series.known_names import known_names
from tournament.standings.series.matching import read_aliases


@transaction.atomic
def merge_names(*, series: Series, name: str, same_as: str, by: Actor) -> Merge:
    """The table then shows both as `same_as`, in later contests too."""
    series = lock_as_organiser(series.pk, by)
    aliases = read_aliases(series)
    known = {aliases.key(each): each for each in known_names(series, by)}
    for field, typed in {"name": name, "same_as": same_as}.items():
        if aliases.key(typed) not in known:
            message = _("Nobody in this series is called “%(name)s”.") % {"name": typed}
            raise InvalidError(message, field=field)
    name, same_as = known[aliases.key(name)], known[aliases.key(same_as)]
    if merged := series.merges.filter(name=name, same_as=same_as).first():
        return merged
    both = {aliases.entrant(name), aliases.entrant(same_as)}
    if len(both) == 1:
        raise ConflictError(_("These are one entrant already."), field="same_as")
    for column in read_columns(series):
        if both <= {aliases.entrant(each.name) for each in column.results}:
            message = _("Both took part in “%(contest)s”, so they cannot be one entrant.")
            raise ConflictError(message % {"contest": column.contest}, field="same_as")
    log_change(series, SeriesAction.MERGED, by=by, names=[name, same_as])
    return series.merges.create(name=name, same_as=same_as)


@transaction.atomic
def undo_merge(*, merge: Merge, by: Actor) -> None:
    series = lock_as_organiser(merge.series_id, by)
    removed, _by_model = series.merges.filter(pk=merge.pk).delete()
    if removed:
        log_change(series, SeriesAction.UNMERGED, by=by, names=[merge.name, merge.same_as])

"""Adding events and other contests to a series, correcting them, and taking them out."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes import journal
from tournament.changes.series.journal import lock_as_organiser, log_change, retire_boards
from tournament.models import Award, Contest, Event, Series, SeriesAction
from tournament.models.names import name_key
from tournament.models.series import MOST_CONTESTS
from tournament.rules import MOST_PLAYERS
from tournament.standings.series.matching import erased_names, read_aliases

Awards = Sequence[tuple[str, int]]
"""Each entrant's name, with their points."""


@transaction.atomic
def add_event(*, series: Series, event: Event, by: Actor) -> Contest:
    """Only for somebody who organises both. Adding it again changes nothing."""
    series = lock_as_organiser(series.pk, by)
    event = journal.lock_as_organiser(event.pk, by)
    if added := series.contests.filter(event=event).first():
        return added
    if event.individuals != series.individuals:
        message = (
            _("This series adds up players' totals, and “%(event)s” is played by teams.")
            if series.individuals
            else _("This series adds up teams' totals, and “%(event)s” is played by individuals.")
        )
        raise InvalidError(message % {"event": event.name}, field="event")
    _require_room(series)
    contest = series.contests.create(event=event)
    log_change(series, SeriesAction.EVENT_ADDED, by=by, event=event, contest=event.name)
    retire_boards(Event.objects.filter(pk=event.pk))
    return contest


@transaction.atomic
def add_contest(*, series: Series, name: str, awards: Awards, by: Actor) -> Contest:
    """A contest that was not run in Daidee. The same one sent again is stored once."""
    series = lock_as_organiser(series.pk, by)
    for contest in series.contests.filter(event=None):
        if _has(contest, name, awards):
            return contest
    _require_room(series)
    return _store(Contest(series=series), name, awards, SeriesAction.CONTEST_ADDED, by)


@transaction.atomic
def correct_contest(
    *, contest: Contest, name: str, awards: Awards, by: Actor, revision: int | None = None
) -> Contest:
    """The history keeps the points that it had."""
    series = lock_as_organiser(contest.series_id, by)
    contest = series.contests.get(pk=contest.pk)
    if contest.event:
        raise ConflictError(_("An event's points come from its publication. Correct them there."))
    if _has(contest, name, awards):
        return contest
    contest.series = lock_as_organiser(series.pk, by, revision)
    return _store(contest, name, awards, SeriesAction.CONTEST_CORRECTED, by)


@transaction.atomic
def remove_contest(*, contest: Contest, by: Actor) -> None:
    """An event is only taken out of the series, and stays as it is."""
    series = lock_as_organiser(contest.series_id, by)
    if found := series.contests.filter(pk=contest.pk).first():
        action = SeriesAction.CONTEST_REMOVED
        log_change(series, action, by=by, event=found.event, contest=str(found), id=found.pk)
        retire_boards(Event.objects.filter(contests=found))
        found.delete()


def awards_of(contest: Contest) -> Awards:
    return list(contest.awards.values_list("name", "points"))


def _has(contest: Contest, name: str, awards: Awards) -> bool:
    tidied = [(who.strip(), points) for who, points in awards]
    return contest.name == name.strip() and awards_of(contest) == tidied


def _require_room(series: Series) -> None:
    if series.contests.count() >= MOST_CONTESTS:
        message = _("A series has at most %(limit)s contests.")
        raise ConflictError(message % {"limit": MOST_CONTESTS})


def _store(contest: Contest, name: str, awards: Awards, action: SeriesAction, by: Actor) -> Contest:
    contest.name = name.strip()
    _check_name(contest)
    rows = [Award(contest=contest, name=who.strip(), points=points) for who, points in awards]
    _check_awards(contest.series, rows)
    contest.save()
    contest.awards.all().delete()
    Award.objects.bulk_create(rows)
    log_change(
        contest.series,
        action,
        by=by,
        id=contest.pk,
        contest=contest.name,
        names=[each.name for each in rows],
        points=[each.points for each in rows],
    )
    return contest


def _check_name(contest: Contest) -> None:
    if not contest.name:
        raise InvalidError(_("Give the contest a name."), field="name")
    validate(contest)
    others = contest.series.contests.filter(event=None).exclude(pk=contest.pk)
    if name_key(contest.name) in {name_key(each.name) for each in others}:
        message = _("“%(name)s” is in the series already. Correct it, or give this another name.")
        raise ConflictError(message % {"name": contest.name}, field="name")


def _check_awards(series: Series, awards: Sequence[Award]) -> None:
    if not 1 <= len(awards) <= MOST_PLAYERS:
        message = _("Give points to at least one entrant, and to at most %(limit)s.")
        raise InvalidError(message % {"limit": MOST_PLAYERS}, field="awards")
    aliases, seen = read_aliases(series), set()
    for award in awards:
        try:
            validate(award)
        except InvalidError as error:
            raise InvalidError(str(error), field="awards") from None
        entrant = aliases.entrant(award.name)
        if entrant in seen and award.name not in erased_names():
            message = _("“%(name)s” is given points twice.") % {"name": award.name}
            raise InvalidError(message, field="awards")
        seen.add(entrant)

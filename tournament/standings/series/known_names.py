"""The names that one organiser of a series may choose from."""

from collections import Counter
from collections.abc import Callable

from django.utils.translation import gettext as _

from tournament.access import Actor, Power, may, wholly_organised_series
from tournament.models import Award, NameDisplay, Series, Team
from tournament.standings.series.columns import Column, read_columns
from tournament.standings.series.matching import Key, entrant_key, read_aliases


def known_names(series: Series, actor: Actor) -> list[str]:
    """One spelling of each, in order. An event shows its hidden names only to its organisers."""
    names: dict[Key, str] = {}
    for column in read_columns(series):
        for each in column.results if _may_read(column, actor) else ():
            if each.name:
                names.setdefault(entrant_key(each.name, individuals=series.individuals), each.name)
    return [names[key] for key in sorted(names)]


def known_teams(series: Series) -> list[str]:
    """One name for each team, whether or not its event is published yet."""
    if series.individuals:
        return []
    teams = Team.objects.filter(event__contests__series=series, event__public=True)
    awards = Award.objects.filter(contest__series=series)
    aliases, names = read_aliases(series), dict[Key, str]()
    for name in [*(team.name for team in teams), *(award.name for award in awards)]:
        if aliases.key(name) == aliases.entrant(name):
            names.setdefault(aliases.key(name), name)
    return list(names.values())


def idle_merges(series: Series) -> set[int]:
    """The ids of those with a name that nobody goes by now, as after it was mended in its event."""
    aliases, merges = read_aliases(series), series.merges.all()
    in_use = {aliases.key(each.name) for column in read_columns(series) for each in column.results}
    pairs = {each.pk: {aliases.key(each.name), aliases.key(each.same_as)} for each in merges}
    # A name that two merges share still links the others.
    times = Counter(key for pair in pairs.values() for key in pair)
    return {pk for pk, pair in pairs.items() if any(times[key] == 1 for key in pair - in_use)}


def name_mask(series: Series, actor: Actor) -> Callable[[str], str]:
    """For a merge's names, which may come from an event that does not show them to this actor."""
    if wholly_organised_series(actor).contains(series):
        return str
    known = set(known_names(series, actor))
    return lambda name: name if name in known else _("(withheld)")


def _may_read(column: Column, actor: Actor) -> bool:
    event = column.contest.event
    return not event or column.display == NameDisplay.FULL or may(actor, Power.ORGANISE, event)

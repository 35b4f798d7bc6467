"""A series' history in words."""

from collections.abc import Callable

from django.utils.translation import gettext, gettext_noop

from games.translation import show_list
from tournament.models import SeriesAction, SeriesEntry

SENTENCES = {
    SeriesAction.CREATED: gettext_noop("%(who)s created the series."),
    SeriesAction.CHANGED: gettext_noop("%(who)s changed the series: %(settings)s."),
    SeriesAction.EVENT_ADDED: gettext_noop("%(who)s added the event “%(contest)s”."),
    SeriesAction.CONTEST_ADDED: gettext_noop("%(who)s entered “%(contest)s”: %(awards)s."),
    SeriesAction.CONTEST_CORRECTED: gettext_noop("%(who)s corrected “%(contest)s”: %(awards)s."),
    SeriesAction.CONTEST_REMOVED: gettext_noop("%(who)s took “%(contest)s” out of the series."),
    SeriesAction.MERGED: gettext_noop("%(who)s said that these are one entrant: %(names)s."),
    SeriesAction.UNMERGED: gettext_noop("%(who)s separated these again: %(names)s."),
    SeriesAction.NAMES_ERASED: gettext_noop("%(who)s erased names in one of the events."),
    SeriesAction.EVENT_DELETED: gettext_noop("%(who)s deleted one of the events."),
}


def describe(entry: SeriesEntry, mask: Callable[[str], str]) -> str:
    """`mask` is the reader's `name_mask`."""
    details = entry.details
    names = details.get("names", [])
    awards = zip(names, details.get("points", []), strict=False)
    return gettext(SENTENCES[SeriesAction(entry.action)]) % {
        "who": entry.actor,
        "contest": details.get("contest"),
        "names": show_list(map(mask, names)),
        "awards": show_list(f"{name} ({points})" for name, points in awards),
        "settings": "; ".join(_setting(*each) for each in details.get("settings", {}).items()),
    }


def _setting(key: str, value: object) -> str:
    labels = {
        "name": gettext("name"),
        "best": gettext("results that count"),
        "public": gettext("public"),
        "short_names": gettext("shorten players' names entered by hand"),
        "organisers": gettext("organisers"),
    }
    if isinstance(value, bool):
        value = gettext("yes") if value else gettext("no")
    elif isinstance(value, list):
        value = show_list(value)
    return f"{labels[key]}: {value or gettext('all')}"

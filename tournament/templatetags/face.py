"""Words a stage's times, and names a version of the teams' colours."""

import zlib

from django import template
from django.template.defaultfilters import date
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.models import Stage
from tournament.standings.values import Standings

register = template.Library()


@register.filter
def when(stage: Stage) -> str:
    """In the active time zone, which every page of an event sets to the event's."""
    if stage.starts_at:
        # Translators: a format of Django's `date` filter, as in "Thu 4 Mar, 14:30".
        start = date(localtime(stage.starts_at), _("D j M, H:i"))
        return f"{start}–{localtime(stage.ends_at):%H:%M}" if stage.ends_at else start
    if stage.minutes:
        length = ngettext("%(count)s minute", "%(count)s minutes", stage.minutes)
        return length % {"count": stage.minutes}
    return ""


@register.filter
def when_and_where(stage: Stage) -> str:
    return " · ".join(filter(None, [when(stage), stage.place]))


@register.filter
def has_begun_in(stage: Stage, standings: Standings) -> bool:
    return any(each.has_begun for each in standings.stages if each.key == stage.key)


@register.filter
def digest(value: object) -> int:
    """Changes with the value, and so makes a browser fetch the address that holds it again."""
    return zlib.crc32(repr(value).encode())

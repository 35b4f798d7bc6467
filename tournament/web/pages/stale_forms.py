"""A stale form stores nothing. It says what has changed, and comes back ready to be sent again."""

import msgspec
from django import forms
from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.changes.journal import lock_event
from tournament.models import Event
from tournament.standings.history import describe
from tournament.web.pages.tokens import DRAWN_WITH, drawn_from

MOST_TOLD = 5

Values = dict[str, list[str]]


def changes_since_drawn(request: HttpRequest, event: Event, rests_on: Q) -> list[str]:
    """In History's sentences. The event stays locked, so that the answer holds."""
    revision = drawn_from(request)
    if revision is None or revision >= lock_event(event.pk).revision:
        return []
    entries = event.audit_entries.filter(rests_on, revision__gt=max(revision, 0))
    told = [describe(entry) for entry in entries.order_by("-revision")[:MOST_TOLD]][::-1]
    if more := entries.count() - len(told):
        untold = ngettext("%(count)s earlier change.", "%(count)s earlier changes.", more)
        told.insert(0, untold % {"count": more})
    return told


def send_back(form: forms.BaseForm, posted: QueryDict, changes: list[str]) -> None:
    """Keep what the sender typed. Whatever they left alone takes its present value."""
    try:
        seen = msgspec.json.decode(posted.get(DRAWN_WITH, "{}"), type=Values)
    except msgspec.DecodeError:
        seen = {}
    data = posted.copy()
    for field in form:
        name, present = field.html_name, _as_posted(field)
        typed = [value for value in posted.getlist(name) if value]
        if field.is_hidden or typed == seen.get(name, []):
            data.setlist(name, present)
        elif name in seen and getattr(field.field.widget, "allow_multiple_selected", False):
            ticked, unticked = {*typed} - {*seen[name]}, {*seen[name]} - {*typed}
            data.setlist(name, sorted({*present, *ticked} - unticked))
    form.data = data
    form.full_clean()
    form.add_error(None, stale_notice(changes))


def stale_notice(changes: list[str]) -> str:
    notice = _(
        "Nothing was saved, because this has changed since you opened the page. %(changes)s "
        "Check the form, and send it again if you still mean it."
    )
    return notice % {"changes": " ".join(changes)}


def drawn_with(form: forms.BaseForm) -> str:
    """The values before anything is typed, by which `send_back` tells what the sender changed."""
    values = {field.html_name: _as_posted(field) for field in form.visible_fields()}
    return msgspec.json.encode(values).decode()


def _as_posted(field: forms.BoundField) -> list[str]:
    value = field.field.prepare_value(field.initial)
    if isinstance(field.field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    values = value if isinstance(value, list) else [value]
    return [str(each) for each in values if each not in (None, "")]

"""A change that alters results shows its effect first, and is made once that is confirmed."""

import hashlib
from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.forms import BaseForm
from django.http import HttpResponse

from tournament.changes.journal import lock_event
from tournament.changes.previews import preview
from tournament.web.pages import tokens
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.rests_on import NOTHING
from tournament.web.pages.staff import StaffRequest


@transaction.atomic
def confirm_and_make(
    staff: StaffRequest, change: Callable[[], object], *, message: str, then: str
) -> HttpResponse:
    """What is confirmed is the effect that was shown. If that has since changed, it asks again."""
    lock_event(staff.event.pk)
    effects = preview(staff.event, change)
    shown = hashlib.sha256(repr(effects).encode()).hexdigest()
    if effects and staff.request.POST.get("confirmed") != shown:
        typed = [each for each in tokens.typed(staff.request) if each[0] != "confirmed"]
        return staff.render(
            "pages/staff/confirm.html", effects=effects, shown=shown, typed=typed, back=then
        )
    change()
    return staff.done(message, then)


def ask_and_confirm(
    staff: StaffRequest,
    form: BaseForm,
    change: Callable[..., object],
    *,
    title: str,
    submit: str,
    message: str,
    back: str,
    intro: str = "",
    then: str = "",
    rests_on: Q = NOTHING,
) -> HttpResponse:
    """A whole page for a form whose fields are the rest of the change's arguments."""
    if staff.accepts(form, rests_on):
        with refusals_on(form):
            filled_in = partial(change, by=staff.actor, **form.cleaned_data)
            return confirm_and_make(staff, filled_in, message=message, then=then or back)
    return staff.ask(form, title=title, intro=intro, submit=submit, back=back)

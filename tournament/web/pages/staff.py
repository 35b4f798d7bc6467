"""The way into an event's staff pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.refusals import ForbiddenError
from tournament.access import Actor, Power, may, refereed_tables, require
from tournament.caching.heartbeats import heartbeats_at
from tournament.changes.journal import lock_event
from tournament.config.languages import SWITCH
from tournament.models import Event, Table
from tournament.standings.in_play import tables_in_play
from tournament.standings.reading import read_standings
from tournament.web.pages.forms import posted
from tournament.web.pages.lookups import visible_event, visible_table
from tournament.web.pages.receipts import Response, once
from tournament.web.pages.rests_on import removals
from tournament.web.pages.signing_in.identity import PHONE_KEY, actor_of
from tournament.web.pages.stale_forms import changes_since_drawn, send_back
from tournament.web.pages.tokens import is_for_another


class CachedPageUrl(str):
    """The address of a page that the browser keeps, and that so cannot show a message."""


def pad_url(slug: str, table: str) -> CachedPageUrl:
    """The browser keeps the pad for days, so each language has an address of its own."""
    return CachedPageUrl(reverse("referee:pad", args=[slug, table], query={SWITCH: get_language()}))


@dataclass(frozen=True)
class StaffRequest:
    """A request by one of an event's staff."""

    request: HttpRequest
    event: Event
    actor: Actor
    table: Table | None = None
    """The one that the route names."""

    @property
    def posted(self) -> Any:
        """What to bind a form to."""
        return posted(self.request)

    @property
    def is_organiser(self) -> bool:
        return may(self.actor, Power.ORGANISE, self.event)

    @property
    def awaits_hands(self) -> bool:
        """Whether a phone has said that it holds unsent hands of the table."""
        heard = heartbeats_at([self.table] if self.table else [])
        return any(beat.unsent for beats in heard.values() for beat in beats)

    def once(self, act: Callable[[], Response]) -> Response | HttpResponseRedirect:
        """Act once, with the event locked, so that no row which `act` finds can go meanwhile."""

        def locked() -> Response:
            lock_event(self.event.pk)
            return act()

        return once(self.request, locked)

    def is_stale(self, form: BaseForm, rests_on: Q) -> bool:
        """Whether any of that has changed since the form was drawn. If so, the form says what."""
        changes = changes_since_drawn(self.request, self.event, rests_on)
        if changes:
            send_back(form, self.request.POST, changes)
        return bool(changes)

    def accepts(self, form: BaseForm, rests_on: Q) -> bool:
        """`form.is_valid()`, for a form that can be stale."""
        return not self.is_stale(form, rests_on) and form.is_valid()

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.event.slug, *args])

    def table_url(self, name: str) -> str:
        """An organiser types at the sheet, and a referee taps at the pad."""
        return self.url("referee:table", name) if self.is_organiser else self.pad_url(name)

    def pad_url(self, name: str) -> CachedPageUrl:
        return pad_url(self.event.slug, name)

    def render(self, template: str, **context: object) -> HttpResponse:
        return render(self.request, template, {"staff": self, "event": self.event, **context})

    def ask(
        self, form: BaseForm, *, title: str, submit: str, back: str, intro: str = ""
    ) -> HttpResponse:
        """A page that is one form and nothing else."""
        return self.render(
            "pages/staff/form.html", form=form, title=title, submit=submit, back=back, intro=intro
        )

    def done(self, message: str, then: str) -> HttpResponse:
        # An unshown message would turn up on some later page.
        if not isinstance(then, CachedPageUrl):
            messages.success(self.request, message)
        return redirect(then)


StaffView = Callable[Concatenate[StaffRequest, ...], HttpResponseBase]


def staff_page(
    power: Power, *, is_slow: bool = False
) -> Callable[[StaffView], Callable[..., HttpResponseBase]]:
    """Turn the route's `slug` into a `StaffRequest`, and any `table` into a seated `Table`.

    A `number` must be that of a hand which the table plays. A POST runs inside `staff.once`, unless
    the view `is_slow`, and so calls that itself when its slow work is done.
    """

    def decorate(view: StaffView) -> Callable[..., HttpResponseBase]:
        @wraps(view)
        def page(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            actor = actor_of(request)
            if not actor.is_signed_in:
                came_by_slip = PHONE_KEY in request.session
                return (
                    redirect("accounts:join")
                    if came_by_slip
                    else redirect_to_login(request.get_full_path())
                )
            table = None
            if "table" in kwargs:
                table = kwargs["table"] = visible_table(slug, kwargs["table"], actor)
            event = table.stage.event if table else visible_event(slug, actor)
            try:
                require(actor, power, event, table)
            except ForbiddenError as refusal:
                raise PermissionDenied(str(refusal)) from None
            if table and not 1 <= kwargs.get("number", 1) <= table.stage.counting.played:
                raise Http404
            staff = StaffRequest(request, event, actor, table)
            if is_for_another(request, event.pk):
                return _gone_by(staff, [_("Its event was deleted, and another has the address.")])
            respond = partial(view, staff, **kwargs)
            with timezone.override(event.time_zone):
                try:
                    if request.method == "POST" and not is_slow:
                        return staff.once(respond)
                    return respond()
                except Http404:
                    return _gone(staff)

        return never_cache(page)

    return decorate


def _gone(staff: StaffRequest) -> HttpResponse:
    """Not found, with the likely reason if an organiser's form outlived its subject."""
    if staff.request.method != "POST" or not staff.is_organiser:
        raise Http404
    with transaction.atomic():
        changes = changes_since_drawn(staff.request, staff.event, removals())
    if not changes:
        raise Http404
    return _gone_by(staff, changes)


def _gone_by(staff: StaffRequest, changes: list[str]) -> HttpResponse:
    response = staff.render("pages/staff/gone.html", changes=changes)
    response.status_code = 404
    return response


def table_in_play(staff: StaffRequest) -> str | None:
    """The address of the referee's table in play, if there is just one."""
    playing = tables_in_play(read_standings(staff.event))
    own = [each.name for each in refereed_tables(staff.actor, staff.event) if each.name in playing]
    return staff.table_url(own[0]) if len(own) == 1 else None

"""The way into the pages on which a series is kept. For an event, that is `pages/staff.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from scoring.refusals import ForbiddenError
from tournament.access import Actor, require_series_organiser
from tournament.changes.series.journal import lock_series
from tournament.models import Series
from tournament.standings.series.history import describe
from tournament.standings.series.known_names import name_mask
from tournament.web.pages.forms import posted
from tournament.web.pages.receipts import once
from tournament.web.pages.series import visible_series
from tournament.web.pages.signing_in.identity import actor_of
from tournament.web.pages.stale_forms import MOST_TOLD, send_back
from tournament.web.pages.tokens import DRAWN_FROM, drawn_from


@dataclass(frozen=True)
class Keeper:
    """A request by one of a series' organisers."""

    request: HttpRequest
    series: Series
    actor: Actor

    @property
    def posted(self) -> Any:
        return posted(self.request)

    def accepts(self, form: BaseForm, rests_on: Q) -> bool:
        """`form.is_valid()`, unless any of that has changed since the form was drawn."""
        seen = drawn_from(self.request)
        if seen is not None and 0 <= seen < self.series.revision:
            since = self.series.audit_entries.filter(rests_on, revision__gt=seen)
            if entries := since.order_by("-revision")[:MOST_TOLD][::-1]:
                mask = name_mask(self.series, self.actor)
                send_back(form, self.request.POST, [describe(each, mask) for each in entries])
        return form.is_valid()

    def render(self, template: str, **context: object) -> HttpResponse:
        context |= {"series": self.series, DRAWN_FROM: self.series.revision}
        return render(self.request, f"series/{template}.html", context)

    def done(self, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect("series:control", self.series.slug)


def keeper_page(
    view: Callable[Concatenate[Keeper, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Turn the route's `series` into a `Keeper`. A POST acts once, with the series locked."""

    @wraps(view)
    def page(request: HttpRequest, series: str, **kwargs: Any) -> HttpResponse:
        actor = actor_of(request)
        if not actor.user:
            return redirect_to_login(request.get_full_path())
        found = visible_series(series, actor)
        try:
            require_series_organiser(actor, found)
            if request.method != "POST":
                return view(Keeper(request, found, actor), **kwargs)
            return once(
                request, lambda: view(Keeper(request, lock_series(found.pk), actor), **kwargs)
            )
        except ForbiddenError as refusal:
            raise PermissionDenied(str(refusal)) from None
        except Series.DoesNotExist:
            raise Http404 from None

    return never_cache(page)

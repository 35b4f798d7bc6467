"""Who gets into the admin, and what becomes of a form that is stale or sent twice."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth.forms import AuthenticationForm
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _

from tournament.access import Actor, staffed_events
from tournament.models import Role
from tournament.web.pages.receipts import once
from tournament.web.pages.signing_in.password_guesses import remembering_browser
from tournament.web.pages.stale_forms import stale_notice
from tournament.web.pages.tokens import DRAWN_FROM, drawn_from

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class DaideeAdminSite(admin.AdminSite):
    site_header = site_title = _("Daidee admin")
    index_title = _("Browse and search")
    # The admin's own form turns away anybody without `is_staff`. Our roles belong to events.
    login_form = AuthenticationForm

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # "View on site" redirects to any row's address, without asking whose row it is.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            respond = partial(view, request, *args, **kwargs)
            if request.method != "POST":
                return respond()
            return once(request, lambda: _refusal_if_stale(request) or respond())

        return super().admin_view(cast(View, guarded), cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """The admin's log is to its own forms what the audit log is to an event's."""
        latest = LogEntry.objects.aggregate(pk=Max("pk", default=0))["pk"]
        return super().each_context(request) | {DRAWN_FROM: latest}

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        response: HttpResponse = remembering_browser(super().login)(request, extra_context)
        return response

    def has_permission(self, request: HttpRequest) -> bool:
        actor = Actor.of(request.user)
        return (
            super().has_permission(request)
            or staffed_events(actor, Role.ORGANISER, Role.DEALER).exists()
        )


def _refusal_if_stale(request: HttpRequest) -> HttpResponse | None:
    """Back to a row's page as it is now, if the row was edited after the form was drawn."""
    if (seen := drawn_from(request)) is None:
        return None
    later = LogEntry.objects.filter(pk__gt=seen).select_related("user", "content_type")
    changes = [
        f"{entry.user}: {entry}"
        for entry in later.order_by("pk")
        if (url := entry.get_admin_url()) and request.path.startswith(url.removesuffix("change/"))
    ]
    if not changes:
        return None
    messages.error(request, stale_notice(changes))
    return redirect(request.path)

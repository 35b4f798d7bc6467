"""Who gets into the admin."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext_lazy as _

from tournament.access import Actor, staffed_events
from tournament.models import Role
from tournament.web.pages.signing_in.password_guesses import remembering_browser


class DaideeAdminSite(admin.AdminSite):
    site_header = site_title = _("Daidee admin")
    index_title = _("Browse and search")
    # The admin's own form turns away anybody without `is_staff`. Our roles belong to events.
    login_form = AuthenticationForm

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # "View on site" redirects to any row's address, without asking whose row it is.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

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

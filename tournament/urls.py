"""Routes, grouped by who they are for."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, register_converter
from django.views.decorators.http import require_safe

from tournament.converters import HandNumberConverter
from tournament.hosting.readiness import readyz

register_converter(HandNumberConverter, "hand")


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


handler400 = "tournament.middleware.body_limit.bad_request"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("", include("tournament.hall.urls")),
    path("api/v1/", include("tournament.api.urls")),
    path("", include("tournament.accounts.urls")),
    path("", include("tournament.organiser.urls")),
    path("e/<slug:slug>/referee/", include("tournament.referee.urls")),
    path("judge/", include("tournament.judge.urls")),
    path("e/<slug:slug>/", include("tournament.rosters.urls")),
    path("e/<slug:slug>/", include("tournament.downloads.urls")),
    path("e/<slug:slug>/", include("tournament.paper.urls")),
    path("admin/", admin.site.urls),
]

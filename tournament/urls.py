"""Routes, grouped by who they are for."""

from django.contrib import admin
from django.urls import include, path, register_converter

from tournament.web.api.converters import HandNumberConverter
from tournament.web.hall import downloads as hall_downloads
from tournament.web.health import healthz, readyz
from tournament.web.organiser import downloads as organiser_downloads

register_converter(HandNumberConverter, "hand")


handler400 = "tournament.web.middleware.body_limit.bad_request"

downloads = [*hall_downloads.urlpatterns, *organiser_downloads.urlpatterns]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("", include("tournament.web.hall.urls")),
    path("api/v1/", include("tournament.web.api.urls")),
    path("", include("tournament.web.accounts.urls")),
    path("", include("tournament.web.organiser.urls")),
    path("e/<slug:slug>/referee/", include("tournament.web.referee.urls")),
    path("e/<slug:slug>/", include("tournament.web.player.urls")),
    path("", include("tournament.web.series.urls")),
    path("practice/", include("tournament.web.practice.urls")),
    path("judge/", include("tournament.web.judge.urls")),
    path("e/<slug:slug>/", include("tournament.web.organiser.roster_upload")),
    path("e/<slug:slug>/", include((downloads, organiser_downloads.app_name))),
    path("e/<slug:slug>/", include("tournament.web.paper.urls")),
    path("admin/", admin.site.urls),
]

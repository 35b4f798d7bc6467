"""The results as a spreadsheet, for anybody who may see the board."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from tournament.web.pages.downloads import csv_response, xlsx_response
from tournament.web.pages.lookups import visible_event


@require_safe
def csv(request: HttpRequest, slug: str) -> HttpResponse:
    return csv_response(request, visible_event(slug, request))


@require_safe
def xlsx(request: HttpRequest, slug: str) -> HttpResponse:
    return xlsx_response(request, visible_event(slug, request))


urlpatterns = [path("results.csv", csv, name="csv"), path("results.xlsx", xlsx, name="xlsx")]

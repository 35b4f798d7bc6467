"""The results as spreadsheets, and the results pack."""

from typing import Any

from django.http import FileResponse, Http404, HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.jobs.pack_requests import is_current, latest_pack, request_pack
from tournament.models import Job, JobState
from tournament.web.api.base import EventView
from tournament.web.api.fields import Boolean, Integer, StrictSerializer
from tournament.web.pages.downloads import CSV, XLSX, csv_response, pack_response, xlsx_response

TAGS = ["downloads"]


class PackSerializer(StrictSerializer):
    state = serializers.ChoiceField(JobState.choices)
    percent = Integer()
    current = Boolean(help_text="It is built, and the event has not changed since.")


class DownloadView(EventView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """`Accept: text/csv` gets its file, though the only renderer is for errors in JSON."""
        return super().perform_content_negotiation(request, force=True)


class ResultsCsvView(DownloadView):
    to_read = Power.VIEW

    @extend_schema(tags=TAGS, responses={(200, CSV): OpenApiTypes.STR, 304: None})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Places, ranks, tables, hands and notes as the public sees them, one under another."""
        return csv_response(request, self.event)


class ResultsXlsxView(DownloadView):
    to_read = Power.VIEW

    @extend_schema(tags=TAGS, responses={(200, XLSX): OpenApiTypes.BINARY, 304: None})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Places, ranks, tables, hands and notes as the public sees them, a sheet for each."""
        return xlsx_response(request, self.event)


class PackView(EventView):
    @extend_schema(tags=TAGS, responses=PackSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How far the latest results pack has got."""
        if pack := latest_pack(self.event):
            return Response(self._describe(pack))
        raise Http404

    @extend_schema(tags=TAGS, request=None, responses={202: PackSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Build a results pack in the background."""
        self.read_nothing()
        pack = request_pack(event=self.event, by=self.actor)
        return Response(self._describe(pack), status.HTTP_202_ACCEPTED)

    def _describe(self, pack: Job) -> dict[str, object]:
        current = is_current(pack, self.event)
        return {"state": pack.state, "percent": pack.percent, "current": current}


class PackFileView(DownloadView):
    @extend_schema(tags=TAGS, responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> FileResponse:
        """The latest results pack, once it is built. It holds full names."""
        return pack_response(self.event)


urlpatterns = [
    path("results.csv", ResultsCsvView.as_view(), name="results_csv"),
    path("results.xlsx", ResultsXlsxView.as_view(), name="results_xlsx"),
    path("pack/", PackView.as_view(), name="pack"),
    path("pack/file/", PackFileView.as_view(), name="pack_file"),
]

"""A series: its table, its contests, and the names that are one entrant."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticatedOrReadOnly
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import listed_series, require_creator, require_series_organiser
from tournament.caching.series import series_response
from tournament.changes.series import contests
from tournament.changes.series.merges import merge_names, undo_merge
from tournament.changes.series.settings import change_series, create_series
from tournament.models import Series
from tournament.standings.series.history import describe
from tournament.standings.series.known_names import name_mask
from tournament.standings.series.table import read_table
from tournament.web.api import series_shapes as shapes
from tournament.web.api.base import DaideeView
from tournament.web.api.events import Pages
from tournament.web.api.judging import JobSerializer
from tournament.web.pages.downloads import CSV, XLSX
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.series import series_download, start_deleting_series, visible_series


class SeriesListView(DaideeView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(responses=shapes.SeriesSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The series that you can see, newest first."""
        newest_first = listed_series(self.actor).order_by("-pk")
        return Pages().of(newest_first, shapes.SeriesSerializer, request)

    @extend_schema(request=shapes.SeriesSerializer, responses={201: shapes.SeriesSerializer})
    def post(self, request: Request) -> Response:
        """Set up a series, of which you are the organiser."""
        require_creator(self.actor)
        series = create_series(by=self.actor, **self.read(shapes.SeriesSerializer))
        return Response(shapes.SeriesSerializer(series).data, status.HTTP_201_CREATED)


class OfSeriesView(DaideeView):
    is_for_viewers = False
    series: Series

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny()] if self.is_for_viewers else list(super().get_permissions())  # type: ignore[arg-type]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.series = visible_series(kwargs["series"], self.actor)
        if not self.is_for_viewers:
            require_series_organiser(self.actor, self.series)


class SeriesView(OfSeriesView):
    @extend_schema(responses=shapes.SeriesSettingsSerializer)
    def get(self, request: Request, series: str) -> Response:
        """Its settings and organisers."""
        return Response(shapes.SeriesSettingsSerializer(self.series).data)

    @extend_schema(
        request=shapes.SeriesSettingsSerializer, responses=shapes.SeriesSettingsSerializer
    )
    def patch(self, request: Request, series: str) -> Response:
        """Change any of them."""
        body = self.read(shapes.SeriesSettingsSerializer, partial=True)
        organisers = body.pop("usernames", None)
        changed = change_series(series=self.series, organisers=organisers, by=self.actor, **body)
        return Response(shapes.SeriesSettingsSerializer(changed).data)


class SeriesTableView(OfSeriesView):
    is_for_viewers = True

    @extend_schema(responses={200: shapes.SeriesTableSerializer, 304: None})
    def get(self, request: Request, series: str) -> HttpResponse:
        """The totals, how each adds up, and each contest's champions, as the public sees them."""

        def build() -> bytes:
            return bytes(JSONRenderer().render(shapes.describe_table(read_table(self.series))))

        return series_response(request, self.series, "json", build, "application/json")


class SeriesDownloadView(OfSeriesView):
    is_for_viewers = True

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """`Accept: text/csv` gets its file, though the only renderer is for errors in JSON."""
        return super().perform_content_negotiation(request, force=True)


class SeriesCsvView(SeriesDownloadView):
    @extend_schema(responses={(200, CSV): OpenApiTypes.STR, 304: None})
    def get(self, request: Request, series: str) -> HttpResponse:
        """The table as CSV."""
        return series_download(request, self.series, "csv")


class SeriesXlsxView(SeriesDownloadView):
    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY, 304: None})
    def get(self, request: Request, series: str) -> HttpResponse:
        """The table as a workbook."""
        return series_download(request, self.series, "xlsx")


class SeriesEventsView(OfSeriesView):
    @extend_schema(request=shapes.SeriesEventSerializer, responses={201: shapes.ContestSerializer})
    def post(self, request: Request, series: str) -> Response:
        """Add an event that you organise. Adding it again changes nothing."""
        event = visible_event(self.read(shapes.SeriesEventSerializer)["event"], self.actor)
        added = contests.add_event(series=self.series, event=event, by=self.actor)
        return Response(shapes.ContestSerializer(added).data, status.HTTP_201_CREATED)


class ContestsView(OfSeriesView):
    @extend_schema(responses=shapes.ContestSerializer(many=True))
    def get(self, request: Request, series: str) -> Response:
        """Its events, the private ones too, and the contests that were entered by hand."""
        rows = self.series.contests.select_related("event").prefetch_related("awards")
        return Response(shapes.ContestSerializer(rows, many=True).data)

    @extend_schema(request=shapes.TypedContestSerializer, responses={201: shapes.ContestSerializer})
    def post(self, request: Request, series: str) -> Response:
        """Enter another contest's points. The same ones sent again are stored once."""
        body = self.read(shapes.TypedContestSerializer)
        added = contests.add_contest(series=self.series, by=self.actor, **body)
        return Response(shapes.ContestSerializer(added).data, status.HTTP_201_CREATED)


class ContestView(OfSeriesView):
    @extend_schema(request=shapes.ContestCorrectionSerializer, responses=shapes.ContestSerializer)
    def put(self, request: Request, series: str, id: int) -> Response:
        """Correct a contest that was entered by hand."""
        contest = get_object_or_404(self.series.contests, pk=id)
        body = self.read(shapes.ContestCorrectionSerializer)
        corrected = contests.correct_contest(contest=contest, by=self.actor, **body)
        return Response(shapes.ContestSerializer(corrected).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, series: str, id: int) -> Response:
        """Take a contest out. An event stays as it is."""
        contest = get_object_or_404(self.series.contests, pk=id)
        contests.remove_contest(contest=contest, by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MergesView(OfSeriesView):
    @extend_schema(responses=shapes.MergeSerializer(many=True))
    def get(self, request: Request, series: str) -> Response:
        """The names that were joined. One that an event hides from you is withheld."""
        mask = name_mask(self.series, self.actor)
        rows = [
            {"id": each.pk, "name": mask(each.name), "same_as": mask(each.same_as)}
            for each in self.series.merges.all()
        ]
        return Response(shapes.MergeSerializer(rows, many=True).data)

    @extend_schema(request=shapes.MergeSerializer, responses={201: shapes.MergeSerializer})
    def post(self, request: Request, series: str) -> Response:
        """Say that two names are one entrant."""
        merge = merge_names(series=self.series, by=self.actor, **self.read(shapes.MergeSerializer))
        return Response(shapes.MergeSerializer(merge).data, status.HTTP_201_CREATED)


class MergeView(OfSeriesView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, series: str, id: int) -> Response:
        """Separate the two names again."""
        undo_merge(merge=get_object_or_404(self.series.merges, pk=id), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SeriesHistoryView(OfSeriesView):
    pagination_class = Pages

    @extend_schema(responses=shapes.SeriesEntrySerializer(many=True))
    def get(self, request: Request, series: str) -> Response:
        """Every change, newest first."""
        mask = name_mask(self.series, self.actor)
        entries = [
            {"revision": each.revision, "at": each.at, "sentence": describe(each, mask)}
            for each in self.series.audit_entries.order_by("-revision")
        ]
        return Pages().of(entries, shapes.SeriesEntrySerializer, request)


class DeleteSeriesView(OfSeriesView):
    @extend_schema(request=shapes.SeriesNameSerializer, responses={202: JobSerializer})
    def post(self, request: Request, series: str) -> Response:
        """Delete the series, and not its events. The job reaches the automatic backups."""
        name = self.read(shapes.SeriesNameSerializer)["name"]
        job = start_deleting_series(self.series, name, self.actor)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


of_a_series = [
    path("", SeriesView.as_view(), name="series"),
    path("table/", SeriesTableView.as_view(), name="series_table"),
    path("points.csv", SeriesCsvView.as_view(), name="series_csv"),
    path("points.xlsx", SeriesXlsxView.as_view(), name="series_xlsx"),
    path("events/", SeriesEventsView.as_view(), name="series_events"),
    path("contests/", ContestsView.as_view(), name="contests"),
    path("contests/<int:id>/", ContestView.as_view(), name="contest"),
    path("merges/", MergesView.as_view(), name="merges"),
    path("merges/<int:id>/", MergeView.as_view(), name="merge"),
    path("history/", SeriesHistoryView.as_view(), name="series_history"),
    path("delete/", DeleteSeriesView.as_view(), name="delete_series"),
]
urlpatterns = [
    path("series/", SeriesListView.as_view(), name="series_list"),
    path("series/<slug:series>/", include(of_a_series)),
]

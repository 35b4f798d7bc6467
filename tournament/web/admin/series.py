"""A series and its rows, for those who organise it and every event that has been in it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from tournament.access import Actor, wholly_organised_series
from tournament.models import Award, Contest, Merge, Series, SeriesEntry
from tournament.web.admin.read_only import ReadOnlyAdmin, Row


class OfSeriesAdmin(ReadOnlyAdmin[Row]):
    event_path = "series__contests__event"
    series_path = "series"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        own = wholly_organised_series(Actor.of(request.user))
        return self.model._default_manager.filter(**{f"{self.series_path}__in": own})

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        return [field.name for field in self.model._meta.concrete_fields]


@admin.register(Series)
class SeriesAdmin(OfSeriesAdmin[Series]):
    event_path = "contests__event"
    series_path = "pk"
    list_display = ["name", "slug", "best", "public", "revised_at"]
    search_fields = ["name", "slug"]


@admin.register(Contest)
class ContestAdmin(OfSeriesAdmin[Contest]):
    list_display = ["__str__", "series"]
    list_select_related = ["event", "series"]
    search_fields = ["name", "series__name"]


@admin.register(Award)
class AwardAdmin(OfSeriesAdmin[Award]):
    event_path = "contest__series__contests__event"
    series_path = "contest__series"
    list_display = ["name", "points", "contest"]
    search_fields = ["name", "contest__name", "contest__series__name"]


@admin.register(Merge)
class MergeAdmin(OfSeriesAdmin[Merge]):
    list_display = ["name", "same_as", "series"]
    search_fields = ["name", "same_as", "series__name"]


@admin.register(SeriesEntry)
class SeriesEntryAdmin(OfSeriesAdmin[SeriesEntry]):
    list_display = ["at", "series", "actor", "action"]
    search_fields = ["actor", "series__name"]

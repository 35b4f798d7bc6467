"""The base of every admin page: rows of one's own events, and no way to edit them."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split

from tournament.access import Actor, organised_events
from tournament.models import Event, Table

Row = TypeVar("Row", bound=Model)
OF_TEAMS = ("team", "team_players")
"""The columns that an event of individuals has no use for."""


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    event_path = "event"
    """The lookup from a row to its event."""
    table_path: str | None = None
    """The lookup from a row to its table, if it has one."""
    view_on_site = False

    def rows_in(self, events: QuerySet[Event]) -> Q:
        return Q(**{f"{self.event_path}__in": events})

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        events = organised_events(Actor.of(request.user))
        chosen = request.GET.get(f"{self.event_path}__id__exact", "")
        if chosen.isdecimal() and len(chosen) < 10:
            events = events.filter(pk=chosen)
        has_teams = events.filter(individuals=False).exists()
        return [name for name in self.list_display if has_teams or name not in OF_TEAMS]

    def get_fields(self, request: HttpRequest, obj: Row | None = None) -> list[Any]:
        of_teams = self.get_queryset(request).filter(
            self.rows_in(Event.objects.filter(individuals=False))
        )
        has_teams = obj is None or of_teams.filter(pk=obj.pk).exists()
        fields = super().get_fields(request, obj)
        return [name for name in fields if has_teams or name not in OF_TEAMS]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        event = by_event(self.event_path)
        return [event, *(each for each in self.list_filter if each != event)]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [*self.search_fields, f"{self.event_path}__name", f"{self.event_path}__slug"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        """A word may also be a table's name, which no column holds."""
        found = queryset
        for word in smart_split(search_term):
            by_text, _may_repeat = super().get_search_results(request, queryset, word)
            matches = Q(pk__in=by_text.values("pk"))
            if self.table_path:
                at_table = queryset.filter(
                    **{f"{self.table_path}__in": Table.objects.called(word.upper())}
                )
                matches |= Q(pk__in=at_table.values("pk"))
            found = found.filter(matches)
        return found, False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        rows = super().get_queryset(request)
        own = rows.filter(self.rows_in(organised_events(Actor.of(request.user))))
        # By key, since a path through a sheet's seats would list each row once for each.
        return rows.filter(pk__in=own.values("pk"))

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        actor = Actor.of(request.user)
        return actor.is_unrestricted or organised_events(actor).exists()

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


class EventFilter(admin.RelatedOnlyFieldListFilter):
    """Names only the events whose rows are listed."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = str(Event._meta.verbose_name)


def by_event(path: str) -> tuple[str, type[admin.FieldListFilter]]:
    return path, EventFilter

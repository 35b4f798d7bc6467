"""Events, their people and their record."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scoring.refusals import RefusalError
from tournament.access import Actor, organised_events
from tournament.changes.publishing import publish_standings
from tournament.models import (
    Absence,
    AuditEntry,
    Bye,
    Call,
    CutDraw,
    Event,
    Official,
    Penalty,
    Phone,
    Player,
    Publication,
    Slip,
    Stage,
    Team,
)
from tournament.standings.history import describe, describer
from tournament.web.admin.read_only import ReadOnlyAdmin

# Many events' worth, and about a second's work.
MOST_SENTENCES_SEARCHED = 20_000


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin[Event]):
    event_path = "pk"
    list_display = ["name", "slug", "public", "revised_at", "control"]
    readonly_fields = ["control", "revision", "revised_at"]
    actions = ["publish"]

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return ["public"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["name", "slug"]

    @admin.display(description=_("make changes"))
    def control(self, event: Event) -> str:
        url = reverse("organiser:control", args=[event.slug])
        return format_html('<a href="{}">{}</a>', url, _("Control page"))

    @admin.action(description=_("Publish the standings of the selected events"))
    def publish(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        for event in events:
            try:
                publication = publish_standings(event=event, by=Actor.of(request.user))
            except RefusalError as refusal:
                self.message_user(request, f"{event}: {refusal}", messages.ERROR)
            else:
                self.message_user(request, f"{event}: {publication}", messages.SUCCESS)


@admin.register(Team)
class TeamAdmin(ReadOnlyAdmin[Team]):
    list_display = ["name", "event"]
    search_fields = ["name"]
    ordering = ["-event", "position"]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Left out of the menu for whoever runs only events of individuals."""
        events = organised_events(Actor.of(request.user))
        return super().get_model_perms(request) if events.filter(individuals=False).exists() else {}


@admin.register(Player)
class PlayerAdmin(ReadOnlyAdmin[Player]):
    table_path = "seats__table"
    list_display = ["name", "tag", "number", "team", "event"]
    list_select_related = ["team", "event"]
    search_fields = ["name", "tag", "team__name"]


@admin.register(Official)
class OfficialAdmin(ReadOnlyAdmin[Official]):
    table_path = "tables"
    list_display = ["user", "role", "event"]
    list_filter = ["role"]
    search_fields = ["user__username"]


@admin.register(Stage)
class StageAdmin(ReadOnlyAdmin[Stage]):
    table_path = "tables"
    list_display = ["__str__", "event", "table_count", "advance", "override"]
    list_filter = ["kind"]
    search_fields = ["key", "override"]


@admin.register(Bye, Absence)
class NotAtATableAdmin(ReadOnlyAdmin[Bye | Absence]):
    event_path = "stage__event"
    list_display = ["player", "stage", "stage__event"]
    list_select_related = ["player", "stage__event"]
    search_fields = ["player__name"]


@admin.register(CutDraw)
class CutDrawAdmin(ReadOnlyAdmin[CutDraw]):
    list_display = ["__str__", "event", "reason", "entered_by", "entered_at"]
    search_fields = ["reason", "entered_by"]


class PenaltyEventFilter(admin.SimpleListFilter):
    title = _("event")
    parameter_name = "event"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(organised_events(Actor.of(request.user)).values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Penalty]) -> QuerySet[Penalty]:
        slug = self.value()
        in_event = Q(team__event__slug=slug) | Q(player__event__slug=slug)
        return queryset.filter(in_event) if slug else queryset


@admin.register(Penalty)
class PenaltyAdmin(ReadOnlyAdmin[Penalty]):
    """A penalty reaches its event through a team, or else through a player."""

    event_path = "team__event"
    list_display = ["reason", "given_to", "event", "entered_by", "entered_at", "withdrawn_at"]
    list_select_related = ["team__event", "player__event"]
    search_fields = [
        "reason",
        "team__name",
        "player__name",
        "player__event__name",
        "player__event__slug",
        "entered_by",
    ]
    readonly_fields = ["entered_at", "withdrawn_at"]

    def rows_in(self, events: QuerySet[Event]) -> Q:
        return Q(team__event__in=events) | Q(player__event__in=events)

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [PenaltyEventFilter]

    @admin.display(description=_("given to"))
    def given_to(self, penalty: Penalty) -> str:
        return str(penalty.entrant)

    @admin.display(description=_("event"))
    def event(self, penalty: Penalty) -> str:
        return penalty.entrant.event.name


@admin.register(Publication)
class PublicationAdmin(ReadOnlyAdmin[Publication]):
    list_display = ["__str__", "event", "note", "published_by", "published_at"]
    search_fields = ["note", "published_by"]
    readonly_fields = ["published_at"]


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin[AuditEntry]):
    list_display = ["at", "event", "revision", "sentence"]
    search_fields = ["actor", "action", "details"]
    readonly_fields = ["at", "sentence"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        """An entry stores facts, so its sentence has to be made before it can be searched."""
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        words = search_term.replace('"', " ").casefold().split()
        if not words:
            return found, may_repeat
        if queryset.count() > MOST_SENTENCES_SEARCHED:
            advice = _("Only the latest entries were searched word for word. Filter by event.")
            self.message_user(request, advice, messages.WARNING)
        latest = queryset.select_related("event").order_by("-pk")[:MOST_SENTENCES_SEARCHED]
        sentence = describer()
        texts = {entry.pk: f"{entry.event.name} {sentence(entry)}".casefold() for entry in latest}
        worded = [pk for pk, text in texts.items() if all(word in text for word in words)]
        return found | queryset.filter(pk__in=worded), may_repeat

    @admin.display(description=_("what happened"))
    def sentence(self, entry: AuditEntry) -> str:
        return describe(entry)


@admin.register(Slip)
class SlipAdmin(ReadOnlyAdmin[Slip]):
    table_path = "tables"
    list_display = ["label", "event", "expires_at", "revoked_at"]
    search_fields = ["label"]


@admin.register(Phone)
class PhoneAdmin(ReadOnlyAdmin[Phone]):
    event_path = "slip__event"
    table_path = "slip__tables"
    list_display = ["name", "slip", "slip__event", "state", "joined_at"]
    list_select_related = ["slip__event"]
    search_fields = ["name", "slip__label"]


@admin.register(Call)
class CallAdmin(ReadOnlyAdmin[Call]):
    event_path = "table__stage__event"
    table_path = "table"
    list_display = ["table", "table__stage__event", "called_by", "called_at", "answered_at"]
    list_select_related = ["table__stage__event"]
    search_fields = ["called_by"]

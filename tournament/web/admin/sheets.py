"""Everything on the sheets, old sheets and old versions included."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from scoring.models import HAND_MODELS, Deal, Draw, HandVersion, MoveLog, Recording, Sheet
from tournament.models import Seat, Substitution
from tournament.standings.explanations import explain_draw, explain_result
from tournament.web.admin.read_only import ReadOnlyAdmin

OnSheet = TypeVar("OnSheet", bound=HandVersion | Draw | Recording | Deal | MoveLog)


def _place(sheet: Sheet) -> str:
    """A sheet knows nothing of events, but its seats do, also after a reseating."""
    table = sheet.seats.all()[0].table
    name = f"{table.stage.event.slug} {table.name}"
    return name if table.sheet_id == sheet.pk else _("%(table)s (old sheet)") % {"table": name}


@admin.register(Seat)
class SeatAdmin(ReadOnlyAdmin[Seat]):
    event_path = "table__stage__event"
    table_path = "table"
    list_display = ["player", "team", "table__stage__event", "table", "number", "sheet"]
    list_select_related = ["player", "team", "table__stage__event", "sheet"]
    search_fields = ["player__name", "team__name"]


@admin.register(Substitution)
class SubstitutionAdmin(ReadOnlyAdmin[Substitution]):
    event_path = "player__event"
    table_path = "seat__table"
    list_display = ["player", "team", "player__event", "seat__table", "from_hand", "withdrawn_at"]
    list_select_related = ["player__event", "team", "seat__table__stage"]
    search_fields = ["player__name"]
    readonly_fields = ["entered_at", "withdrawn_at"]


@admin.register(Sheet)
class SheetAdmin(ReadOnlyAdmin[Sheet]):
    event_path = "seats__table__stage__event"
    table_path = "seats__table"
    list_display = ["__str__", "place", "opened_at", "closed_early"]
    search_fields = ["seats__player__name", "closed_early"]
    readonly_fields = ["id", "place", "opened_at"]
    ordering = ["-opened_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sheet]:
        return super().get_queryset(request).prefetch_related("seats__table__stage__event")

    @admin.display(description=_("table"))
    def place(self, sheet: Sheet) -> str:
        return _place(sheet)


class VersionAdmin(ReadOnlyAdmin[OnSheet]):
    event_path = "sheet__seats__table__stage__event"
    table_path = "sheet__seats__table"
    search_fields = [
        "sheet__seats__player__name",
        "entered_by",
        "reason",
    ]
    readonly_fields = ["place", "entered_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OnSheet]:
        return super().get_queryset(request).prefetch_related("sheet__seats__table__stage__event")

    @admin.display(description=_("table"))
    def place(self, row: OnSheet) -> str:
        return _place(row.sheet)


@admin.register(*HAND_MODELS.values())
class HandAdmin(VersionAdmin[HandVersion]):
    list_display = ["__str__", "place", "outcome", "reason", "entered_by", "entered_at"]
    list_filter = ["void"]

    @admin.display(description=_("result"))
    def outcome(self, hand: HandVersion) -> str:
        return str(_("void")) if hand.void else explain_result(hand.result)


@admin.register(Draw)
class DrawAdmin(VersionAdmin[Draw]):
    list_display = ["__str__", "place", "drawn", "reason", "entered_by", "entered_at"]

    @admin.display(description=_("cards"))
    def drawn(self, draw: Draw) -> str:
        return explain_draw(draw.cards)


@admin.register(Recording)
class RecordingAdmin(VersionAdmin[Recording]):
    list_display = ["__str__", "place", "upholds", "reason", "entered_by", "entered_at"]


@admin.register(Deal)
class DealAdmin(VersionAdmin[Deal]):
    list_display = ["__str__", "place", "reason", "entered_by", "entered_at"]


@admin.register(MoveLog)
class MoveLogAdmin(VersionAdmin[MoveLog]):
    list_display = ["__str__", "place", "entered_by"]
    search_fields = ["sheet__seats__player__name", "entered_by"]
    readonly_fields = ["place"]

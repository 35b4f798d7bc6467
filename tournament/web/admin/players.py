"""What players have entered and queried."""

from django.contrib import admin

from tournament.models import HandQuery, PlayerEntry
from tournament.web.admin.read_only import ReadOnlyAdmin


@admin.register(PlayerEntry)
class PlayerEntryAdmin(ReadOnlyAdmin[PlayerEntry]):
    event_path = "player__event"
    table_path = "sheet__seats__table"
    list_display = ["player", "sheet", "number", "version", "confirmed_at"]
    search_fields = ["player__name"]


@admin.register(HandQuery)
class HandQueryAdmin(ReadOnlyAdmin[HandQuery]):
    event_path = "player__event"
    table_path = "table"
    list_display = ["table", "number", "player", "words", "answer", "closed_at"]
    list_select_related = ["table__stage", "player"]
    search_fields = ["player__name", "words", "answer"]

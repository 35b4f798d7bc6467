"""What players have sent: their sign-ups, hands and queries."""

from django.contrib import admin

from tournament.models import HandQuery, PlayerEntry, SignUp
from tournament.web.admin.read_only import ReadOnlyAdmin


@admin.register(SignUp)
class SignUpAdmin(ReadOnlyAdmin[SignUp]):
    list_display = ["sent_at", "name", "tag", "team", "state", "player"]
    list_select_related = ["team", "player"]
    search_fields = ["name", "tag", "player__name"]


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

"""Play on phones. No page here shows a card that has not been played."""

from django.contrib import admin

from scoring.models import PhoneDeal, PhoneMove
from tournament.models import LiveTable
from tournament.web.admin.read_only import ReadOnlyAdmin


@admin.register(LiveTable)
class LiveTableAdmin(ReadOnlyAdmin[LiveTable]):
    event_path = "table__stage__event"
    table_path = "table"
    list_display = ["table", "step", "deadline", "paused_at", "computer_plays"]
    list_select_related = ["table__stage"]
    search_fields = ["table__stage__event__name"]


@admin.register(PhoneDeal)
class PhoneDealAdmin(ReadOnlyAdmin[PhoneDeal]):
    event_path = "deal__sheet__seats__table__stage__event"
    table_path = "deal__sheet__seats__table"
    list_display = ["deal", "leader"]
    search_fields = ["deal__sheet__seats__player__name"]


@admin.register(PhoneMove)
class PhoneMoveAdmin(ReadOnlyAdmin[PhoneMove]):
    event_path = "phone_deal__deal__sheet__seats__table__stage__event"
    table_path = "phone_deal__deal__sheet__seats__table"
    list_display = ["__str__", "phone_deal", "seat", "cards", "seconds", "made_at"]
    list_select_related = ["phone_deal__deal"]
    search_fields = ["phone_deal__deal__sheet__seats__player__name"]

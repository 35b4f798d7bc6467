"""The accounts of an event's referees and dealers, whose usernames are often their names."""

from collections.abc import Iterator

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User

from tournament.changes.erasing.rows import Edit, Row, Rows, Select, ids_of
from tournament.models import Action, AuditEntry, Event, Official, Role


def without_usernames(rows: Rows, select: Select, *, stem: str) -> Iterator[Edit]:
    """Rename each account that has served this event alone, to `stem` and its id."""
    for user in _serving_only(rows, select):
        old, new = user["username"], f"{stem}{user['id']}"
        yield Edit(
            User, user["id"], {"username": new, "first_name": "", "last_name": "", "email": ""}
        )
        for attempt in select(AccessAttempt, "username", {old, f"{old} (known browser)"}):
            yield Edit(AccessAttempt, attempt["id"], None)
        for entry in select(LogEntry, "object_repr", {old}):
            yield Edit(LogEntry, entry["id"], {"object_repr": new})


def _serving_only(rows: Rows, select: Select) -> list[Row]:
    """Those since dismissed too. An organiser's account, or a superuser's, outlives an event."""
    [event] = rows[Event]
    appointed = [
        entry["details"]
        for entry in rows[AuditEntry]
        if entry["action"] == Action.OFFICIAL_APPOINTED
    ]
    names = {each["user"] for each in appointed if each["role"] != Role.ORGANISER}
    ids = ids_of(select(User, "username", names)) | {each["user_id"] for each in rows[Official]}
    needed = {
        office["user_id"]
        for office in select(Official, "user_id", ids)
        if office["event_id"] != event["id"] or office["role"] == Role.ORGANISER
    }
    return [user for user in select(User, "id", ids - needed) if not user["is_superuser"]]

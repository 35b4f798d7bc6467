"""What every form says of itself: an id of its own, and the event and revision that drew it.

A page of an earlier version, or an outside program, may send none of them.
"""

from uuid import UUID

from django.http import HttpRequest

FORM_ID = "form_id"
DRAWN_FOR = "drawn_for"
DRAWN_FROM = "drawn_from"
DRAWN_WITH = "drawn_with"
# The ids under which the browser sent the same typing before it went Back: see `sent_before.js`.
SENT_BEFORE = "sent_before"
# Made afresh by each page.
ALL = ("csrfmiddlewaretoken", FORM_ID, DRAWN_FOR, DRAWN_FROM, SENT_BEFORE)


def form_id(request: HttpRequest) -> UUID | None:
    return _as_id(request.POST.get(FORM_ID, ""))


def earlier_form_ids(request: HttpRequest) -> list[UUID]:
    return list(filter(None, map(_as_id, request.POST.getlist(SENT_BEFORE))))


def _as_id(sent: str) -> UUID | None:
    try:
        return UUID(sent)
    except ValueError:
        return None


def is_for_another(request: HttpRequest, event_id: int) -> bool:
    """A deleted event's address can be used again. Its id cannot."""
    return request.POST.get(DRAWN_FOR, "") not in ("", str(event_id))


def drawn_from(request: HttpRequest) -> int | None:
    try:
        return int(request.POST.get(DRAWN_FROM, ""))
    except ValueError:
        return None


def typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The rest of what was posted, for a page that asks a question and then posts it again."""
    sent = request.POST.lists()
    return [(name, value) for name, values in sent if name not in ALL for value in values]

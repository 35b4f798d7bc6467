"""What every form says of itself: an id of its own, and the revision that it was drawn from.

A page of an earlier version, or an outside program, may send neither.
"""

from uuid import UUID

from django.http import HttpRequest

FORM_ID = "form_id"
DRAWN_FROM = "drawn_from"
DRAWN_WITH = "drawn_with"
# Made afresh by each page.
ALL = ("csrfmiddlewaretoken", FORM_ID, DRAWN_FROM)


def form_id(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.POST.get(FORM_ID, ""))
    except ValueError:
        return None


def drawn_from(request: HttpRequest) -> int | None:
    try:
        return int(request.POST.get(DRAWN_FROM, ""))
    except ValueError:
        return None

"""Watching a table that plays on phones."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournament.web.hall.shared import shared_page
from tournament.web.pages.card_table import card_table_context
from tournament.web.pages.lookups import table_in_format, visible_event


@require_safe
def watch(request: HttpRequest, slug: str, table: str) -> HttpResponse:
    """An empty table. The API, which it asks for the play, decides who may see that."""
    event = visible_event(slug, request)
    shown = table_in_format(event, table)
    context = card_table_context(shown) | {
        "is_anonymous": event.public,
        "is_held_back": event.final_held_back and shown.stage.is_final,
    }
    return shared_page(request, event, "watch", lambda _view: context, which=shown.name)

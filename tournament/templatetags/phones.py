"""Lets a page ask whether a table is playing on phones."""

from django import template

from tournament.models import Event
from tournament.standings.on_phones import tables_on_phones
from tournament.standings.values import TableStanding

register = template.Library()


@register.filter
def is_on_phones(table: TableStanding, event: Event) -> bool:
    return not table.complete and table.name in tables_on_phones(event)

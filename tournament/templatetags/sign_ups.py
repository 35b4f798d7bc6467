from django import template

from tournament.models import Event
from tournament.standings.sign_ups import pending_in

register = template.Library()


@register.simple_tag
def entries_waiting(event: Event) -> int:
    return pending_in(event).count()

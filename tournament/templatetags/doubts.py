"""Lets any organiser's page say what is unconfirmed or queried."""

from django import template

from tournament.standings.briefly import show_briefly
from tournament.standings.doubts import find_doubts

register = template.Library()
register.simple_tag(find_doubts)
register.filter(show_briefly)

"""Lets a page ask whether to offer practice."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def practice_is_on() -> bool:
    return bool(settings.PRACTICE_TABLES)

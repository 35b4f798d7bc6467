from functools import cache

from django import template
from django.templatetags.static import static

from tournament.config.fingerprint import PREFIX

register = template.Library()


@register.simple_tag
@cache
def asset(name: str) -> str:
    return static(f"{PREFIX}/{name}")

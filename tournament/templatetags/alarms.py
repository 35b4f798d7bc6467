from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tournament.jobs.alarms import storage_alarms

register = template.Library()


@register.simple_tag
def storage_notices() -> SafeString:
    return format_html_join("", '<p class="notice bad">{}</p>', zip(storage_alarms()))

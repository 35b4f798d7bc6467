import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournament.standings.explanations import shown_reason
from tournament.web.pages.staff import StaffRequest

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: template.Context, route: str, label: str) -> SafeString:
    """A link to one of the event's pages, marked if it is the one that is open."""
    staff = context["staff"]
    url = staff.url(route)
    current = "page" if url == staff.request.path else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', url, current, label)


register.filter(StaffRequest.table_url)
register.filter(StaffRequest.pad_url)
register.filter(shown_reason)


@register.filter
def qr_code(address: str) -> SafeString:
    code = segno.make(address, error="m", micro=False)
    return SafeString(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title=address))

"""Built into every template, by `TEMPLATES` in the settings."""

from uuid import uuid4

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tournament.pages.tokens import DRAWN_FROM, FORM_ID

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> SafeString:
    """Goes in every form that posts, in place of `csrf_token`."""
    tokens: dict[str, object] = {FORM_ID: uuid4()}
    if visit := context.get("visit"):
        tokens[DRAWN_FROM] = visit.event.revision
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', tokens.items())
    return format_html("{}{}", CsrfTokenNode().render(context), inputs)

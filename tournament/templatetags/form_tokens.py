"""Built into every template, by `TEMPLATES` in the settings."""

from uuid import uuid4

from django import template
from django.forms import BaseForm
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tournament.templatetags.assets import asset
from tournament.web.pages.stale_forms import drawn_with
from tournament.web.pages.tokens import DRAWN_FOR, DRAWN_FROM, DRAWN_WITH, FORM_ID

register = template.Library()

_HIDDEN = '<input type="hidden" name="{}" value="{}">'


@register.simple_tag(takes_context=True)
@register.simple_tag(takes_context=True, name="csrf_token")
def form_tokens(context: template.Context) -> SafeString:
    """Goes in every form that posts. It replaces `csrf_token`, to reach the admin's forms too."""
    tokens: dict[str, object] = {FORM_ID: uuid4()}
    if staff := context.get("staff"):
        tokens[DRAWN_FOR] = staff.event.pk
        tokens[DRAWN_FROM] = staff.event.revision
    elif DRAWN_FROM in context:
        tokens[DRAWN_FROM] = context[DRAWN_FROM]
    inputs = format_html_join("", _HIDDEN, tokens.items())
    # A module runs once, however many forms name it.
    script = format_html('<script type="module" src="{}"></script>', asset("sent_before.js"))
    return format_html("{}{}{}", CsrfTokenNode().render(context), inputs, script)


@register.simple_tag
def initial_values(form: BaseForm) -> str:
    """What the form held before anything was typed, in case it has to be sent back."""
    return format_html(_HIDDEN, DRAWN_WITH, drawn_with(form))

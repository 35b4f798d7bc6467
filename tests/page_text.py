"""Reads a page of the test client as a person would, and sends its forms as a browser would."""

import html
from html.parser import HTMLParser

from django.utils.html import strip_tags


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("<", " <"))).split())


class _Form(HTMLParser):
    """The values in the first form of `<main>` that posts."""

    def __init__(self, page):
        super().__init__()
        self.values, self.action, self._open, self._done = {}, None, False, False
        self._select = self._textarea = None
        self.feed(page.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form" and has.get("method") == "post" and not self._done:
            self._open, self.action = True, has.get("action")
        if not self._open:
            return
        if tag == "input" and (has.get("type") not in ("checkbox", "radio") or "checked" in has):
            value = has.get("value", "on" if "checked" in has else "")
            if has["name"] in self.values:
                earlier = self.values[has["name"]]
                value = [*earlier, value] if isinstance(earlier, list) else [earlier, value]
            self.values[has["name"]] = value
        elif tag == "select":
            self._select = has["name"]
        elif (
            tag == "option"
            and self._select
            and ("selected" in has or self._select not in self.values)
        ):
            self.values[self._select] = has["value"]
        elif tag == "textarea":
            self._textarea = has["name"]

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea] = data.strip()

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._select = self._textarea = None
        if tag == "form" and self._open:
            self._open, self._done = False, True


def form_values(response):
    return _Form(response.text).values


def submit(response, **typed):
    """Send the page's form with these values typed in, and follow where it leads."""
    form = _Form(response.text)
    here = response.wsgi_request.get_full_path()
    return response.client.post(form.action or here, form.values | typed, follow=True)

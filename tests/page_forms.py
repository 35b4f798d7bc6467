"""Finds every link and every form of a page, with what a browser would send for each button."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin

UNTYPED = {"hidden", "checkbox", "radio", "file", "select", "textarea"}


@dataclass
class Form:
    action: str
    values: dict[str, list[str]] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    """Each field's type, whether or not it has a value."""
    buttons: list[dict[str, str]] = field(default_factory=list)

    @property
    def is_sent_by_enter(self):
        return bool(set(self.kinds.values()) - UNTYPED)


class Page(HTMLParser):
    """`forms` are those that post."""

    def __init__(self, response):
        super().__init__()
        self.url = response.wsgi_request.get_full_path()
        self.links, self.forms = [], []
        self._by_id, self._form, self._select, self._textarea = {}, None, None, None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        has = {name: value or "" for name, value in attributes}
        if tag == "a" and "href" in has:
            self.links.append(urljoin(self.url, has["href"]))
        if tag == "form" and has.get("method", "").lower() == "post":
            self._form = self._by_id[has.get("id")] = Form(urljoin(self.url, has.get("action")))
            self.forms.append(self._form)
        form = self._by_id.get(has["form"]) if "form" in has else self._form
        if form and "disabled" not in has:
            self._add(form, tag, has)

    def _add(self, form, tag, has):
        kind = has.get("type", {"button": "submit", "input": "text"}.get(tag, tag))
        if kind == "submit":
            form.buttons.append(has)
        elif tag == "option" and self._select:
            chosen = form.values.setdefault(self._select["name"], [])
            if "multiple" in self._select:
                chosen += [has["value"]] * ("selected" in has)
            elif "selected" in has or not chosen:
                chosen[:] = [has["value"]]
        elif tag in ("input", "select", "textarea") and "name" in has:
            form.kinds[has["name"]] = kind
            if tag == "select":
                self._select = has
            elif tag == "textarea":
                self._textarea = form.values[has["name"]] = [""]
            elif "checked" in has or kind not in ("checkbox", "radio"):
                value = has.get("value", "on" if "checked" in has else "")
                form.values.setdefault(has["name"], []).append(value)

    def handle_data(self, data):
        if self._textarea:
            self._textarea[0] = data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._select = self._textarea = None
        if tag == "form":
            self._form = None

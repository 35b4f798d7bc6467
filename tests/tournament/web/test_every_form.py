"""Every form that posts, the admin's too, is sent twice, from an old tab, and without its tokens.

A new page or form fails here until it is reached by a link or has a line in `tests/form_cases.py`.
"""

import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.contrib.messages import INFO, SUCCESS, get_messages
from django.core.cache import caches
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve

from tests import form_cases
from tests.page_forms import Page
from tests.processes import PASSWORD
from tests.routes import routes
from tournament.caching.responses import response_cache
from tournament.web.pages.tokens import DRAWN_FROM, DRAWN_WITH, FORM_ID, SENT_BEFORE

pytestmark = pytest.mark.thorough

TEMPLATES = Path(__file__).parents[3] / "templates"
# A page that shows what a form would do carries one of these, and is sent on.
SECOND_STEPS = {"confirmed", "checked", "post"}
# Files, and what a monitor or a scanner asks for.
NOT_PAGES = {
    "healthz",
    "readyz",
    "accounts:download_backup",
    "accounts:reach",
    "downloads:pack",
    "hall:board_code",
    "hall:calendar",
    "hall:colours",
    "hall:crest",
    "judge:report",
    "series:code",
    # No link leads to these until a hand is played on phones. They have no form.
    "hall:watch",
    "player:card_table",
    "player:replay",
    "practice:replay",
}
# A backup reads through a connection of its own, which this test's transaction would shut out.
NOT_FOLLOWED = ("/api/", "/static/", "/backups/download/")
ALWAYS_CHANGING = {"Session", "Receipt", "AccessAttempt", "last_login"}


def view_of(url):
    return resolve(urlsplit(url).path).view_name


def choice_of(button):
    """Django's own "Save", "Go" and their like choose nothing."""
    name = button.get("name", "")
    if name.startswith("_") or name in ("index", "set-password"):
        return None
    return button["value"] if name == "action" else name or None


def stored():
    """Every row of every table. The ORM would take most of the test's time over this."""
    rows, quote = {}, connection.ops.quote_name
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model.__name__ not in ALWAYS_CHANGING:
                table, fields = model._meta.db_table, model._meta.concrete_fields
                columns = [
                    quote(each.column) for each in fields if each.name not in ALWAYS_CHANGING
                ]
                cursor.execute(f"SELECT {', '.join(columns)} FROM {quote(table)} ORDER BY 1")
                rows[table] = cursor.fetchall()
    return rows


def answer_of(response):
    said = get_messages(response.wsgi_request)
    told = [(each.level, str(each)) for each in said if each.level > INFO]
    return response.status_code, response.get("Location"), told


class Walk:
    def __init__(self, superuser):
        self.superuser = superuser
        self.views, self.templates, self.met, self.sent = set(), set(), {}, set()

    def read(self, response):
        self.views.add(response.resolver_match.view_name)
        self.templates |= {template.name for template in response.templates}
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            return None
        page = Page(response)
        for form in page.forms:
            for button in form.buttons:
                self.met[view_of(form.action), choice_of(button)] = form
        return page

    def follow_links(self, starts):
        client, waiting, opened = Client(), list(starts), set()
        client.force_login(self.superuser)
        while waiting:
            url = waiting.pop()
            if not url.startswith("/") or url.startswith(NOT_FOLLOWED):
                continue
            if url in starts or view_of(url) not in opened:
                opened.add(view_of(url))
                starts = starts - {url}
                page = self.read(client.get(url))
                waiting += page.links if page else []

    @contextmanager
    def browser(self, case):
        """Whatever is done in it is undone afterwards."""
        with transaction.atomic():
            client = Client()
            if case.prepare:
                case.prepare()
            if case.signed_in:
                client.force_login(self.superuser)
            if case.link:
                self.read(client.get(case.link))
            yield client
            transaction.set_rollback(True)
        for cache in (*caches.all(), response_cache):
            cache.clear()

    def open(self, client, case):
        """The form's address, and what its button would send."""
        page = self.read(client.get(case.path))
        assert page, "does not open"
        for form in reversed(page.forms):
            for button in form.buttons:
                if choice_of(button) == case.button:
                    self.sent.add((view_of(form.action), case.button))
                    pressed = {button["name"]: button.get("value", "")} if "name" in button else {}
                    return form.action, form.values | pressed
        raise AssertionError("has no such button")

    def post(self, client, url, values):
        client.cookies.pop("messages", None)
        return client.post(url, {key: v() if callable(v) else v for key, v in values.items()})

    def send(self, client, url, values, without=(), second_button=None):
        """The last reply, and what was sent to get it."""
        values = {name: value for name, value in values.items() if name not in without}
        response = self.post(client, url, values)
        page = self.read(response)
        if page and page.forms and SECOND_STEPS & (page.forms[-1].values.keys() - values.keys()):
            form = page.forms[-1]
            self.sent.add((view_of(form.action), second_button))
            pressed = {second_button: "1"} if second_button else {}
            return self.send(client, form.action, form.values | pressed, without)
        return response, (url, values)


def sent_twice_it_acts_once(walk, case):
    with walk.browser(case) as client:
        url, values = walk.open(client, case)
        before = stored()
        first, sending = walk.send(client, url, values | case.typed, (), case.second_button)
        after = stored()
        assert (after != before) == case.stores, f"is not accepted: {errors_in(first)}"
        assert answer_of(walk.post(client, *sending)) == answer_of(first), "is answered otherwise"
        assert stored() == after, "acts again"
        if "Location" in first:
            assert walk.read(client.get(first["Location"], follow=True)), "leads nowhere"
            url, values = sending
            gone_back = values | {FORM_ID: str(uuid4()), SENT_BEFORE: values[FORM_ID]}
            walk.templates |= {each.name for each in walk.post(client, url, gone_back).templates}
            assert stored() == after, "acts again after Back"


def from_an_old_tab_it_overwrites_nothing(walk, case):
    if not case.stores:
        return
    assert case.rival is not None or not case.typed, "needs a rival"
    with walk.browser(case) as client:
        (url, values), (_url, old) = walk.open(client, case), walk.open(client, case)
        walk.send(client, url, values | case.typed)
        after = stored()
        response, _sending = walk.send(client, url, old | case.typed | (case.rival or {}))
        assert (stored() != after) == case.adds, "is refused" if case.adds else "is stored"
        if case.rival and not case.adds:
            _status, _location, told = answer_of(response)
            assert SUCCESS not in dict(told), "is said to be saved"
            assert told or errors_in(response) or response.status_code == 404, "is told nothing"


def without_tokens_it_works_as_in_the_first_release(walk, case):
    """This sends the rival, and so shows that only being late kept that out."""
    with walk.browser(case) as client:
        url, values = walk.open(client, case)
        before = stored()
        values |= case.typed | (case.rival or {})
        tokens = (FORM_ID, DRAWN_FROM, DRAWN_WITH)
        response, _sending = walk.send(client, url, values, tokens, case.second_button)
        assert response.status_code < 400
        assert (stored() != before) == case.stores, f"is not accepted: {errors_in(response)}"


def errors_in(response):
    return re.findall(r'(?:role="alert"|class="errorlist)[^>]*>(.*)', response.text)


def test_every_form_may_be_stale_or_sent_twice_or_sent_by_enter(db):
    walk = Walk(User.objects.create_superuser("root", password=PASSWORD))
    cases = [
        *form_cases.before_the_day(),
        *form_cases.during_the_heats(),
        *form_cases.later_on(),
        *form_cases.outside_events(walk.superuser),
    ]
    walk.follow_links({case.path for case in cases} | form_cases.FULLER_PAGES)
    faults = []
    for case in cases:
        for check in (
            sent_twice_it_acts_once,
            from_an_old_tab_it_overwrites_nothing,
            without_tokens_it_works_as_in_the_first_release,
        ):
            try:
                check(walk, case)
            except AssertionError as fault:
                said = str(fault).splitlines()[0]
                faults.append(f"{case.path} {case.button or ''}: {check.__name__}: {said}")

    for (view, choice), form in walk.met.items():
        if (view, choice) not in walk.sent:
            faults.append(f"{view} {choice or ''}: has no case")
        if FORM_ID not in form.values:
            faults.append(f"{view}: lacks form_tokens")
        if form.is_sent_by_enter and len(form.buttons) > 1 and choice_of(form.buttons[0]):
            faults.append(f"{view}: Enter would choose {choice_of(form.buttons[0])}")
    pages = {name for name, _arguments, _view in routes() if not name.startswith("api:")}
    unopened = pages - walk.views - NOT_PAGES
    faults += [f"{view}: was never opened" for view in sorted(unopened)]
    for path in TEMPLATES.rglob("*.html"):
        name = path.relative_to(TEMPLATES).as_posix()
        if 'method="post"' in path.read_text("utf-8") and name not in walk.templates:
            faults.append(f"{name}: was never drawn")
    assert not faults, "\n".join(faults)

"""Chromium against the real server. Set DAIDEE_SCREENSHOTS to a folder to keep pictures."""

from uuid import uuid4

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.hall import Hall
from tests.browser.people import CHROMIUM_FLAGS, LAPTOP, PHONE, Person, chromium_path
from tests.processes import Daidee


@pytest.fixture(scope="module")
def chromium():
    # Not for the whole run: while Playwright's event loop is up, Django refuses to use the ORM.
    path = chromium_path()
    if not path:
        pytest.skip("needs Chromium, on the PATH or named by DAIDEE_CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def person(chromium):
    """`person(server)` is somebody with a browser of their own."""
    people = []

    def arrive(server, screen=LAPTOP, locale="en", **options):
        context = chromium.new_context(base_url=server.url, locale=locale, **screen, **options)
        people.append(Person(context, server.url, locale))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert not [problem for each in people for problem in each.problems]


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Daidee(tmp_path_factory.mktemp("hall") / "data") as daidee:
        token = daidee.superuser_token()
        yield daidee.serve(), token


@pytest.fixture
def hall(shared_server):
    """A private event of its own, with two heats seated, on a server that its module shares."""
    return Hall(*shared_server, slug=f"cup-{uuid4().hex[:8]}")


@pytest.fixture
def referee(hall, person):
    """A phone at the pad of the hall's first table."""
    referee = hall.join(person(hall.server, PHONE))
    referee.sees("Hand 1 of 7")
    return referee

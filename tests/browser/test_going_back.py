"""Back fetches a new form, and the browser puts the old typing into it."""

import pytest

from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough

QUESTION = "You have sent this already"


@pytest.mark.parametrize("locale", ["en", "zh-HK"])
def test_a_penalty_is_given_again_only_after_a_question(hall, person, locale):
    head = person(hall.server, PHONE, locale)
    head.sign_in("head")
    head.go(f"/e/{hall.slug}/control/")
    head.click("Penalties")
    head.tick("Y09")
    head.fill("What happened?", "A hint")

    def press():
        with head.page.expect_navigation():
            head.page.locator("main form button").click()

    def given():
        return sum("a penalty" in sentence for sentence in hall.history())

    press()
    for _twice in range(2):
        head.page.go_back()
        press()
        head.sees(QUESTION)
    head.look("sent-already")
    assert given() == 1
    head.click("Send it again")
    head.sees("%(team)s loses 1 point.", team="Y09")
    assert given() == 2

    head.tick("Y09")
    head.fill("What happened?", "A hint")
    press()
    head.page.go_back()
    head.tick("Y10")
    press()
    assert given() == 4


def test_so_is_an_event_created(hall, person):
    head = person(hall.server)
    head.sign_in("head")
    head.click("New event")
    head.fill("Name of the event", "Twice")
    head.tick("Play seven, and count all seven")
    head.click("Create the event")
    head.sees("Next step")
    head.page.go_back()
    head.click("Create the event")
    head.sees(QUESTION)
    head.click("See what it did")
    assert head.page.url.endswith("/e/twice/control/")

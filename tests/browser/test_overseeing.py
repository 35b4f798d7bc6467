"""A referee whose table plays a hand on phones, and then goes back to real cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import PLAY, issue_link
from tests.browser.hall import Hall
from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough


def test_a_referee_deals_pauses_voids_and_rules_on_the_phones(shared_server, person):
    hall = Hall(*shared_server, slug="phones", seconds_per_move=1)
    referee = hall.join(person(hall.server, PHONE))
    page = referee.page
    page.on("dialog", lambda question: question.accept())

    def tap(name):
        # Within half a second of the last, it would be taken for half of a double tap.
        page.wait_for_timeout(550)
        referee.click(name)

    for seat in (1, 3, 4):
        issue_link(hall, seat)
    referee.click("Deal to the phones")
    expect(page.locator("#unlinked li")).to_have_text(["Seat 2: Bea"])
    referee.look("overseeing-before-the-deal")
    page.locator("#deal").dblclick()
    referee.sees("Void the deal")
    assert not hall.call("GET", PLAY)["clock"]["is_paused"]
    tap("Pause")
    referee.sees("Resume")

    referee.click("The pad")
    referee.sees("Hand 1 is being played on the phones.", "Paused")
    expect(page.locator("#keys")).to_be_hidden()
    referee.look("pad-on-phones")
    referee.click("Open the card table")
    referee.click("Void the deal")
    referee.fill("Reason", "Bea has no phone")
    page.keyboard.press("Enter")
    referee.sees("Deal hand 1 to the phones")

    tap("Deal hand 1 to the phones")
    referee.sees("Void the deal")
    tap("Void the deal")
    hall.call("POST", f"{PLAY}1/void/", {"reason": "By the organiser"})
    expect(page.locator("#voiding")).to_be_hidden()
    tap("Deal hand 1 to the phones")
    referee.sees("Rule a time-out", "Time is up.")
    late = hall.call("GET", PLAY)["turn"]
    tap("Rule a time-out")
    referee.sees("Deal hand 2 to the phones")
    assert hall.call("GET", "tables/H1/hands/1/")["timed_out"] == late
    expect(page.locator("#deal")).to_be_in_viewport(ratio=1)

    referee.click("The pad")
    referee.sees("Hand 2 of 7")
    referee.enter_hand(0, 1, 2, 3)
    referee.sees("Hand 2 is saved.")

    hall.call("POST", PLAY, {})
    referee.click("Open the card table")
    referee.sees("Void the deal")
    hall.call("POST", "tables/H1/hands/2/void/", {"reason": "Misdeal", "replaces": 1})
    referee.sees("Those cards were thrown in.")

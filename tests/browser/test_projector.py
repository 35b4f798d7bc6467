"""The projector as it runs: its turning, its QR code and its screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PROJECTOR, SMALL_PROJECTOR
from tests.processes import http

pytestmark = pytest.mark.thorough

COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
WakeLock.prototype.request = async () => { wakeLocks++; throw new Error("Battery is low"); };"""


@pytest.mark.parametrize("screen", [PROJECTOR, SMALL_PROJECTOR], ids=["1920", "1024"])
def test_the_projector_pages_through_everything_and_ends_on_the_podium(daidee, person, screen):
    daidee.run("demo")
    token = daidee.superuser_token()
    server = daidee.serve()
    privacy = f"{server.url}/api/v1/events/demo/privacy/"
    http(privacy, {"final_held_back": True}, token=token, method="PATCH")
    hall, width = person(server, screen), screen["viewport"]["width"]
    hall.go("/e/demo/projector/?seconds=1")
    slides = ["slide-F1", "slide-S1", "slide-H1", "slide-bracket"]
    for slide in slides:
        expect(hall.page.locator(".shown")).to_have_id(slide)
    hall.click("Pause")

    http(privacy, {"final_held_back": False}, token=token, method="PATCH")
    for slide in ["slide-podium", *slides]:
        expect(hall.page.locator(".shown")).to_have_id(slide)
        assert hall.cannot_read(smallest=13) == []
        hall.look(f"projector-{width}-{slide}")
        hall.page.keyboard.press("ArrowRight")
    hall.sees("Champion", within=".shown")
    top = hall.page.locator(".place-1 .team").first.bounding_box()["y"]
    assert top < screen["viewport"]["height"] / 3


def test_the_hall_is_asked_to_scan_only_an_address_that_a_phone_could_open(daidee, person):
    daidee.environment["DAIDEE_HOSTS"] = "hall.example,127.0.0.1"
    daidee.run("demo")
    hall = person(daidee.serve(), SMALL_PROJECTOR)
    hall.go("/e/demo-live/projector/?seconds=600")
    hall.sees("No QR code: only this computer can open Daidee.")
    expect(hall.page.get_by_text("Scan for the scores")).to_be_hidden()

    by_name = {"Host": "hall.example"}
    hall.page.route("**/code.svg", lambda ask: ask.fulfill(response=ask.fetch(headers=by_name)))
    for key in ("ArrowRight", "ArrowLeft"):
        hall.page.keyboard.press(key)
    hall.sees("Scan for the scores")
    expect(hall.page.locator("#board-code")).to_have_js_property("complete", True)
    assert hall.page.locator("#board-code").evaluate("code => code.naturalWidth")
    assert hall.cannot_read(smallest=13) == []
    hall.look("projector-live")


@pytest.mark.parametrize(
    ("browser", "asked"),
    [(COUNT_WAKE_LOCKS, 2), ("window.wakeLocks = 0; delete Navigator.prototype.wakeLock", 0)],
    ids=["refused", "plain-http"],
)
def test_the_projector_asks_to_stay_awake_and_turns_if_it_may_not(hall, person, browser, asked):
    hall.call("PATCH", "", {"public": True})
    screen = person(hall.server, PROJECTOR)
    screen.page.add_init_script(browser)
    screen.go(f"/e/{hall.slug}/projector/?seconds=600")
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.page.keyboard.press("ArrowRight")
    expect(screen.page.locator(".shown")).to_have_id("slide-bracket")
    assert screen.page.evaluate("wakeLocks") == asked

"""Whatever the pad has to say, it neither hides the hand nor leads to a page that misleads."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import TEAMS

pytestmark = pytest.mark.thorough

LONG_NAMES = ["Ada Charlotte Cholmondeley-Wong", "Venkatanarasimharajuvaripeta 歐陽司徒嘉欣"]
UNCOVERED = """(parts) => parts.map((part) => {
  const { x, width, top, bottom } = part.getBoundingClientRect();
  const isOnTop = (y) => part.contains(document.elementFromPoint(x + width / 2, y));
  return isOnTop(top + 3) && isOnTop(bottom - 3);
})"""
WARNING = "H1 has hands that are not sent yet"


def in_sight(referee, selector):
    expect(referee.page.locator("body")).to_have_css("pointer-events", "auto")
    return referee.page.locator(selector).evaluate_all(UNCOVERED)


@pytest.mark.parametrize(("height", "counts"), [(560, (5, 3, 3, 5)), (740, (0, 3, 3, 5))])
def test_notices_leave_the_counts_in_sight_and_are_one_tap_away(hall, referee, height, counts):
    page = referee.page
    page.set_viewport_size({"width": 360, "height": height})
    for seat, name in enumerate(LONG_NAMES, 1):
        substitute = {"seat": seat, "player": name, "team": TEAMS[seat - 1], "from_hand": 1}
        hall.call("POST", "tables/H1/substitutions/", substitute)
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    referee.sees("Hand 2 of 7")
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 9)
    referee.tap_counts(2)
    for number in (2, 3):
        hall.call("PUT", f"tables/H1/hands/{number}/", {"cards_left": [0, 9, 9, 9]})
    page.evaluate("scrollTo(0, 0)")
    keys = page.locator("#keys").bounding_box()
    referee.context.set_offline(False)
    referee.sees("Two results", "These counts for hand 3 were not saved.")
    assert page.locator("#keys").bounding_box() == keys

    referee.tap_counts(*counts)
    referee.look(f"pad-crowded-{height}")
    assert in_sight(referee, "#hand-facts, .cards-left, #save") == [True] * 6
    assert in_sight(referee, "#to-notices") == [True]
    page.locator("#to-notices").tap()
    assert in_sight(referee, "#conflicts :is(b, button)") == [True] * 10
    referee.click("Keep the stored one")
    assert in_sight(referee, ".cards-left, #to-notices") == [True] * 5
    referee.click("OK")
    expect(page.locator("#to-notices")).to_be_hidden()


def test_the_other_language_is_not_an_error_page_offline(referee):
    referee.context.set_offline(True)
    referee.click("繁體")
    referee.sees("That needs the network.", "Hand 1 of 7")
    expect(referee.page.locator("#my-tables")).to_be_in_viewport()
    referee.context.set_offline(False)
    referee.has_sent_all()
    referee.click("繁體")
    expect(referee.page.locator("html")).to_have_attribute("lang", "zh-hant")


def test_rulings_wait_for_unsent_hands_or_warn_of_them(hall, referee, person):
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    referee.sees("Void hand 1")
    referee.context.route("**/hands/*/", lambda route: route.abort())
    with referee.page.expect_response("**/?unsent=1*"):
        referee.enter_hand(4, 0, 5, 6)
    links = referee.page.locator("#more a:visible")
    expect(links).to_have_text(["Correct hand 1", "Give a penalty", "Score sheet"])

    organiser = person(hall.server)
    organiser.sign_in("head")
    for path in ("", "substitute/", "close/", "draw/", "hands/1/void/", "hands/2/"):
        organiser.go(f"/e/{hall.slug}/referee/H1/{path}")
        organiser.sees(WARNING)
    organiser.go(f"/e/{hall.slug}/referee/H2/close/")
    expect(organiser.page.locator("#outbox-notice")).to_be_hidden()

    referee.context.unroute("**/hands/*/")
    referee.sees("Seat a substitute", "Void hand 2")
    organiser.go(f"/e/{hall.slug}/referee/H1/close/")
    expect(organiser.page.locator("#outbox-notice")).to_be_hidden()


def test_a_phone_warns_of_its_own_unsent_hands_though_the_server_has_not_heard(hall, referee):
    referee.context.route("**/api/**", lambda route: route.abort())
    referee.enter_hand(0, 1, 2, 3)
    referee.go(f"/e/{hall.slug}/referee/H1/substitute/")
    referee.sees(WARNING)
    referee.look("substitute-unsent")
    referee.click("Open the pad")
    referee.sees("1 not sent")

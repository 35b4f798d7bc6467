"""The board, live."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_a_new_hand_arrives_with_no_reload_and_no_jump(hall, person):
    hall.call("PATCH", "", {"public": True})
    reader = person(hall.server, PHONE)
    reader.go(f"/e/{hall.slug}/")
    h2 = reader.page.locator("#H2").element_handle()
    h2.evaluate("table => table.scrollIntoView()")
    before = h2.bounding_box()["y"]
    # The note about the time-out makes the table above taller.
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [1, 2, 11, 4], "timed_out": 2})
    reader.sees("Bea timed out", "Would go through", within="#H1")
    assert h2.bounding_box()["y"] == pytest.approx(before, abs=1)
    reader.look("board-live-phone")


def test_an_open_board_hides_names_and_then_closes_when_the_organiser_says(hall, person):
    hall.call("PATCH", "", {"public": True})
    reader, organiser = person(hall.server, PHONE), person(hall.server)
    reader.go(f"/e/{hall.slug}/")
    reader.sees("Christopher Lau")
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/settings/")
    organiser.click("Hide names or the final")
    organiser.tick("Hidden, such as Player 7")
    organiser.look("privacy")
    organiser.click("Save")
    reader.sees("Player 3")
    assert "Christopher" not in reader.page.content()
    hall.call("PATCH", "", {"public": False})
    reader.sees("Nothing is here")
    assert "Player 3" not in reader.page.content()


@pytest.mark.parametrize("page", ["", "projector/"])
def test_a_live_page_comes_back_by_itself_after_a_404(hall, person, page):
    hall.call("PATCH", "", {"public": True})
    reader = person(hall.server)
    reader.go(f"/e/{hall.slug}/{page}")
    hall.call("PATCH", "", {"public": False})
    reader.sees("Nothing is here")
    reader.page.keyboard.press("ArrowRight")
    reader.look(f"refused-{page[:-1]}")
    hall.call("PATCH", "", {"public": True})
    reader.sees("Christopher Lau")


def test_the_browser_chooses_the_language_and_the_switch_overrides_it(hall, person):
    hall.call("PATCH", "", {"public": True})
    reader = person(hall.server, PHONE, locale="zh-HK")
    reader.go(f"/e/{hall.slug}/tables/H1/")
    reader.sees("初賽")
    reader.click("English")
    reader.sees("Heats · H1")
    reader.page.get_by_role("link", name="Rules").click()
    expect(reader.page.locator("h1")).to_have_text("The rules of this event")
    reader.click("繁體")
    reader.sees("頂大", "殿軍")


def test_a_correction_shows_who_would_qualify_instead(hall, person):
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 2, 3, 4]})
    hall.call("POST", "tables/H1/close/", {"reason": "The bell"})
    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/referee/H1/hands/1/")
    organiser.fill("Seat 2: Bea Y09", 9)
    organiser.fill("Reason", "Miscounted")
    organiser.click("Replace the stored hand")
    organiser.sees(
        "going through: 陳一 (Y08+), Christopher Lau (Y10). Before: 陳一 (Y08+), Bea (Y09)."
    )
    assert hall.call("GET", "tables/H1/")["through"] == [1, 2]
    organiser.click("Make this change")
    assert hall.call("GET", "tables/H1/")["through"] == [1, 3]


def test_two_people_take_the_door_together(hall, person):
    doors = [person(hall.server, PHONE), person(hall.server)]
    for door, name in zip(doors, ("Bea", "陳一"), strict=True):
        door.sign_in("head")
        door.go(f"/e/{hall.slug}/control/check-in/")
        door.click(name)
    for door, size in zip(doors, ("phone", "laptop"), strict=True):
        expect(door.page.get_by_role("button", pressed=True)).to_contain_text(["陳一", "Bea"])
        door.look(f"check-in-{size}")

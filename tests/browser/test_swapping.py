import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.builders import document
from tests.processes import http

pytestmark = pytest.mark.thorough


@pytest.fixture
def seating_page(shared_server, person):
    server, token = shared_server

    def open_it(slug, **options):
        roster = [{"player": f"Player {number:02}"} for number in range(25)]
        file = document(format=2, slug=slug, teams=[], roster=roster, rounds={"count": 2})
        assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
        organiser = person(server, PHONE, **options)
        organiser.sign_in("head")
        organiser.go(f"/e/{slug}/control/stages/round-1/")
        return organiser

    return open_it


def name_at(page, table):
    return page.locator(f"#{table} .pick-name").first


def test_a_second_tick_swaps_a_bye_with_a_player_who_was_found_by_name(seating_page):
    organiser = seating_page("ticks")
    page = organiser.page
    bye, seated = name_at(page, "byes").inner_text(), name_at(page, "R1-6").inner_text()
    organiser.look("swapping")

    name_at(page, "byes").tap()
    organiser.fill("Find a player", seated)
    expect(page.locator("#R1-5")).to_be_hidden()
    name_at(page, "R1-6").tap()

    expect(name_at(page, "byes")).to_have_text(seated)
    organiser.click("Confirm the seating")
    organiser.sees("Round 1: seated.")
    organiser.go("/e/ticks/control/stages/round-1/")
    expect(name_at(page, "R1-6")).to_have_text(bye)


def test_without_javascript_a_button_swaps(seating_page):
    organiser = seating_page("plain", java_script_enabled=False)
    page = organiser.page
    first = name_at(page, "R1-1").inner_text()

    name_at(page, "R1-1").tap()
    name_at(page, "R1-2").tap()
    organiser.click("Swap the ticked two")

    expect(name_at(page, "R1-2")).to_have_text(first)

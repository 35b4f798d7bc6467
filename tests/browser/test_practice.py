"""Practice, through the gateway: it is a phone's waiting that has the computer move."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import press
from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough


def test_friends_sit_down_by_a_code_and_play_with_the_computer(shared_server, person):
    server, _token = shared_server
    ada, bo = person(server, PHONE), person(server, PHONE, locale="zh-HK")
    ada.go("/")
    ada.click("Practice")
    ada.look("practice")
    ada.click("Play with friends")
    ada.sees("The computer takes the empty seats.")
    ada.look("practice-invitation")

    bo.go("/practice/")
    bo.click("I have a friend's code")
    bo.fill("The table's code", ada.page.locator("#invitation b").inner_text().lower())
    bo.click("Sit down")
    expect(ada.page.locator("#seat-2")).to_contain_text("Ready")
    press(ada, "ready")
    for each in (ada, bo):
        expect(each.page.locator("#hand [data-card]")).to_have_count(13)

    # Until every seat has moved.
    url, seats = ada.page.locator("#card-table").get_attribute("data-url"), set()
    while not seats >= {1, 2, 3, 4}:
        view = ada.page.request.get(url).json()
        seats = {move["seat"] for move in view["moves"]}
        if mover := {1: ada, 2: bo}.get(view["turn"]):
            expect(mover.page.locator("#hint")).to_have_attribute("aria-disabled", "false")
            press(mover, "hint")
            expect(mover.page.locator("#message")).not_to_be_empty()
            press(
                mover, "play" if mover.page.locator("#hand [aria-pressed=true]").count() else "pass"
            )
            expect(mover.page.locator("#card-table.own-turn")).to_have_count(0)
        else:
            moved = ada.page.locator(f"#seat-{view['turn']}[aria-current=false]")
            expect(moved).to_have_count(1, timeout=20_000)
    bo.look("practice-table")

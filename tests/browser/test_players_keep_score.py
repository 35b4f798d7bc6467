"""A table with no referee, from the players' own phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough


@pytest.fixture
def players(hall, person):
    """The phones of seats 1 and 2 at H1, each on its own page. The second reads Chinese."""
    hall.call("PATCH", "self-service/", {"players_keep_score": True})
    ids = {each["player"]: each["id"] for each in hall.call("GET", "players/")["players"]}
    phones = person(hall.server, PHONE), person(hall.server, PHONE, "zh-HK", color_scheme="dark")
    for phone, name in zip(phones, ("陳一", "Bea"), strict=True):
        phone.go(hall.call("POST", f"players/{ids[name]}/link/")["url"])
    return phones


def test_players_score_offline_mend_confirm_and_query(hall, players, person):
    chan, bea = players
    chan.sees("H1", "Your seat", within="#next")
    chan.look("own-page-before-play")
    chan.click("Keep the score")
    chan.sees("Hand 1 of 7")
    chan.click("Beats?")
    chan.click("Back to %(table)s", table="H1")
    expect(chan.page.locator("#open-crib")).to_be_visible()
    chan.context.set_offline(True)
    chan.enter_hand(0, 3, 11, 5)
    chan.sees("Hand 2 of 7", "1 not sent")
    assert hall.hands() == []
    chan.context.set_offline(False)
    chan.has_sent_all()
    assert hall.hands() == [[0, 3, 11, 5]]

    bea.sees("It is right", within="#heats")
    bea.look("own-page-unconfirmed")
    bea.click("Change")
    bea.look("own-mend")
    bea.page.locator("[name=cards_2]").fill("2")
    bea.page.locator("[name=reason]").fill("I had two")
    bea.click("Replace the stored hand")
    expect(bea.page.get_by_role("button", name=bea.words("It is right"))).to_have_count(0)

    chan.sees("Is hand 1 right? Bea entered it.")
    chan.look("pad-confirming")
    chan.click("It is right")
    expect(bea.page.locator(".to-confirm")).to_have_count(0)
    chan.go(f"/e/{hall.slug}/me/H1/hands/1/")
    chan.page.locator("[name=cards_2]").fill("9")
    chan.page.locator("[name=reason]").fill("Nine after all")
    chan.click("Replace the stored hand")
    chan.sees("Hand 1 is confirmed, so you cannot change it.")
    assert hall.hands() == [[0, 2, 11, 5]]

    bea.click("Query a hand")
    bea.fill("What is wrong?", "Seat 3 had ten")
    bea.look("own-query")
    bea.click("Send the query")
    head = person(hall.server)
    head.sign_in("head")
    head.go(f"/e/{hall.slug}/control/")
    head.sees("Bea queries hand 1: Seat 3 had ten", within="#doubts")
    head.look("control-queried")
    referee = hall.join(person(hall.server, PHONE))
    referee.sees("Bea queries hand 1: Seat 3 had ten")
    referee.page.once("dialog", lambda dialog: dialog.accept("We counted eleven"))
    referee.click("Answer")
    bea.sees("We counted eleven", within="#heats")
    expect(head.page.locator("#doubts")).to_have_count(0)

    head.go(f"/e/{hall.slug}/control/players/links/")
    head.look("players-links")
    head.click("Make the cards")
    head.look("players-cards")
    head.go(f"/e/{hall.slug}/")
    head.fill("Find a player", "lau ii")
    head.click("Find")
    head.look("search")
    head.click("Christopher Lau II")
    head.sees("Seat 3", within="#H2")

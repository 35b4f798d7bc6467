"""An event that its players enter and score themselves, from the poster to the year's points."""

import json

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.processes import http

NAMES = ["陳曉晴", "Bea", "Christopher Lau", "Dev"]
CONTROL = "/e/club/control/"


def open_the_event(organiser):
    """Returns the address on the poster."""
    organiser.go(CONTROL)
    organiser.click("Settings")
    organiser.click("What players may do: Change")
    organiser.tick("Players check themselves in")
    organiser.tick("Players keep the score")
    organiser.click("Save")
    for step in ("Players", "Sign-up", "Open, close or cap it"):
        organiser.click(step)
    organiser.tick("Sign-up is open")
    organiser.fill("Most players", len(NAMES))
    organiser.click("Save")
    organiser.click("Paper")
    organiser.page.get_by_role("link", name="Poster").click()
    return organiser.page.locator(".poster .scan small").inner_text()


def sign_up(phone, address, name):
    phone.go(address)
    expect(phone.page.locator("#my-page")).to_be_hidden()
    phone.click("Sign up")
    phone.fill("Your name", name)
    if name == NAMES[0]:
        phone.look("sign-up")
    phone.click("Sign up")
    phone.sees("Waiting for approval", name)


def approve_and_check_in(organiser, phones):
    phones[0].look("sign-up-waiting")
    organiser.go(CONTROL)
    organiser.sees("4 entries are waiting")
    organiser.click("Sign-up is open")
    organiser.look("sign-ups")
    organiser.click("Approve all with no mark")
    for phone in phones:
        # Nobody reloads: the waiting page becomes the player's own.
        expect(phone.page).to_have_url("/e/club/me/")
        phone.click("I am here")
        phone.sees("You are checked in")
    for step in ("About", "Board", "My page"):
        phones[1].click(step)
    phones[1].sees("You are checked in")


def play_a_hand(organiser, phones):
    """Returns the winner's name."""
    organiser.go(CONTROL)
    organiser.click("Seat round 1")
    organiser.click("Confirm the seating")
    seats = [each.page.locator("#next dd").last.inner_text() for each in phones]
    scorer, witness, doubter, _ = (phones[seats.index(seat)] for seat in "1234")
    scorer.click("Keep the score")
    scorer.enter_hand(0, 1, 2, 3)
    organiser.sees("Hand 1 is not confirmed")
    witness.sees("Hand 1 is not confirmed")
    witness.look("own-page")
    witness.click("It is right")
    expect(organiser.page.locator("#doubts")).to_have_count(0)

    doubter.click("Query a hand")
    doubter.fill("What is wrong?", "I had one card")
    doubter.click("Send the query")
    organiser.sees("I had one card")
    organiser.click("Answer")
    organiser.fill("Your answer", "The table counted two")
    organiser.click("Close the query")
    doubter.sees("The answer: %(answer)s", answer="The table counted two")
    return NAMES[phones.index(scorer)]


def publish_into_a_series(organiser):
    organiser.click("Publish the standings")
    organiser.click("Publish")
    organiser.go("/")
    organiser.click("New series")
    organiser.fill("Name", "The year")
    organiser.tick("Players, in events of individuals")
    for step in ("Create the series", "Add an event", "Add"):
        organiser.click(step)


def test_from_the_poster_to_the_years_points(daidee, person):
    token, server = daidee.superuser_token("head"), daidee.serve()
    event = {"slug": "club", "name": "Club", "public": True, "teams": [], "rounds": {"count": 1}}
    event["rules"] = {"hands_played": 1, "hands_counted": 1}
    assert http(f"{server.url}/api/v1/events/", event, token=token)[0] == 201
    organiser = person(server)
    phones = [person(server, PHONE, locale) for locale in ("zh-HK", "en", "zh-CN", "en")]
    organiser.sign_in("head")

    address = open_the_event(organiser)
    for phone, name in zip(phones, NAMES, strict=True):
        sign_up(phone, address, name)
    assert json.loads(http(f"{server.url}/api/v1/events/club/standings/")[1])["players"] == []
    approve_and_check_in(organiser, phones)
    winner = play_a_hand(organiser, phones)
    publish_into_a_series(organiser)

    reader = phones[1]
    reader.go("/")
    reader.click("The year")
    expect(reader.page.locator("#points td:nth-child(3)")).to_have_text(["5", "3", "2", "1"])
    reader.sees(winner, within="#points .leading")
    reader.look("series")
    assert "Traceback" not in server.output

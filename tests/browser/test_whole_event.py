"""From an empty data folder to published standings, through the pages alone."""

import json
import re

import pytest

from tests.browser.people import PHONE, PROJECTOR
from tests.processes import PASSWORD, wait_for

SQUADS = {
    "Y08+": "陳一\nAda\nAmir\nAnna\nAlfie",
    "Y09": "李二\nBea\nBen\nBo",
    "Y10": "張三\nCal\nCara\nCy",
    "P&T": "黃老師\nDee\nDev",
}


def play(referee, table, cards_left, hands=5):
    referee.click("My tables")
    referee.page.get_by_role("link", name=re.compile(f"^{table}")).click()
    for _ in range(hands):
        referee.enter_hand(*cards_left)
    referee.has_sent_all()


def totals(daidee):
    teams = json.loads(daidee.run("standings", "--json").stdout)["teams"]
    return [(team["team"], team["total"]) for team in teams]


def set_up(organiser, server):
    organiser.go(re.search(r"http://\S+/welcome/\S+", server.output)[0])
    organiser.look("welcome")
    organiser.fill("Username", "head")
    organiser.fill("Password", PASSWORD)
    organiser.fill("Password confirmation", PASSWORD)
    organiser.click("Create my account")

    organiser.fill("Name of the event", "班際鋤大DEE 2027")
    organiser.tick("Play five, and count all five")
    organiser.look("new-event")
    organiser.click("Create the event")
    organiser.look("control-empty")
    organiser.click("Add the players")
    for team, names in SQUADS.items():
        organiser.fill(f"Add to {team}", names)
    organiser.click("Add these players")
    organiser.click("Seat the heats")
    organiser.look("seating-heats")
    organiser.click("Confirm the seating")

    organiser.click("Assign the referees")
    organiser.click("Staff accounts")
    organiser.fill("Username", "ref")
    organiser.fill("Password", PASSWORD)
    for table in ("H1", "H2", "H3", "H4", "S1", "S2", "F1"):
        organiser.tick(table)
    organiser.click("Appoint")
    organiser.look("officials")


def play_the_heats(referee, hall):
    play(referee, "H1", (0, 2, 4, 6), hands=3)
    referee.enter_hand(1, 2, 3, 4, ruling="李二")
    referee.look("table-playing")
    referee.enter_hand(0, 1, 1, 1, ruling="黃老師 did not block")
    referee.sees("This table is finished", "黃老師 did not block", "李二 timed out")
    referee.click("Score sheet")
    referee.look("score-sheet")
    referee.sees("Total 1 14 15 25", within="tfoot")

    play(referee, "H2", (9, 0, 3, 3))
    referee.look("table-tied")
    referee.click("Enter the draw")
    referee.choose("Seat 3: Cal", "4♦")
    referee.choose("Seat 4: Dee", "K♠")
    referee.look("draw")
    referee.click("Save the draw")
    hall.sees("the higher card goes through: Cal 4♦, Dee K♠", within="#H2")

    play(referee, "H3", (5, 6, 0, 1))
    play(referee, "H4", (1, 5, 2, 0))
    hall.sees("Stand-in 1", "A stand-in never goes through.", within="#H4")

    referee.click("Give a penalty")
    referee.tick("Y09")
    referee.fill("What happened?", "A spectator called out a card")
    referee.click("Give the penalty")
    referee.look("penalties")


def test_a_whole_event(daidee, person):
    server = daidee.serve()
    organiser, referee = person(server), person(server, PHONE)
    hall = person(server, PROJECTOR)
    set_up(organiser, server)
    hall.go("/e/dee-2027/")
    referee.sign_in("ref")
    referee.click("班際鋤大DEE 2027")
    referee.look("my-tables")
    play_the_heats(referee, hall)
    hall.look("board-heats")

    organiser.click("Control")
    organiser.look("control-heats")
    organiser.click("Seat the semis")
    # One from each heat, two winners, and one from each team: 陳一 hands the berth to Alfie.
    organiser.choose("S1 seat 1", "Alfie · Y08+")
    organiser.look("seating-semis")
    organiser.click("Confirm the seating")
    hall.sees("Alfie", within="#S1")
    hall.sees("Y08+", "Y09", "Y10", "P&T", within="#S2")
    play(referee, "S1", (0, 1, 2, 3))
    play(referee, "S2", (0, 1, 2, 3))

    organiser.click("Control")
    organiser.click("Seat the final")
    organiser.click("Confirm the seating")
    play(referee, "F1", (0, 1, 2, 3))
    organiser.click("Control")
    organiser.click("Publish the standings")
    organiser.look("publish")
    organiser.click("Publish")
    hall.sees("Official result")
    assert totals(daidee) == [("Y08+", 5), ("Y10", 3), ("P&T", 2), ("Y09", 0)]

    organiser.click("Staff")
    organiser.click("F1")
    organiser.click("Correct hand 2")
    organiser.page.locator("[name=cards_1]").fill("12")
    organiser.page.locator("[name=cards_2]").fill("0")
    organiser.fill("Reason", "Two columns were swapped")
    organiser.look("correct")
    organiser.click("Replace the stored hand")
    organiser.sees("the total of Alfie goes from 0 to 24")
    organiser.look("effect")
    organiser.click("Make this change")
    hall.sees("Provisional")
    organiser.click("Control")
    organiser.click("Publish again")
    organiser.fill("Note (optional)", "Hand 2 of the final was entered wrongly.")
    organiser.click("Publish")
    organiser.look("publication")
    organiser.click("Publication 1")
    organiser.sees("Replaced by a later publication")
    hall.sees("Official result")
    hall.sees("Champion Y10 5", "Fourth Y08+ 1", "Penalty, 1 point: A spectator called out a card")
    assert totals(daidee) == [("Y10", 5), ("P&T", 3), ("Y09", 1), ("Y08+", 1)]
    hall.look("board-finished")

    organiser.click("Staff")
    for tab in ("Players", "Settings", "History"):
        organiser.click(tab)
        organiser.look(tab.lower())
    organiser.sees("F1: head entered hand 2 anew", "Reason: Two columns were swapped")
    assert "Traceback" not in server.output


@pytest.mark.thorough
def test_the_api_reference_opens_without_the_internet(daidee, person):
    reader = person(daidee.serve())
    reader.go("/api/v1/")
    reader.sees("/api/v1/backup/")
    # Of a list this long, only the routes in view are drawn.
    route = reader.page.get_by_text("/tables/{table}/hands/{number}/void/")
    wait_for(lambda: route.count() or reader.page.mouse.wheel(0, 300))
    route.click()
    reader.sees("Void the table's latest hand.")
    reader.look("api-reference", is_ours=False)


@pytest.mark.thorough
def test_the_board_says_when_it_has_lost_contact(daidee, person):
    daidee.run("demo")
    server = daidee.serve()
    hall = person(server, PHONE, color_scheme="dark")
    hall.go("/e/demo/")
    hall.look("board-phone")
    server.stop()
    hall.sees("Lost contact")
    daidee.serve(port=server.port)
    hall.page.get_by_text("Lost contact").wait_for(state="hidden")

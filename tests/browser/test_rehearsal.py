"""A day on which everything goes wrong, in each language, through the pages alone.

DAIDEE_INSTALLED names an installed `daidee` to rehearse with, in place of this checkout.
"""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, PROJECTOR
from tests.builders import recorded_hand
from tests.processes import PASSWORD

pytestmark = pytest.mark.thorough

SQUADS = {
    "Y08+": ["陳一", "Ada", "Amir", "Anna", "Alfie"],
    "Y09": ["李二", "Bea", "Ben", "Bo"],
    "Y10": ["張三", "Cal", "Cara", "Cy"],
    "P&T": ["黃老師", "Dee", "Dev", "Di"],
}
EVENT = "班際鋤大DEE 2027"
# Chromium takes any name under .localhost to be this machine, and keeps their cookies apart.
BEFORE, AFTER = "morning.localhost", "afternoon.localhost"


class Day:
    def __init__(self, daidee, person, locale):
        self.daidee = daidee
        daidee.environment["DAIDEE_HOSTS"] = f"{BEFORE},127.0.0.1"
        self.server = daidee.serve(killable=True)
        screens = [LAPTOP, PROJECTOR, PHONE, LAPTOP, *[PHONE] * 4]
        self.people = [person(self.server, screen, locale) for screen in screens]
        self.organiser, self.projector, self.spectator, self.dealer, *self.referees = self.people
        self.move_to(BEFORE)

    def move_to(self, host):
        self.url = f"http://{host}:{self.server.port}"
        for each in self.people:
            each.origins.append(self.url)

    def do_next(self, step, **blanks):
        self.organiser.go(f"{self.url}/e/dee-2027/control/")
        self.organiser.sees(step, within="#next-step", **blanks)
        self.organiser.click(step, **blanks)

    def open_sheet(self, table):
        self.organiser.click("Control")
        self.organiser.click(table)

    def open_the_screens(self):
        for screen in (self.spectator, self.projector):
            screen.go(self.url)
            screen.click(EVENT)
        self.projector.click("Projector")

    def print_slips(self):
        self.organiser.click("Referees")
        self.organiser.click("Print for %(origin)s", origin=self.url)
        return self.organiser.page.locator(".qr title").all_text_contents()

    def hall_sees(self, *texts, within="body"):
        self.spectator.sees(*texts, within=within)

    def standings(self):
        return json.loads(self.daidee.run("standings", "--json").stdout)


def play(referee, cards_left, hands):
    for _ in range(hands):
        referee.enter_hand(*cards_left)


def go_to_table(referee, table):
    referee.click("My tables")
    referee.page.get_by_role("link", name=re.compile(f"^{table}")).click()


def scan(referee, link, name):
    referee.go(link)
    referee.fill("Your name", name)
    referee.click("Sign in")


def correct(organiser, number, cards_left):
    organiser.click("Correct hand %(number)s", number=number)
    for seat, count in enumerate(cards_left, 1):
        organiser.page.locator(f"[name=cards_{seat}]").fill(str(count))
    organiser.fill("Reason", "Misread")
    organiser.click("Replace the stored hand")


def set_up(day):
    organiser = day.organiser
    organiser.go(day.url + re.search(r"/welcome/\S+", day.server.output)[0])
    organiser.page.locator("[name=username]").fill("head")
    for box in organiser.page.locator("[type=password]").all():
        box.fill(PASSWORD)
    organiser.click("Create my account")
    organiser.fill("Name of the event", EVENT)
    organiser.tick("Play five, and count all five")
    organiser.look("day-01-new-event")
    organiser.click("Create the event")

    organiser.click("Add the players")
    organiser.click("Upload or paste a roster")
    rows = [f"{name},{team}" for team, names in SQUADS.items() for name in names]
    roster = "\r\n".join(["姓名,年級", *rows]).encode("cp950")
    file = {"name": "名單.csv", "mimeType": "text/csv", "buffer": roster}
    organiser.page.locator("[type=file]").set_input_files(file)
    organiser.click("Show the names")
    organiser.look("day-02-roster")
    organiser.click("Add these players")


def one_team_is_short_and_another_never_comes(day):
    organiser = day.organiser
    organiser.click("Check-in")
    for team, count in (("Y08+", "5 / 5"), ("Y09", "4 / 4")):
        organiser.click("All of %(team)s are here", team=team)
        organiser.sees(count)
    for count, name in enumerate(SQUADS["Y10"][:3], 1):
        organiser.click(name)
        organiser.sees(f"{count} / 4")
    organiser.sees("Nobody yet: it would forfeit")
    organiser.look("day-03-check-in")
    organiser.click("See the proposed seating")
    organiser.sees("With no seat here, and so forfeiting: %(teams)s.", teams="P&T")
    organiser.sees("H4", within=".notice.warn ~ .notice.warn")
    organiser.look("day-04-seating")
    organiser.click("Confirm the seating")
    organiser.click("Make this change")


def the_staff_arrive(day):
    organiser, dealer = day.organiser, day.dealer
    day.do_next("Assign the referees")
    organiser.click("Make slips for every table")
    for number, (referee, link) in enumerate(zip(day.referees, day.print_slips(), strict=True), 1):
        scan(referee, link, f"Ref {number}")
        referee.sees(f"H{number}", within="h1")

    organiser.click("Referees")
    organiser.click("Staff accounts")
    organiser.fill("Username", "dealer")
    organiser.fill("Password", PASSWORD)
    organiser.tick("Dealer")
    organiser.tick("H1")
    organiser.click("Appoint")
    sign_in(dealer, day.url, "dealer")
    dealer.click(EVENT)
    dealer.look("day-05-tables", is_ours=False)
    dealer.click("H1")
    dealer.click("Shuffle")
    expect(dealer.page.locator(".holding .card")).to_have_count(52)
    dealer.look("day-05-desk")
    day.open_the_screens()


def sign_in(person, url, username):
    person.go(url)
    person.click("Sign in")
    person.page.locator("[name=username]").fill(username)
    person.page.locator("[name=password]").fill(PASSWORD)
    person.page.keyboard.press("Enter")


def a_player_leaves(day):
    referee = day.referees[1]
    play(referee, (0, 5, 1, 3), hands=2)
    referee.has_sent_all()
    referee.click("Seat a substitute")
    referee.page.get_by_label("Ada").check()
    referee.fill("Who takes the seat?", "Bea")
    referee.click("Seat the substitute")
    referee.sees("%(name)s is on the roster, but not for %(team)s.", name="Bea", team="Y08+")
    referee.fill("Who takes the seat?", "Alfie")
    referee.look("day-06-substitute")
    referee.click("Seat the substitute")
    referee.sees("Alfie", within="#seats")
    play(referee, (0, 5, 1, 3), hands=3)
    day.hall_sees("Alfie", "25", within="#H2")


def the_wifi_drops_for_three_hands(day):
    referee = day.referees[2]
    play(referee, (4, 0, 1, 2), hands=1)
    referee.has_sent_all()
    referee.context.set_offline(True)
    play(referee, (4, 0, 1, 2), hands=3)
    referee.sees("{count} not sent", count=3)
    referee.sees("Total {total}", total=16)
    referee.look("day-07-offline")
    referee.context.set_offline(False)
    referee.has_sent_all()
    day.hall_sees("16", within="#H3")
    play(referee, (4, 0, 1, 2), hands=1)
    referee.has_sent_all()


def the_laptop_comes_back_at_another_address(day):
    organiser, stranded = day.organiser, day.referees[3]
    play(day.referees[0], (0, 2, 4, 6), hands=5)
    play(stranded, (1, 2, 0, 5), hands=2)
    for referee in day.referees:
        referee.has_sent_all()
    day.projector.look("day-08-projector")
    day.server.kill()
    play(stranded, (1, 2, 0, 5), hands=2)
    expect(day.spectator.page.locator(".lost-contact")).to_be_visible()
    day.spectator.look("day-09-lost-contact")

    day.daidee.environment["DAIDEE_HOSTS"] = f"{AFTER},127.0.0.1"
    day.server = day.daidee.serve()
    day.move_to(AFTER)
    sign_in(organiser, day.url, "head")
    organiser.click(EVENT)
    organiser.sees("Print them again.")
    organiser.look("day-10-new-address")
    links = day.print_slips()

    stranded.page.once("dialog", lambda prompt: prompt.accept(day.url.removeprefix("http://")))
    stranded.click("Daidee has a new address")
    stranded.sees("It came with you from the old address. Check it before you send it.")
    stranded.look("day-11-carried")
    organiser.click("Control")
    for number, (referee, link) in enumerate(zip(day.referees, links, strict=True), 1):
        scan(referee, link, f"Ref {number}")
        organiser.click("Let in")
        expect(referee.page).to_have_url(re.compile("/referee/"))
    assert organiser.page.locator("#heats").inner_text().count("Ref 1") == 1
    for left in (1, 0):
        stranded.click("Send it")
        expect(stranded.page.locator("#conflicts > *")).to_have_count(left)
    play(stranded, (1, 2, 0, 5), hands=1)
    stranded.has_sent_all()
    day.open_the_screens()
    heats = day.standings()["stages"][0]["tables"]
    assert [(table["totals"], table["through"]) for table in heats] == [
        ([0, 10, 20, 30], [1, 2]),
        ([0, 25, 5, 15], [1, 3]),
        ([20, 0, 5, 10], [2, 3]),
        ([5, 10, 0, 25], [1, 2]),
    ]


def a_heat_is_corrected_after_the_semis_have_begun(day):
    organiser = day.organiser
    day.do_next("Seat the semis")
    organiser.click("Confirm the seating")
    for referee, table in zip(day.referees, ("S1", "S2"), strict=False):
        go_to_table(referee, table)
        play(referee, (0, 1, 2, 3), hands=1)
        referee.has_sent_all()

    day.open_sheet("H1")
    correct(organiser, 2, (0, 13, 1, 6))
    organiser.sees("李二", "張三", "47")
    organiser.look("day-12-effect")
    organiser.click("Make this change")
    day.do_next("Review the seating: %(stage)s", stage=organiser.words("Semis"))
    organiser.sees("李二", "張三", within=".step")
    expect(day.projector.page.locator("#slide-S1")).to_contain_text(
        organiser.words("Seating under review")
    )
    expect(day.referees[0].page.locator("#marked")).to_be_visible()
    organiser.look("day-13-marked")
    day.spectator.look("day-14-marked-board")
    seat = organiser.page.locator("select", has=organiser.page.locator(":checked", has_text="李二"))
    seat.select_option(label="張三 · Y10")
    organiser.click("Confirm the seating")
    organiser.look("day-15-reseated")
    organiser.click("Make this change")
    day.referees[1].sees("張三", within="#seats")
    expect(day.referees[1].page.locator("#reseated")).to_be_visible()
    day.referees[1].look("day-15-pad")
    play(day.referees[1], (0, 1, 2, 3), hands=5)


def a_dispute_is_settled_from_the_record(day):
    organiser, referee = day.organiser, day.referees[0]
    record, result = recorded_hand(number=2, leader=1)
    play(referee, (0, 1, 2, 3), hands=1)
    referee.has_sent_all()
    referee.click("Call the organiser")
    organiser.click("Control")
    organiser.click("Answered")
    day.open_sheet("S1")
    organiser.click("Correct hand %(number)s", number=2)
    organiser.look("day-16-hand")
    organiser.click("The record of hand %(number)s", number=2)
    organiser.page.locator("[name=record]").fill(json.dumps(record))
    organiser.click("Attach the record")
    organiser.look("day-17-dispute")
    organiser.fill("Reason", "The cards show it")
    organiser.tick("Take the record's result")
    organiser.click("Save the decision")
    organiser.click("Make this change")
    organiser.sees("Your decision is saved.")
    event = json.loads(day.daidee.run("export_event", "dee-2027").stdout)
    assert event["stages"][1]["tables"][0]["hands"][1]["cards_left"] == list(result.cards_left)
    play(referee, (0, 1, 13, 13), hands=3)
    referee.has_sent_all()


def time_runs_out_in_the_final(day):
    organiser, referee = day.organiser, day.referees[0]
    day.do_next("Seat the final")
    organiser.look("day-18-final")
    organiser.click("Confirm the seating")
    go_to_table(referee, "F1")
    play(referee, (0, 1, 2, 3), hands=3)
    referee.has_sent_all()
    day.open_sheet("F1")
    organiser.click("Close the table early")
    organiser.fill("Reason", "The bell rang")
    organiser.click("Close the table")
    organiser.click("Make this change")
    referee.sees("This table is finished.")
    day.hall_sees("The bell rang", "Provisional")


def the_published_result_is_wrong(day):
    organiser = day.organiser

    def places():
        return [(team["team"], team["place"], team["total"]) for team in day.standings()["teams"]]

    day.do_next("Publish the standings")
    organiser.click("Publish")
    day.hall_sees("Official result")
    assert places() == [("Y08+", 1, 5), ("Y10", 2, 3), ("Y09", 3, 2), ("P&T", None, 0)]

    organiser.click("Staff")
    organiser.click("F1")
    correct(organiser, 3, (12, 11, 1, 0))
    organiser.click("Make this change")
    day.hall_sees("Provisional")
    day.spectator.click("Publication %(number)s", number=1)
    day.hall_sees("Something has changed since this was published.")
    day.spectator.click("Board")
    day.do_next("Publish again")
    organiser.fill("Note (optional)", "Hand 3 of the final was misread.")
    organiser.click("Publish")
    day.hall_sees("Official result", "Hand 3 of the final was misread.")
    assert places() == [("Y09", 1, 5), ("Y10", 2, 3), ("Y08+", 3, 2), ("P&T", None, 0)]
    day.projector.sees("Champion")
    day.projector.look("day-19-podium")
    day.spectator.look("day-20-result")
    organiser.click("Publication %(number)s", number=1)
    organiser.look("day-21-replaced")
    organiser.click("Staff")
    organiser.click("History")
    organiser.look("day-22-history")


@pytest.mark.parametrize("locale", ["en-GB", "zh-HK"])
def test_a_day_on_which_everything_goes_wrong(daidee, person, locale):
    if installed := os.environ.get("DAIDEE_INSTALLED"):
        daidee.command = [installed]
    day = Day(daidee, person, locale)
    set_up(day)
    one_team_is_short_and_another_never_comes(day)
    the_staff_arrive(day)
    a_player_leaves(day)
    the_wifi_drops_for_three_hands(day)
    the_laptop_comes_back_at_another_address(day)
    a_heat_is_corrected_after_the_semis_have_begun(day)
    a_dispute_is_settled_from_the_record(day)
    time_runs_out_in_the_final(day)
    the_published_result_is_wrong(day)
    assert not [server.output for server in daidee.servers if "Traceback" in server.output]

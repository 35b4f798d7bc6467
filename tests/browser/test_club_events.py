"""A club's events, from an empty data folder to the podium. Most tables report through the API."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.cards import PACK
from tests.browser.people import PHONE, PROJECTOR
from tests.processes import http

pytestmark = pytest.mark.thorough


class Club:
    def __init__(self, daidee, person, locale="en"):
        self.token = daidee.superuser_token("head")
        self.server = daidee.serve()
        self.organiser, self.referee, self.hall = (
            person(self.server, locale=locale),
            person(self.server, PHONE, locale=locale),
            person(self.server, PROJECTOR, locale=locale),
        )
        self.organiser.sign_in("head")

    def call(self, path, body=None, method=None):
        url = f"{self.server.url}/api/v1/events/club/{path}"
        status, reply = http(url, body, token=self.token, method=method)
        assert status < 300, reply
        return json.loads(reply)

    def create(self, names, *, game, rounds, cut):
        organiser = self.organiser
        organiser.click("New event")
        for choice in ("Open tournament", game):
            organiser.page.get_by_role("link", name=organiser.words(choice)).click()
        organiser.fill("Players expected", len(names))
        organiser.page.get_by_text(organiser.words("Choose your own figures")).click()
        figures = {"Number of rounds": rounds, "Hands at a table": 1, "How many go through": cut}
        for label, figure in figures.items():
            organiser.fill(label, figure)
        organiser.click("Work it out again")
        organiser.fill("Name of the event", "Club")
        organiser.look("new-club-event")
        organiser.click("Create the event")
        organiser.click("Add the players")
        self.add(names)

    def add(self, names):
        self.organiser.page.locator("[name=players]").fill("\n".join(names))
        self.organiser.click("Add these players")

    def take_step(self, step, **blanks):
        self.organiser.go("/e/club/control/")
        self.organiser.click(step, **blanks)

    def seat(self, step, **blanks):
        self.take_step(step, **blanks)
        self.organiser.click("Confirm the seating")

    def hand_out_a_slip(self):
        code = self.call("slips/", {"label": "Table 1", "tables": ["R1-1"]})["code"]
        self.referee.go(f"/join/#{code}")
        self.referee.fill("Your name", "Mei")
        self.referee.click("Sign in")

    def play(self, hand, *, but=0):
        """The latest stage's tables, less the first few."""
        for table in self.call("standings/")["stages"][-1]["tables"][but:]:
            self.call(f"tables/{table['table']}/hands/1/", hand, "PUT")

    def draw_across_the_cut(self):
        self.take_step("Enter the draw across the cut")
        tied = self.organiser.page.locator("details.draw fieldset").all()
        names = [each.get_attribute("aria-label") for each in tied]
        for cards, card in zip(tied, reversed(PACK), strict=False):
            cards.locator(f"label:has([value='{card}'])").click()
        self.organiser.look("cut-draw")
        self.organiser.click("Save the draw")
        return names

    def publish(self):
        self.take_step("Publish the standings")
        self.organiser.click("Publish")
        assert "Traceback" not in self.server.output
        return self.call("standings/")


def test_37_individuals_play_four_swiss_rounds_and_then_semis_and_a_final(daidee, person):
    club = Club(daidee, person)
    organiser, referee, hall = club.organiser, club.referee, club.hall
    club.create([f"Member {n}" for n in range(1, 37)], game="Big Two", rounds=4, cut=8)
    hall.go("/e/club/")
    for number in range(1, 5):
        if number == 2:
            organiser.go("/e/club/control/")
            organiser.click("Players")
            club.add(["Late Lam"])
        if number == 4:
            leaver = club.call("standings/")["ranking"][0]["player"]
            organiser.go("/e/club/control/")
            organiser.click("Late, resting or leaving")
            organiser.click(f"Drop out {leaver}")
        club.seat("Seat round %(number)s", number=number)
        if number == 1:
            club.hand_out_a_slip()
        referee.go(f"/e/club/referee/R{number}-1/pad/")
        referee.enter_hand(0, 1, 2, 3)
        referee.sees("This table is finished")
        referee.has_sent_all()
        club.play({"cards_left": [0, 1, 2, 3]}, but=1)

    tied = club.draw_across_the_cut()
    ranking = {row["player"]: row for row in club.call("standings/")["ranking"]}
    assert len(ranking) == 37
    assert [ranking[name]["through"] for name in (leaver, tied[0], tied[-1])] == [
        False,
        True,
        False,
    ]
    assert ranking[tied[0]]["rank"] == ranking[tied[-1]]["rank"]
    rounds = club.call("board/")["stages"][:4]
    tables = [
        [s["occupants"][0]["player"] for s in t["seats"]]
        for stage in rounds
        for t in stage["tables"]
    ]
    pairs = [(one, other) for table in tables for one in table for other in table if one < other]
    assert len(pairs) == len(set(pairs)) == 4 * 9 * 6

    for step in ("Seat the semis", "Seat the final"):
        club.seat(step)
        club.play({"cards_left": [0, 1, 2, 3]})
    players = club.publish()["players"]
    assert [(row["place"], row["reward"]) for row in players[:4]] == [
        (1, 5),
        (2, 3),
        (3, 2),
        (4, 1),
    ]
    hall.sees("Official result", f"Champion {players[0]['player']}")
    hall.look("club-board")
    for reader in (organiser, referee, hall):
        expect(reader.page.locator("body")).not_to_contain_text(re.compile("team", re.IGNORECASE))


def test_17_individuals_play_atom_in_simplified_chinese(daidee, person):
    club = Club(daidee, person, locale="zh-CN")
    referee, hall = club.referee, club.hall
    names = [family + given for family in "沈陆钱姚顾朱" for given in ("一禾", "小满", "星野")]
    club.create(names[:17], game="Jiaxing Atom", rounds=2, cut=5)
    club.seat("Seat round %(number)s", number=1)
    club.hand_out_a_slip()

    referee.click("Work it out")
    seats = [(True, "out", 80, ""), (False, "out", 120, ""), (True, "first", 90, "")]
    seats += [(False, "", 100, 25), (False, "", 70, 15)]
    rows = referee.page.locator("#working fieldset").all()
    for row, (is_with_banker, place, captured, held) in zip(rows, seats, strict=True):
        row.get_by_label(referee.words("Banker's side")).set_checked(is_with_banker)
        row.get_by_label(referee.words("Out?")).select_option(value=place)
        row.get_by_label(referee.words("Captured")).fill(str(captured))
        if held:
            row.get_by_label(referee.words("In hand")).fill(str(held))
    referee.click("Who won?")
    referee.sees("庄家", within="#working")
    referee.look("atom-worked-out")
    referee.click("Choose these winners")
    referee.page.locator("#save").tap()
    referee.sees("This table is finished")
    referee.has_sent_all()
    assert club.call("standings/")["stages"][0]["tables"][0]["totals"] == [3, -2, 3, -2, -2]

    club.play({"winners": [1]}, but=1)
    club.seat("Seat round %(number)s", number=2)
    club.play({"winners": [1, 2]})
    if club.call("standings/")["ranking"][0]["through"] is None:
        club.draw_across_the_cut()
    club.seat("Seat the final")
    club.play({"winners": [4]})
    players = club.publish()["players"]
    assert [row["place"] for row in players[:6]] == [1, 2, 2, 2, 2, 6]
    hall.go("/e/club/projector/")
    expect(hall.page.locator("html")).to_have_attribute(
        "lang", re.compile("zh-hans", re.IGNORECASE)
    )
    hall.sees("冠军", players[0]["player"])
    hall.look("atom-podium")

"""The pad at a table of five. What it shares with Big Two's is tested there."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.hall import AtomHall
from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough


@pytest.fixture
def hall(shared_server):
    return AtomHall(*shared_server, slug=f"cup-{uuid4().hex[:8]}")


@pytest.fixture
def referee(hall, person):
    referee = hall.join(person(hall.server, PHONE))
    referee.sees("Hand 1 of 5")
    return referee


def tap(referee, *seats):
    for seat in seats:
        referee.page.locator(".tile").nth(seat - 1).tap()


def test_winners_are_tapped_offline_and_a_rival_entry_is_put_to_the_referee(hall, referee):
    page = referee.page
    hall.call(
        "POST", "tables/H1/desk/deal/", {"number": 1, "version": 0, "knife": "10", "banker": 5}
    )
    referee.sees("10", "Banker: seat 5, Anastasia", within="#knife")
    last_seat, dock = (page.locator(each).last.bounding_box() for each in (".tile", "#entry"))
    assert last_seat["y"] + last_seat["height"] <= dock["y"]
    assert dock["y"] + dock["height"] <= PHONE["viewport"]["height"] + 1
    referee.context.set_offline(True)
    tap(referee, 5, 4, 3, 2, 1)
    expect(page.locator("#save")).to_be_disabled()
    tap(referee, 2, 3, 4)
    expect(page.locator(".gain")).to_have_text(["+3", "-2", "-2", "-2", "+3"])
    referee.look("atom-pad")
    referee.click("Save hand 1")
    referee.sees("once the desk has drawn", within="#knife")
    tap(referee, 2)
    referee.click("Save hand 2")
    referee.go(hall.pad)
    expect(page.locator(".tile .hint")).to_have_text([f"Total {n}*" for n in (2, 2, -3, -3, 2)])

    hall.call("PUT", "tables/H1/hands/1/", {"winners": [1, 4]})
    referee.context.set_offline(False)
    referee.sees("Two results for H1 hand 1")
    assert page.locator(".tile").last.bounding_box() == last_seat
    referee.look("atom-pad-rival")
    referee.click("Replace it with mine")
    referee.has_sent_all()
    assert hall.hands() == [[1, 5], [2]]
    expect(page.locator(".tile .hint")).to_have_text([f"Total {n}" for n in (2, 2, -3, -3, 2)])
    expect(page.locator("#recorder")).to_be_hidden()


def test_a_hand_is_worked_out_and_its_count_outlives_a_reload(hall, referee):
    page = referee.page
    referee.click("Work it out")
    rows = page.locator("#working fieldset")
    seats = [(1, "Out", 80, 0), (0, "Out", 120, 0), (1, "Out first", 90, 0)]
    seats += [(0, "Has cards", 100, 25), (0, "Has cards", "７０", 10)]
    for row, (is_with_banker, place, captured, held) in zip(rows.all(), seats, strict=True):
        row.get_by_label("Banker's side").set_checked(bool(is_with_banker))
        row.get_by_label("Out?").select_option(label=place)
        row.get_by_label("Captured").fill(str(captured))
        if held:
            row.get_by_label("In hand").fill(str(held))
    referee.click("Who won?")
    referee.sees("These points make 495")

    page.reload()
    referee.click("Work it out")
    rows.last.get_by_label("In hand").fill("15")
    referee.click("Who won?")
    referee.sees("The 100 points that they captured go to seat 3", "Won by 陳一, Christopher Lau.")
    referee.look("atom-work-it-out")
    referee.click("Choose these winners")
    referee.click("Save hand 1")
    referee.sees("Hand 1 is saved.")
    assert hall.hands() == [[1, 3]]

    referee.click("Work it out")
    referee.sees("Counted: 0 of 500")
    rows.first.get_by_label("Captured").fill("80")
    hall.call("PUT", "tables/H1/hands/2/", {"winners": [2]})
    expect(page.locator("#working")).to_be_hidden()
    referee.sees("What you entered for hand 2 was not saved.")


def test_working_out_starts_from_the_desks_banker_and_says_if_they_are_left_out(hall, referee):
    hall.call("POST", "tables/H1/desk/deal/", {"number": 1, "version": 0, "banker": 5})
    referee.sees("Banker: seat 5", within="#knife")
    referee.click("Work it out")
    rows = referee.page.locator("#working fieldset")
    expect(rows.last.get_by_role("checkbox")).to_be_checked()
    rows.last.get_by_role("checkbox").uncheck()
    rows.first.get_by_role("checkbox").check()
    rows.first.get_by_label("Out?").select_option(label="Out first")
    rows.first.get_by_label("Captured").fill("500")
    referee.click("Who won?")
    referee.sees("Won by 陳一.", "the desk drew seat 5")
    hall.call("POST", "tables/H1/desk/misdeal/", {"number": 1, "version": 1, "reason": "Shown"})
    referee.sees("The desk has changed this hand's deal.")
    expect(referee.page.locator("#use-winners")).to_be_hidden()


def test_a_long_name_or_rule_is_not_cut_short_by_a_closed_list(hall, person):
    organiser = person(hall.server, PHONE)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/stages/heats/")
    seat = organiser.page.locator(".seat-choice").first
    seat.locator("select").select_option(label="Anastasia Wolfeschlegelsteinhausen · Y09")
    expect(seat.locator(".chosen")).to_have_text("Anastasia Wolfeschlegelsteinhausen · Y09")
    name, box = (seat.locator(each).bounding_box() for each in (".chosen", "select"))
    assert name["width"] < box["width"]
    assert name["height"] <= box["height"]
    organiser.go(f"/e/{hall.slug}/control/settings/rules/")
    organiser.sees("A side wins early")
    expect(organiser.page.locator("select")).to_have_count(0)

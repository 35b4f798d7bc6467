"""What a phone has begun for one hand, its clock included, never passes for another's."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.thorough


NOW = 1_800_000_000


def void(hall, number):
    hall.call("POST", f"tables/H1/hands/{number}/void/", {"replaces": 1, "reason": "Misdeal"})


def store(hall, *numbers):
    for number in numbers:
        hall.call("PUT", f"tables/H1/hands/{number}/", {"cards_left": [1, 0, 2, 3]})


def run_out_the_clock(referee):
    referee.page.clock.set_fixed_time(NOW)
    referee.click("Start 30 seconds")
    referee.page.clock.set_fixed_time(NOW + 31)
    referee.sees("Time is up")


def test_a_void_takes_the_pad_back_from_a_hand_that_was_begun(hall, referee):
    store(hall, 1, 2)
    referee.sees("Hand 3 of 7")
    referee.tap_counts(7)
    void(hall, 2)
    referee.sees("Hand 2 of 7", "Deal from seat 2 · Bea leads · 4→3→2→1 clockwise")
    referee.sees("A hand was voided. These counts for hand 3 were not saved.", "陳一 7")
    referee.look("pad-left-behind")
    referee.enter_hand(0, 4, 5, 6)
    referee.sees("Hand 2 is saved.", "Hand 3 of 7")
    expect(referee.page.locator(".cards-left")).to_have_text([""] * 4)
    assert hall.hands() == [[1, 0, 2, 3], [0, 4, 5, 6]]


def test_hands_saved_on_another_phone_move_the_pad_on_and_it_says_so(hall, referee):
    referee.tap_counts(7)
    store(hall, 1, 2)
    referee.sees("Hand 3 of 7", "Hand 1 is already stored. These counts for hand 1 were not saved.")
    referee.click("OK")
    expect(referee.page.locator("#left-behind")).to_be_hidden()
    referee.enter_hand(0, 4, 5, 6)
    referee.sees("Hand 3 is saved.")
    assert hall.hands()[2] == [0, 4, 5, 6]


def test_a_time_out_begun_in_a_hand_that_ends_elsewhere_is_forgotten(hall, referee):
    run_out_the_clock(referee)
    referee.click("Rule a time-out")
    referee.sees("Time-out. Cards left")
    store(hall, 1)
    referee.sees("Hand 2 of 7")
    expect(referee.page.locator("#rulings")).to_have_text("Cards left for 陳一?")


@pytest.fixture
def overtaken(hall, referee):
    """Hand 1 is voided while hand 2 waits on the phone, and is then played again."""
    store(hall, 1)
    referee.sees("Hand 2 of 7")
    referee.context.set_offline(True)
    referee.enter_hand(9, 9, 9, 0)
    void(hall, 1)
    referee.context.set_offline(False)
    referee.sees("Hand 1 of 7", "An earlier hand was voided", "kept here while you enter hand 1")
    referee.look("pad-overtaken")
    referee.enter_hand(0, 4, 5, 6)
    referee.sees("Hand 1 is saved.", "Hand 2 of 7", "1 not sent")
    assert hall.hands() == [[0, 4, 5, 6]]
    return referee


def test_a_hand_that_a_void_overtook_waits_until_it_is_sent_again(hall, overtaken):
    overtaken.click("Send it again")
    overtaken.sees("Hand 2 is saved.")
    assert hall.hands() == [[0, 4, 5, 6], [9, 9, 9, 0]]


def test_a_hand_that_a_void_overtook_outlasts_its_replay_until_it_is_discarded(hall, overtaken):
    overtaken.enter_hand(1, 1, 0, 1)
    overtaken.sees("Hand 2 is saved.", "1 not sent")
    overtaken.page.once("dialog", lambda question: question.accept())
    overtaken.click("Discard it")
    overtaken.has_sent_all()
    assert hall.hands() == [[0, 4, 5, 6], [1, 1, 0, 1]]


def test_the_clock_warns_survives_a_reload_and_only_offers_the_time_out(hall, person):
    referee = person(hall.server, PHONE)
    page, clock = referee.page, referee.page.locator("#clock")
    page.add_init_script("""
        window.signals = [];
        navigator.vibrate = () => signals.push("buzz");
        OscillatorNode.prototype.start = () => signals.push("tone");
        OscillatorNode.prototype.stop = () => {};
    """)
    hall.join(referee)
    now = 1_800_000_000
    page.clock.set_fixed_time(now)
    referee.click("Start 30 seconds")
    page.clock.set_fixed_time(now + 12)
    page.reload()
    referee.context.set_offline(True)
    referee.sees("18 · Next player")
    referee.click("18 · Next player")
    page.clock.set_fixed_time(now + 12 + 21)
    expect(clock).to_have_attribute("data-phase", "warning")
    referee.look("clock-warning")
    page.clock.set_fixed_time(now + 12 + 31)
    referee.sees("Time is up")
    referee.look("clock-out")
    assert page.evaluate("signals") == ["buzz", "tone"] * 2
    expect(page.locator(".unsent")).to_have_count(0)

    referee.click("Rule a time-out")
    referee.enter_hand(5, 6, 2, 9, ruling="Bea")
    referee.context.set_offline(False)
    referee.sees("Hand 1: Bea timed out")


def test_a_clock_ends_with_its_hand(hall, referee):
    run_out_the_clock(referee)
    store(hall, 1)
    referee.sees("Hand 2 of 7", "Start 30 seconds")
    void(hall, 1)
    referee.sees("Hand 1 of 7", "Start 30 seconds")


def test_the_recorder_carries_on_the_pads_clock_and_restarts_it_for_each_move(hall, referee):
    store(hall, 1)
    referee.sees("Hand 2 of 7")
    run_out_the_clock(referee)
    referee.click("Record the moves")
    referee.sees("Time is up")
    referee.click("5♦")
    referee.click("Play")
    referee.sees("Seat 1:", "30 · Next player")
    referee.look("recorder-clock")
    referee.page.clock.set_fixed_time(NOW + 62)
    referee.click("Rule a time-out")
    referee.sees("The hand is over.")
    expect(referee.page.locator("#clock")).to_be_hidden()
    assert hall.call("GET", "tables/H1/hands/2/moves/")["moves"][-1]["timeout"]

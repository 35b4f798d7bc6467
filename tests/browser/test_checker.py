"""The checker from the pad and back, and the crib when there is no network."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def tap(person, keys):
    for key in keys.split():
        person.page.locator(f'button[value="{key}"]').tap()


def test_a_referee_checks_a_play_on_poor_wifi_and_comes_back_to_the_same_hand(hall, referee):
    referee.tap_counts(0, 3)
    referee.click("Beats?")
    tap(referee, "2S 4S 5S")
    referee.sees("2", "4", "5", within="#trays")
    referee.context.set_offline(True)
    tap(referee, "6S 8S second AH KH QH")
    referee.sees("No answer yet")
    referee.context.set_offline(False)
    tap(referee, "10H 8H")
    referee.sees("Yes, this beats that. Both are flushes, and 2♠ is higher than A♥.")
    referee.page.reload()
    referee.sees("Both are flushes")
    referee.look("checker")

    referee.click("Back to H1")
    referee.enter_hand(10, 13)
    referee.sees("Hand 1 is saved.")
    assert hall.hands() == [[0, 3, 10, 13]]


def test_with_no_network_the_pad_has_the_events_crib_on_one_screen(hall, referee):
    hall.call("PATCH", "rules/", {"flush_order": "suit_first"})
    referee.click("Combinations")
    referee.sees("Flushes: the suit first")
    referee.go("about:blank")
    referee.context.set_offline(True)
    referee.go(hall.pad)
    referee.click("Beats?")
    referee.sees("The checker needs the network.", "Flushes: the suit first")
    expect(referee.page.locator("#crib > :last-child")).to_be_in_viewport(ratio=1)
    referee.look("crib")

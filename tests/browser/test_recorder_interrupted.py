"""The recorder, when its moves change under it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough

MOVES = "tables/H1/hands/2/moves/"


@pytest.fixture
def recorder(hall, referee):
    """Hand 2 is dealt, and seat 2 has led 5♦."""
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [1, 0, 2, 3]})
    hall.call("POST", "tables/H1/desk/shuffle/", {"number": 2, "version": 0})
    referee.sees("Hand 2 of 7")
    referee.click("Record the moves")
    referee.click("5♦")
    referee.click("Play")
    referee.sees("Seat 1:", within="#recorder-status")
    return referee


@pytest.mark.parametrize(
    ("last_move", "tap"), [("Pass", "Undo"), ("Time-out", "Judge by the dealer's cards")]
)
def test_after_a_misdeal_it_blames_nobody_and_starts_again(hall, recorder, last_move, tap):
    with recorder.page.expect_response("**/moves/"):
        recorder.click(last_move)
    hall.call("POST", "tables/H1/desk/misdeal/", {"number": 2, "version": 1, "reason": "Face up"})
    recorder.click(tap)
    recorder.sees("Seat 2: Bea, with 13 left")
    expect(recorder.page.locator("#trouble")).not_to_contain_text("Mei")
    recorder.click("6♦")
    recorder.click("Play")
    recorder.sees("To beat: 6♦")
    recorder.click("Undo")
    recorder.sees("Seat 2: Bea, with 13 left")
    assert hall.call("GET", MOVES)["moves"] == []


def test_a_lost_reply_is_not_blamed_on_the_referee(hall, recorder):
    recorder.page.route("**/moves/", lambda route: (route.fetch(), route.abort()), times=1)
    recorder.click("Pass")
    recorder.sees("The server did not answer")
    recorder.click("Time-out")
    recorder.sees("That tap was not taken.", "Seat 4:")
    assert len(hall.call("GET", MOVES)["moves"]) == 2


@pytest.mark.parametrize(("name", "moves"), [("Pass", 3), ("Undo", 1)])
def test_a_double_tap_counts_once_though_the_reply_comes_between(hall, recorder, name, moves):
    page = recorder.page
    recorder.click("Pass")
    recorder.sees("Seat 4:", within="#recorder-status")
    button = page.get_by_role("button", name=name)
    expect(button).to_have_css("pointer-events", "auto")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    box = button.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(page.locator("#recorder-status")).not_to_contain_text("Seat 4:")
        expect(button).to_be_enabled()
        page.clock.run_for(250)
    assert len(hall.call("GET", MOVES)["moves"]) == moves
    # Half a second after the first, a tap is meant.
    with page.expect_response("**/moves/"):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert len(hall.call("GET", MOVES)["moves"]) != moves


def test_a_correction_that_changes_the_leader_is_announced(hall, recorder):
    recorder.click("Pass")
    recorder.sees("Seat 4:", within="#recorder-status")
    correction = {"cards_left": [1, 2, 0, 3], "replaces": 1, "reason": "Wrong seat"}
    hall.call("PUT", "tables/H1/hands/1/", correction)
    news = ("The leader has changed: Christopher Lau leads", "These moves begin with Bea")
    recorder.sees(*news)
    recorder.page.reload()
    recorder.sees(*news)
    recorder.look("recorder-new-leader")
    recorder.click("Undo")
    recorder.click("Undo")
    recorder.sees("Seat 3: Christopher Lau, with 13 left")
    recorder.click("6♦")
    recorder.click("Play")
    expect(recorder.page.locator("#new-leader")).to_be_hidden()


def test_moves_are_told_by_name(recorder):
    recorder.click("Time-out")
    recorder.sees("陳一 timed out", within="#recorder-status")

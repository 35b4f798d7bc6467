"""The recorder, when its moves change under it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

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

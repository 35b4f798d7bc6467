"""The pad in an event of rounds."""

import pytest

from tests.browser.people import PHONE
from tests.processes import http

pytestmark = pytest.mark.thorough


def test_a_finished_pad_leads_on_to_its_number_in_the_next_round(hall, person):
    hall.slug = "rounds"
    file = {"format": 2, "slug": hall.slug, "name": "Open", "teams": [], "rounds": {"count": 2}} | {
        "rules": {"hands_played": 1, "hands_counted": 1},
        "roster": [{"player": f"Christopher Alexander Lau 陳曉晴 {n}"} for n in range(8)],
    }
    assert http(f"{hall.server.url}/api/v1/event-files/", file, token=hall.token)[0] == 201
    slip = hall.call("POST", "slips/", {"label": "Two", "tables": [], "round_tables": [2]})
    hall.call("PUT", "stages/round-1/seating/", hall.call("GET", "stages/round-1/proposal/"))
    referee = hall.join(person(hall.server, PHONE), slip)
    referee.sees("R1-2 · Hand 1 of 1")
    referee.enter_hand(0, 2, 2, 4)
    referee.sees("table points 5, net +8", "when its round is seated", within="#ending")
    hall.call("PUT", "stages/round-2/seating/", hall.call("GET", "stages/round-2/proposal/"))
    referee.sees("On to R2-2")
    referee.look("pad-round-finished")
    referee.click("On to R2-2")
    referee.sees("R2-2 · Hand 1 of 1")

    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    hall.call("POST", "stages/round-2/seating/clear/", {"reason": "No time"})
    hall.call("PATCH", "rounds/", {"count": 1})
    referee.context.set_offline(False)
    referee.sees("This table is not seated.", within="#conflicts")
    assert referee.page.locator("#more-offline").is_hidden()

"""The projector at a large event of rounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import SMALL_PROJECTOR
from tests.builders import document
from tests.processes import http

pytestmark = pytest.mark.thorough


def test_the_projector_fits_a_large_round_and_calls_out_the_next(hall, person):
    people = [{"player": f"Christopher Alexander Lau 陳曉晴 {n}"} for n in range(56)]
    tables = [
        {"seats": people[4 * n : 4 * n + 4], "hands": [{"cards_left": [0, n % 13 + 1, 9, 13]}]}
        for n in range(14)
    ]
    hall.slug = "large-round"
    file = {"format": 2, "slug": hall.slug, "name": "Open", "public": True, "teams": []} | {
        "rules": {"hands_played": 1, "hands_counted": 1},
        "rounds": {"count": 2, "cut": 8},
        "stages": [{"kind": "round", "tables": tables}],
    }
    assert http(f"{hall.server.url}/api/v1/event-files/", file, token=hall.token)[0] == 201
    screen = person(hall.server, SMALL_PROJECTOR)
    screen.go(f"/e/{hall.slug}/projector/?seconds=600")
    expect(screen.page.locator(".shown")).to_have_id("slide-progress-1")
    assert screen.cannot_read(smallest=13) == []
    screen.page.keyboard.press("ArrowRight")
    expect(screen.page.locator(".shown")).to_have_id("slide-ranking-1")
    screen.sees("Table points", within=".shown")
    assert screen.cannot_read(smallest=10) == []

    hall.call("PUT", "stages/round-2/seating/", hall.call("GET", "stages/round-2/proposal/"))
    expect(screen.page.locator(".shown")).to_have_id("slide-names-1")
    assert screen.cannot_read(smallest=13) == []


def test_one_very_long_name_does_not_thin_out_the_list_of_tables(shared_server, person):
    server, token = shared_server
    names = [
        "Hubert Wolfeschlegelsteinhausenbergerdorff Montgomery",
        *map("Ho {}".format, range(23)),
    ]
    tables = [{"seats": [{"player": name} for name in names[n::6]]} for n in range(6)]
    file = document({"kind": "round", "tables": tables}, format=2, teams=[], public=True)
    file |= {"slug": "long-name", "rounds": {"count": 1}}
    assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
    screen = person(server, SMALL_PROJECTOR)
    screen.go("/e/long-name/projector/?seconds=600")
    expect(screen.page.locator(".shown")).to_have_id("slide-names-1")
    assert screen.page.locator(".shown .whereabouts > li:visible").count() >= 12
    assert screen.cannot_read(smallest=13) == []
    screen.look("projector-long-name")

"""A series' pages, with long names, on a phone and on a projector."""

import json

import pytest

from tests.browser.people import PHONE, PROJECTOR
from tests.processes import http

pytestmark = pytest.mark.thorough

TEAMS = ["Y08+", "Y09", "中六級及家長教師會聯隊", "The Parents and Teachers Association"]
NAME = "班際比賽全年總分 Inter-house points 2026–27"


@pytest.fixture(scope="module")
def server(shared_server):
    server, token = shared_server

    def call(path, body, method=None):
        status, reply = http(f"{server.url}/api/v1/{path}", body, token=token, method=method)
        assert status < 300, reply
        return json.loads(reply)

    seats = [{"player": "陳一", "team": team} for team in TEAMS]
    final = {"kind": "final", "tables": [{"seats": seats, "hands": [{"cards_left": [3, 1, 0, 2]}]}]}
    event = {"format": 1, "public": True, "teams": TEAMS, "stages": [final]}
    event["rules"] = {"hands_played": 1, "hands_counted": 1}
    call("series/", {"slug": "year", "name": NAME, "public": True, "best": 3})
    for slug, name in [("autumn", "班際鋤大DEE Autumn cup"), ("spring", "Spring cup")]:
        call("event-files/", event | {"slug": slug, "name": name})
        call("series/year/events/", {"event": slug})
    call("events/autumn/publications/", {})
    call("events/autumn/announcement/", {"host": "海濱書院 Harbour College"}, "PATCH")
    call("events/autumn/colours/", {"colours": [{"team": 2, "colour": "#ffe14d"}]}, "PUT")
    for name, points in [
        ("足球", [5, 3, 2, 1]),
        ("Swimming gala", [1, 5, 5, -1]),
        ("Chess", [2, 5]),
    ]:
        awards = [{"name": who, "points": each} for who, each in zip(TEAMS, points, strict=False)]
        call("series/year/contests/", {"name": name, "awards": awards})
    return server


@pytest.mark.parametrize(
    ("screen", "locale", "scheme"), [(PHONE, "zh-HK", "light"), (PROJECTOR, "en", "dark")]
)
def test_a_series_can_be_read(server, person, screen, locale, scheme):
    reader = person(server, screen, locale, color_scheme=scheme)
    reader.go("/")
    reader.click(NAME)
    reader.sees("Roll of champions")
    reader.look("series")
    reader.click("Projector")
    for slide in ("totals", "champions"):
        reader.page.locator(f"#slide-{slide}").wait_for()
        assert reader.cannot_read(smallest=9) == []
        reader.look(f"series-{slide}")
        reader.page.keyboard.press("ArrowRight")

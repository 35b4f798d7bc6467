"""No name is cut and no figure is left out, on any slide or page of the hall."""

import json
from collections import Counter

import pytest

from tests.browser.people import PHONE, PROJECTOR, SMALL_PROJECTOR
from tests.builders import document, seats
from tests.processes import http

pytestmark = pytest.mark.thorough

SCREENS = {"1024": SMALL_PROJECTOR, "1920": PROJECTOR, "360": PHONE}
SMALLEST_TYPE = {"1024": 13, "1920": 20, "360": 9}
# The words of each visible row, in the parts that the second selector finds.
ROWS = """(root, [rows, parts]) => [...root.querySelectorAll(rows)]
  .filter((row) => row.checkVisibility())
  .map((row) => [...row.querySelectorAll(parts)]
    .filter((part) => part.checkVisibility()).map((part) => part.textContent))"""
SEATS = [".seats > li", ".name, .team, .points, .total"]

NAMES = [
    "Christopher Wolfeschlegelsteinhausen",
    "歐陽司徒嘉欣曉晴",
    "Ada Cheung Wing-yan 張詠恩",
    "Bo",
]
HOUSES = ["Year 9 Upper School House", "中四級家長教師會聯隊"]


class Crowd:
    """A finished event of long names, and all that its pages must say."""

    def __init__(self, server, token, slug, *, teams, heats, hands):
        self.server, self.slug = server, slug
        self.teams = [f"{HOUSES[number % 2]} {number}" for number in range(teams)]
        self.seats, self.berths = [], Counter()
        twice = self.teams * 2
        heats = [self.table(f"H{n}", twice[2 * n : 2 * n + 4], hands) for n in range(heats)]
        self.berths.update(seat["team"] for table in heats for seat in table["seats"][:2])
        semis = [self.table(f"S{n}", twice[4 * n : 4 * n + 4], hands) for n in range(2)]
        final = self.table("F", [*self.teams[:2], *self.teams[4:6]], hands)
        self.finalists = [[seat["team"], seat["player"]] for seat in final["seats"]]
        file = document(
            {"kind": "heats", "tables": heats},
            {"kind": "semis", "override": "The hall closes at six", "tables": semis},
            {"kind": "final", "tables": [final]},
            slug=slug,
            name="The Annual Inter-house Big Two Championship 班際鋤大DEE錦標賽",
            teams=self.teams,
            public=True,
            rules={"hands_played": hands, "hands_counted": hands},
            penalties=[{"team": self.teams[0], "reason": "A hint"}] * 3,
        )
        status, reply = http(f"{server.url}/api/v1/event-files/", file, token=token)
        assert status == 201, json.loads(reply)

    def table(self, mark, teams, hands):
        """Seat 4 times out in the first hand, for the widest figure of all."""
        played = [{"cards_left": [1, 2, 13, 5], "timed_out": 4}]
        played += [{"cards_left": [0, 3, 10, 13]}] * (hands - 1)
        seated = [
            {"player": f"{name} {mark}", "team": t} for name, t in zip(NAMES, teams, strict=True)
        ]
        for seat, first, later in zip(seated, (1, 2, 39, 78), (0, 3, 20, 39), strict=True):
            points = [first, *[later] * (hands - 1)]
            self.seats.append([*seat.values(), *map(str, points), str(sum(points))])
        return {"seats": seated, "hands": played}


@pytest.fixture(scope="module")
def crowds(shared_server):
    return {
        "ten-teams": Crowd(*shared_server, "ten-teams", teams=10, heats=5, hands=9),
        "forty-teams": Crowd(*shared_server, "forty-teams", teams=40, heats=20, hands=2),
        "99-hands": Crowd(*shared_server, "99-hands", teams=8, heats=4, hands=99),
    }


CASES = [
    *(("ten-teams", width, locale) for width in SCREENS for locale in ("en", "zh-HK")),
    ("forty-teams", "1024", "en"),
    ("99-hands", "1024", "en"),
]


def every_slide(reader):
    """Turns the projector until it is back where it began."""
    position, slide = reader.page.locator("#position"), reader.page.locator(".shown")
    slide.wait_for()
    seen = []
    while (now := position.inner_text()) not in seen:
        seen.append(now)
        yield f"{slide.get_attribute('id')}-{now.split()[0]}", slide
        reader.page.keyboard.press("ArrowRight")


@pytest.mark.parametrize(("event", "width", "locale"), CASES)
def test_the_slides_show_every_name_and_figure_whole(crowds, person, event, width, locale):
    crowd = crowds[event]
    hall = person(crowd.server, SCREENS[width], locale)
    hall.go(f"/e/{crowd.slug}/projector/?seconds=600")
    wanted = {
        "seats": SEATS,
        "bracket": [".box li", ".name, .team, b"],
        "berths": ["[id^=slide-berths] li", ".team, b"],
        "teams": ["[id^=slide-teams] li", ".team"],
        "podium": [".winner", ".team, .name"],
    }
    shown = {part: [] for part in wanted}
    for name, slide in every_slide(hall):
        hall.look(f"{event}-{width}-{name}", is_ours=False)
        assert hall.cannot_read(smallest=SMALLEST_TYPE[width]) == [], name
        for part, selectors in wanted.items():
            shown[part] += slide.evaluate(ROWS, selectors)

    heats_are_drawn = len(crowd.teams) == 8
    in_bracket = crowd.seats if heats_are_drawn else crowd.seats[-12:]
    assert sorted(shown["seats"]) == sorted(crowd.seats)
    assert shown["bracket"] == [[*seat[:2], seat[-1]] for seat in in_bracket]
    berths = {team: int(count) for team, count in shown["berths"]}
    assert berths == ({} if heats_are_drawn else crowd.berths)
    assert sorted(shown["teams"]) == sorted([team] for team in crowd.teams)
    assert shown["podium"] == crowd.finalists


@pytest.mark.parametrize(("event", "width", "locale"), [*CASES[:6], ("99-hands", "360", "en")])
def test_the_boards_pages_show_every_name_and_figure_whole(crowds, person, event, width, locale):
    crowd = crowds[event]
    reader = person(crowd.server, SCREENS[width], locale)
    body = reader.page.locator("body")
    reader.go(f"/e/{crowd.slug}/")
    assert sorted(body.evaluate(ROWS, SEATS)) == sorted(crowd.seats)
    assert sorted(body.locator("#teams h3").all_inner_texts()) == sorted(crowd.teams)
    team = body.locator("#teams a").first.get_attribute("href")
    pages = {"board": reader.page.url, "table": f"/e/{crowd.slug}/tables/F1/", "team": team}
    for name, path in pages.items():
        reader.go(path)
        reader.look(f"{event}-{width}-{name}", is_ours=False)
        assert reader.cannot_read(smallest=11) == [], name


def test_four_champions_with_the_longest_names_allowed_are_shown_whole(shared_server, person):
    server, token = shared_server
    teams = [letter * 200 for letter in "WM鋤大"]
    table = {
        "seats": [each | {"player": each["team"].lower()} for each in seats(*teams)],
        "hands": [{"cards_left": [13 * (seat != n) for seat in range(4)]} for n in range(4)],
        "closed_early": "The bell",
    }
    final = {"kind": "final", "tables": [table]}
    file = document(final, slug="longest", name="賽" * 200, teams=teams, public=True)
    assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
    hall = person(server, SMALL_PROJECTOR)
    hall.go("/e/longest/projector/?seconds=600")
    assert hall.page.locator("#slide-podium .place-1 .winner").count() == 4
    for name, _slide in every_slide(hall):
        hall.look(f"longest-{name}", is_ours=False)
        assert hall.cannot_read(smallest=5) == [], name


def test_a_long_word_widens_no_step_of_the_podium_and_no_mark_reads_as_a_place(
    shared_server, person
):
    server, token = shared_server
    teams = ["Y09", "Wolfeschlegelsteinhausenbergerdorff", "Y10", "Year 11 Dragons"]
    table = {"seats": seats(*teams), "hands": [{"cards_left": [3, 2, 0, 5]}] * 7}
    file = document({"kind": "final", "tables": [table]}, slug="word", teams=teams, public=True)
    assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
    hall = person(server, SMALL_PROJECTOR)
    hall.go("/e/word/projector/?seconds=600")
    podium = next(slide for name, slide in every_slide(hall) if "podium" in name)
    hall.look("podium-long-word", is_ours=False)
    widths = [round(step.bounding_box()["width"]) for step in podium.locator("h2:visible").all()]
    assert widths == [widths[0]] * 4
    assert hall.cannot_read(smallest=13) == []

    hall.go("/e/word/tables/F1/")
    hall.look("table-marks")
    marks = hall.page.locator(".seats .badge").all_text_contents()
    assert len(set(marks)) == 4
    assert not any(mark.isalnum() for mark in marks)
    assert hall.page.locator(".chart .line text").all_text_contents() == marks

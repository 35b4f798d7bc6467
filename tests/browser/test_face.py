"""What only a browser shows of an event's own face: clocks, notices, colours and the podium."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.people import PROJECTOR
from tests.builders import document
from tests.crests import picture
from tests.processes import http

pytestmark = pytest.mark.thorough


def test_open_screens_take_up_a_notice_a_countdown_and_a_colour(hall, referee, person):
    hall.call("PATCH", "", {"public": True})
    screen = person(hall.server, PROJECTOR)
    screen.page.clock.install(time=datetime.now(UTC) + timedelta(hours=3))
    screen.go(f"/e/{hall.slug}/projector/?seconds=600")
    start = datetime.now(UTC) - timedelta(minutes=10)
    heats = {"stage": "heats", "starts_at": start.isoformat(), "minutes": 30}
    yellow = {"team": hall.call("GET", "teams/")[0]["id"], "colour": "#ffee00"}
    hall.call("POST", "schedule/", {"sittings": [heats]})
    hall.call("PUT", "colours/", {"colours": [yellow]})
    hall.call("PUT", "notice/", {"notice": "Lunch at one"})
    for each in (screen, referee):
        each.sees("Lunch at one")
        # The projector's own clock is three hours fast.
        each.sees("19:", within="#countdown")
        each.look("notice")
    chip = screen.page.locator(f".shown .team-{yellow['team']}").first
    expect(chip).to_have_css("background-color", "rgb(255, 238, 0)")
    expect(chip).to_have_css("color", "rgb(0, 0, 0)")
    assert screen.cannot_read(smallest=13) == []

    referee.click("Got it")
    referee.enter_hand(0, 1, 2, 3)
    referee.has_sent_all()
    expect(referee.page.locator("#bulletin")).to_be_hidden()
    hall.call("PUT", "notice/", {"notice": "Lunch at two"})
    referee.sees("Lunch at two")


def test_a_sitting_that_begins_early_counts_down_to_its_bell(hall, referee, person):
    hall.call("PATCH", "", {"public": True})
    start = datetime.now(UTC) + timedelta(minutes=10)
    heats = {"stage": "heats", "starts_at": start.isoformat(), "minutes": 30}
    hall.call("POST", "schedule/", {"sittings": [heats]})
    screen = person(hall.server, PROJECTOR)
    screen.go(f"/e/{hall.slug}/projector/")
    for each in (screen, referee):
        each.sees("Starts in 09:", within="#countdown")
    referee.enter_hand(0, 1, 2, 3)
    for each in (screen, referee):
        expect(each.page.locator("#countdown")).to_have_text(re.compile(r"^39:\d\d left$"))


def test_four_level_runners_up_stand_side_by_side_below_the_champion(shared_server, person):
    server, token = shared_server
    tables = [
        {
            "seats": [{"player": f"Christopher {table}{seat}"} for seat in range(4)],
            "hands": [{"cards_left": [0, 1, 2, 3 if table else 4]}],
        }
        for table in range(5)
    ]
    file = document({"kind": "round", "tables": tables}, format=2, teams=[], public=True)
    file |= {"rounds": {"count": 1}, "rules": {"hands_played": 1, "hands_counted": 1}}
    assert http(f"{server.url}/api/v1/event-files/", file, token=token)[0] == 201
    screen = person(server, PROJECTOR)
    screen.go("/e/file/projector/")
    expect(screen.page.locator(".shown")).to_have_id("slide-podium")
    [champion], level = (
        [each.bounding_box()["y"] for each in screen.page.locator(f".place-{place} .winner").all()]
        for place in (1, 2)
    )
    assert (len(level), len(set(level)), champion < level[0]) == (4, 1, True)
    assert screen.cannot_read(smallest=13) == []


def test_a_full_poster_stays_inside_its_frame(hall, person):
    hall.call("PATCH", "", {"name": "聖保祿書院 Inter-House Big Two Championship 2027"})
    hall.call("PUT", "crest/", picture())
    details = {"host": "St Paul's Co-educational College Students' Union 聖保羅男女中學學生會"}
    details |= {
        "starts_on": "2027-03-03",
        "ends_on": "2027-03-05",
        "place": "The Assembly Hall, second floor, new wing",
    }
    hall.call("PATCH", "announcement/", details | {"about": "A\n" * 9, "how_to_enter": "B\n" * 12})
    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/paper/poster/")
    organiser.look("poster")
    frame, foot = (
        organiser.page.locator(f".poster{each}").bounding_box() for each in ("", " footer")
    )
    assert foot["y"] + foot["height"] < frame["y"] + frame["height"] - 30
    about = organiser.page.locator(".poster > .prose")
    assert about.bounding_box()["height"] > 100

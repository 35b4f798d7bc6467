"""The pages that both games share, at tables of five where the highest total is best."""

import pytest

from games.jiaxing_atom import Kind, Rules, beats, classify
from games.jiaxing_atom.table import ATOM
from tests.builders import ADMIN, seat, set_up, standings, totals, win
from tests.page_text import submit, text_of
from tournament.changes.events import change_rules
from tournament.web.hall.chart import BOTTOM, TOP, chart_of
from tournament.web.pages.games.jiaxing_atom import pictured_rules

H1 = "/e/cup/referee/H1/"
WORK_OUT = "/api/v1/events/cup/tables/H1/work-out/"
COUNT = {
    "banker_side": [1, 3],
    "first_out": 3,
    "out": [1, 2, 3],
    "captured": [70, 150, 60, 100, 80],
    "held": [0, 0, 0, 25, 15],
}


@pytest.fixture
def event(db):
    event = set_up(game=ATOM, squad=5, hands=3)
    seat(event, "heats")
    return event


@pytest.fixture
def client(client, organiser):
    client.force_login(organiser)
    return client


def test_the_plain_form_enters_a_hand_and_keeps_all_the_winners_of_a_rival(client, event):
    stale = client.get(H1)
    assert "Name one to four winners" in submit(stale, winners=[1, 2, 3, 4, 5]).text
    submit(client.get(H1), winners=[2])
    assert totals(event, "H1") == [-1, 4, -1, -1, -1]
    rival = submit(stale, winners=[1, 3])
    assert "Stored winning seats 2 Yours winning seats 1, 3" in text_of(rival)
    assert rival.text.count(" checked") == 2
    effect = submit(rival, winners=[1, 3], reason="I asked again")
    assert "goes from 4 to -2" in effect.text


def test_a_paper_sheet_is_typed_in_as_ticks(client, event):
    grid = "/e/cup/control/paper/grid/H1/"
    everybody = {f"2-won_{seat}": "on" for seat in ATOM.seats}
    assert "Hand 2: Name one to four winners" in submit(client.get(grid), **everybody).text
    submit(client.get(grid), **{"1-won_1": "on", "1-won_5": "on", "2-won_5": "on"})
    assert totals(event, "H1") == [2, -3, -3, -3, 7]
    assert "no new hand" in submit(client.get(grid)).text


def test_no_page_or_download_speaks_of_big_two(client, event):
    win(event, "H1", 1, 1, 3)
    pages = ["", "tables/H1/", "rules/", "projector/", "referee/H1/", "referee/H1/hands/1/"]
    pages += ["referee/H1/hands/1/void/", "results.csv", "control/paper/grid/H1/"]
    pages += [f"control/paper/stages/heats/{each}/" for each in ("sheets", "seating", "cards")]
    for path in [*pages, "control/paper/notice/"]:
        page = client.get(f"/e/cup/{path}")
        assert page.status_code == 200, path
        said = text_of(page).lower()
        foreign = ["lowest total", "cards left", "3♦", "timed out", "did not block", "1 to 4"]
        assert [words for words in foreign if words in said] == [], path


def test_the_chart_reaches_below_zero(event):
    win(event, "H1", 1, 1, 2, 3, 4)
    win(event, "H1", 2, 1, 2, 3)
    now = standings(event)
    chart = chart_of(now.tables["H1"], now.stages[0].counting, now.rules)
    assert [line.points[-1].total for line in chart.lines] == [3, 3, 3, -2, -7]
    assert (chart.levels[0], chart.levels[-1]) == ((-8, BOTTOM), (4, TOP))
    assert all(TOP <= point.y <= BOTTOM for line in chart.lines for point in line.points)


def test_a_hand_is_worked_out_under_the_events_rules(client, event):
    def work_out(**changes):
        return client.post(WORK_OUT, COUNT | changes, content_type="application/json")

    assert work_out().json().items() >= {"banker_points": 350, "other_points": 150}.items()
    assert work_out().json()["winners"] == [1, 3]
    change_rules(event=event, rules={"early_end": "captured"}, by=ADMIN)
    assert work_out().json()["winners"] == [2, 4, 5]
    refused = work_out(held=[0, 0, 0, 25, 0])
    assert (refused.status_code, "make 485" in refused.json()["detail"]) == (400, True)


def test_the_rules_page_gives_the_rules_in_force(client, event):
    assert "beats every other bomb" in client.get("/e/cup/rules/").text
    change_rules(event=event, rules={"knife_bombs": "by_length"}, by=ADMIN)
    assert "neither of these may be played" in client.get("/e/cup/rules/").text


def test_the_pictured_cards_are_what_the_page_says_they_are():
    def plays(name):
        pictured = pictured_rules.pictured_rules(Rules())[name]
        return [classify(play.cards, pictured_rules.KNIFE) for play in pictured]

    assert [play.kind for play in plays("kinds")] == list(Kind)
    assert all(map(beats, plays("atoms"), plays("atoms")[1:]))
    assert classify(pictured_rules.NOT_A_PLAY.split(), pictured_rules.KNIFE) is None

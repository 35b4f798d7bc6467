"""Lists laid out as schools keep them each give their right players, through the page."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.builders import document
from tests.outside_data import SHARED
from tests.processes import http
from tournament.rules import DEFAULT_TEAMS

pytestmark = [pytest.mark.reference_data, pytest.mark.thorough]

CASES = SHARED / "cases/rosters"

RIGHT = {
    "a-sheet-a-class.xlsx": "何美玲/Y09; 黃子軒/Y09",
    "a-sheet-a-team.xlsx": "陳家明/Y08+/8A 1; 何美玲/Y09/9A 1; 黃子軒/Y10/10B 1",
    "a-team-a-row.csv": "Ben Ho/Y09; Cy Lam/Y09; Di Ng/Y09",
    "big5-english-headings.csv": None,
    "big5-mixed-names.csv": "陳健芷/Y08+; Ivy Wong/Y09; Fiona Chan/Y10; 鄧雅琪/P&T",
    "class-turned-into-a-date.xlsx": "Ada Wong/9-10",
    "classes-within-teams.csv": (
        "陳家明/中三/中三甲 01; 何美玲/中三/中三乙 04; 黃子軒/中四/中四甲 02"
    ),
    "filtered-rows.xlsx": "Ada Wong/Y09; Cy Lam/Y10",
    "first-and-last.csv": "Tai Man Chan/Y09; Mei Ling Ho/Y10",
    "form-numbered-questions.csv": "陳家明/Y09",
    "form-sent-twice.csv": "Ada Wong/Y09; Ben Ho/Y09",
    "heading-over-two-columns.xlsx": "Chan Tai Man/Y09; Chan Siu Ming/Y09; Ho Mei Ling/Y10",
    "names-on-lines.csv": "Ada Wong/Y09; Ben Ho/Y09; Cy Lam/Y09; 陳家明/Y10; 何美玲/Y10",
    "namesake-9A.csv namesake-9B.csv": "陳家明/Y09/9A 3; 陳家明/Y09/9B 7",
    "no-chinese-name.csv": (
        "陳家明/Y09; Amar Singh/Y09; Maria Santos/Y10; Tom Reed/Y10; Ali Khan/P&T"
    ),
    "plain.ods": "Ada Wong/Y09; 陳家明/Y10",
    "strict.xlsx": "Ada Wong/Y09; 陳家明/Y10",
    "student-ids.csv": "Chan Tai Man/Y09; Ho Mei Ling/Y10",
    "surname-and-given-zh.csv": "陳家明/Y09; 黃家明/Y09; 何美玲/Y10",
}
TEAMS_FOR = {
    "class-turned-into-a-date.xlsx": {"2026-09-10": "9-10"},
    "classes-within-teams.csv": {"中三甲": "中三", "中三乙": "中三", "中四甲": "中四"},
}


def mend(organiser, file):
    """What the organiser has to say, for the few files that need it."""
    for cell, team in TEAMS_FOR.get(file, {}).items():
        organiser.choose(cell, team)
    if file in TEAMS_FOR:
        expect(organiser.page.locator(".remark.bad")).to_have_count(0)
    if file == "big5-mixed-names.csv":
        organiser.page.get_by_label("Big5 (cp950) 陳健芷, 鄧雅琪").check()
        organiser.sees("陳健芷", within="table")
    if file == "form-sent-twice.csv":
        organiser.sees("Repeated name")
        organiser.tick("Leave out repeats")
        organiser.sees("Players to add: 2.")


def test_every_file_has_its_right_players_written_down():
    assert {path.name for path in CASES.iterdir()} == {"README.md", *" ".join(RIGHT).split()}


@pytest.mark.parametrize("files", RIGHT)
def test_a_file_gives_its_right_players(shared_server, person, files):
    (server, token), slug = shared_server, uuid4().hex
    teams = list(dict.fromkeys(TEAMS_FOR.get(files, {}).values()) or DEFAULT_TEAMS)
    http(f"{server.url}/api/v1/event-files/", document(slug=slug, teams=teams), token=token)
    organiser = person(server)
    organiser.sign_in("head")
    for file in files.split():
        organiser.go(f"/e/{slug}/control/roster/")
        organiser.page.get_by_label("Choose a file").set_input_files(CASES / file)
        organiser.click("Show the names")
        mend(organiser, file)
        organiser.click("Add these players")
        organiser.sees("Players added")

    _status, roster = http(f"{server.url}/api/v1/events/{slug}/players/", token=token)
    people = (map(each.get, ("player", "team", "tag")) for each in json.loads(roster)["players"])
    right = RIGHT[files] or "; ".join(
        (CASES / files).read_text("big5hkscs").replace(",", "/").splitlines()[1:]
    )
    assert "; ".join("/".join(filter(None, each)) for each in people) == right

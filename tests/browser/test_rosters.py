import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.browser.people import LAPTOP, PHONE

pytestmark = pytest.mark.thorough

SCREENS = pytest.mark.parametrize("screen", ["laptop", "phone"])
ROSTER = """班際鋤大DEE 報名表\r
班別,學生姓名,隊伍\r
6A,陳一,Y08+\r
4A,李嘉欣,ｙ０９\r
4C,Christopher Alexander Wong-Featherstonehaugh,Y09\r
3B,張志強,Y10\r
3B,張志強,Y10\r
,,P&T\r
,何俊傑,莊員\r
3A,周美玲,中三甲\r
3A,吳詠詩,Y10\r
"""


@pytest.fixture
def organiser(hall, person, screen):
    organiser = person(hall.server, {"laptop": LAPTOP, "phone": PHONE}[screen])
    organiser.sign_in("head")
    return organiser


@SCREENS
@pytest.mark.parametrize("locale", ["en", "zh-HK"])
def test_a_big5_roster_is_shown_mended_and_then_saved(hall, person, screen, locale):
    organiser = person(hall.server, {"laptop": LAPTOP, "phone": PHONE}[screen], locale)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/roster/")
    organiser.look(f"roster-{screen}")
    file = {"name": "名單.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp950")}
    organiser.page.get_by_label(organiser.words("Choose a file")).set_input_files(file)
    organiser.click("Show the names")
    organiser.sees("Players to add: %(count)s.", count=6)
    organiser.sees("李嘉欣 (4A)", "Repeated name", "Already added")
    organiser.look(f"roster-preview-{screen}")
    assert len(hall.call("GET", "players/")["players"]) == 8

    organiser.choose("中三甲", "Y09")
    organiser.sees("Players to add: %(count)s.", count=7)
    organiser.page.locator("#row-0-7").get_by_role("checkbox").check()
    organiser.sees("Players to add: %(count)s.", count=6)
    organiser.click("Add these players")
    organiser.sees("Players added: %(count)s.", count=6)
    added = [
        tuple(map(each.get, ("player", "team", "tag")))
        for each in hall.call("GET", "players/")["players"]
    ]
    assert added[0] == ("陳一", "Y08+", "6A")
    assert added[10:13] == [
        ("張志強", "Y10", "3B"),
        ("何俊傑", None, None),
        ("周美玲", "Y09", "3A"),
    ]


def test_the_columns_and_the_row_of_headings_are_chosen_beside_what_they_hold(hall, person):
    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/roster/")
    organiser.fill("Or paste the rows", "Prénom\tNom\tGroupe\nTai Man\tChan\t9A\nMei\tHo\t9B")
    organiser.click("Show the names")
    organiser.sees("No row has the headings")
    organiser.choose("Row of headings", "1: Prénom, Nom, Groupe")
    organiser.sees("No column is headed Name")
    organiser.choose("Team", "Y10")
    names, tags = (
        organiser.page.get_by_role("group", name=f"The {each}'s columns")
        for each in ("name", "tag")
    )
    names.get_by_label("Nom Chan, Ho").check()
    organiser.sees("Chan Y10")
    names.get_by_label("Prénom Tai Man, Mei").check()
    tags.get_by_label("Groupe 9A, 9B").check()
    organiser.sees("Chan Tai Man (9A) Y10")
    organiser.click("Add these players")
    organiser.sees("Players added: 2.", "Ho Mei (9B)")


@SCREENS
def test_the_results_pack_is_built_and_downloaded(hall, organiser, screen):
    organiser.go(f"/e/{hall.slug}/control/downloads/")
    organiser.click("Build the pack")
    organiser.sees("Download the pack")
    organiser.look(f"downloads-{screen}")
    with organiser.page.expect_download() as download:
        organiser.click("Download the pack")
    assert download.value.suggested_filename == f"{hall.slug}-results.zip"
    with ZipFile(Path(download.value.path())) as pack:
        assert json.loads(pack.read("event.json"))["slug"] == hall.slug

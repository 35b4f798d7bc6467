import json
import re
from html import unescape

import pytest

from tests.builders import attach, enter, recorded_hand
from tests.page_text import text_of
from tournament.models import Event, Player
from tournament.web.pages.replays import name_seats


def replay_of(client, **query):
    page = client.get("/e/cup/replays/H1/1/", query)
    assert page.status_code == 200
    steps = page.context["replay_data"]["steps"]
    said = [step["text"] for step in steps] + [n["message"] for s in steps for n in s["notes"]]
    return page, " ".join(said)


@pytest.fixture
def disputed(heats):
    enter(heats, "H1", 1, 1, 2, 3, 4, timed_out=3)
    attach(heats, "H1", 1, recorded_hand()[0])
    Player.objects.filter(name="Y09 1").update(name="Ada <Chan>")


@pytest.mark.parametrize("language", ["en", "zh-hant"])
def test_a_replay_and_its_dispute_name_the_players(client, disputed, language):
    page, said = replay_of(client, lang=language)
    assert "Ada <Chan> " in said
    assert "<Chan>" not in page.text
    assert not re.search(r"[Ss]eat \d(?!:)|號位(?!：)", said + text_of(page))


def test_a_replay_names_nobody_whose_name_is_hidden(client, disputed):
    Event.objects.update(name_display="hidden")
    page, said = replay_of(client)
    assert "Ada" not in page.text
    assert re.search(r"Player \d+ played", said)


def test_the_control_page_names_the_players_of_a_dispute(admin_client, disputed):
    assert "but Y10 1 as entered" in text_of(admin_client.get("/e/cup/control/"))


def test_players_who_read_alike_keep_their_seats():
    sentence = "Seat 1 does not beat seat 3's pair."
    assert name_seats(sentence, ["Al", "Al", r"B\1", "C"]) == r"Seat 1 does not beat B\1's pair."


@pytest.mark.parametrize("count", [1, 2])
def test_switching_language_keeps_what_was_pasted(client, db, count):
    pasted = "\n".join([json.dumps(recorded_hand()[0])] * count)
    page = client.post("/judge/", {"record": pasted}).text
    switch = re.search(r'name="record" value="(.*?)".*?action="(/judge/\?lang=.*?)"', page, re.S)
    again = client.post(switch[2], {"record": unescape(switch[1])})
    assert (again["Content-Language"], again.context["records"]) == ("zh-hant", pasted)
    assert client.get("/judge/")["Content-Language"] == "zh-hant"


def test_a_paste_that_is_too_long_is_told_the_limit(client, db):
    page = client.post("/judge/", {"record": "x" * 3_000_000})
    assert (page.status_code, "at most 2.5 MB" in page.text) == (413, True)

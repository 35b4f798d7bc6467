"""Practice tables, through their pages and their API. The tests move the clock themselves."""

from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client

from games.cards import PACK
from games.catalogue import TABLE_GAMES
from tests.builders import ADMIN, set_up
from tests.phone_tables import BY_SUIT, bearing
from tournament.changes.events import change_event
from tournament.changes.practice import playing
from tournament.config.environment import read_practice_tables
from tournament.jobs.sweeping import sweep
from tournament.models import Event, PracticeTable

pytestmark = pytest.mark.django_db

API = "/api/v1/practice/"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(playing, "SystemRandom", lambda: rng)


@pytest.fixture
def by_suit(monkeypatch):
    monkeypatch.setattr(playing, "shuffle_and_deal", lambda *_: BY_SUIT)


def later(seconds):
    gone = timedelta(seconds=seconds)
    PracticeTable.objects.update(changed_at=F("changed_at") - gone, opened_at=F("opened_at") - gone)


class Phone:
    def __init__(self, name, code=None):
        self.token, self.code = name.ljust(20, "-"), code
        self.client = bearing(self.token)

    def open(self, status=201, address="10.0.0.1", **body):
        reply = self.client.post(API, body, REMOTE_ADDR=address)
        assert reply.status_code == status, reply.content
        self.code = reply.json().get("code")
        return self

    def send(self, method, path="", body=None, status=200):
        reply = getattr(self.client, method)(f"{API}{self.code}/{path}", body)
        assert reply.status_code == status, reply.content
        return reply.json()

    def view(self):
        return self.send("get")

    def friend(self, name, status=201):
        friend = Phone(name, self.code)
        friend.send("put", "seat/", status=status)
        return friend

    def play_out(self):
        view = self.view()
        while view["turn"]:
            if view["turn"] != view["seat"]:
                later(10)
                view = self.view()
                continue
            cards = self.send("get", "hint/")["cards"]
            path, body = f"moves/{len(view['moves']) + 1}/", {"cards": cards}
            if view["status"] == "calling":
                path, body = "call/", {"card": cards[0]}
            view = self.send("put", f"{view['hand']}/{path}", body, 201)
        return view

    def page(self, path=""):
        browser = Client()
        browser.cookies["practice"] = self.token
        return browser.get(f"/practice/{self.code}/{path}")


def computers(view):
    return [number for number, seat in enumerate(view["seats"], 1) if seat["is_computer"]]


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_a_hand_against_the_computer_is_scored_and_only_then_replayed(game):
    ada = Phone("ada").open(game=game)
    assert ada.page("replays/1/").status_code == 302
    end = ada.play_out()
    assert any(end["points"])
    assert [seat["total"] for seat in end["seats"]] == end["points"]
    assert ada.page("replays/1/").context["verdict"].status == "finished"


def test_the_winner_leads_the_next_hand_and_totals_add_up():
    ada = Phone("ada").open()
    first = ada.play_out()
    dealt = ada.send("put", "2/ready/")
    assert (dealt["hand"], dealt["turn"]) == (2, first["cards_left"].index(0) + 1)
    assert ada.send("put", "2/ready/") == dealt
    ada.send("put", "3/ready/", status=409)
    second = ada.play_out()
    totals = [one + two for one, two in zip(first["points"], second["points"], strict=True)]
    assert [seat["total"] for seat in second["seats"]] == totals


def test_a_move_is_stored_once_and_the_computer_takes_its_time(by_suit, monkeypatch):
    monkeypatch.setattr("scoring.phone_play.THINKING", timedelta(seconds=30))
    ada = Phone("ada").open()
    assert ada.send("put", "1/moves/1/", {"cards": ["4D"]}, 400)["code"] == "must_open_with_3d"
    ada.send("put", "1/moves/1/", {"cards": ["3D"], "deal_id": 99}, 409)
    made = ada.send("put", "1/moves/1/", {"cards": ["3D"]}, 201)
    assert ada.send("put", "1/moves/1/", {"cards": ["3D"]}) == made == ada.view()
    ada.send("get", "hint/", status=409)
    later(600)
    assert [len(ada.view()["moves"]) for _ in range(2)] == [2, 2]


def test_a_change_that_is_overtaken_is_worked_out_again(monkeypatch):
    ada, read = Phone("ada").open(with_friends=True), playing.read_practice

    def overtaken(code):
        table = read(code)
        monkeypatch.setattr(playing, "read_practice", read)
        ada.friend("bo")
        return table

    monkeypatch.setattr(playing, "read_practice", overtaken)
    assert ada.friend("cy").view()["seat"] == 3
    assert computers(ada.view()) == [4]


def test_a_valid_claim_has_the_hand_dealt_again_once(monkeypatch):
    deals = iter([[PACK[at : at + 13] for at in range(0, 52, 13)], BY_SUIT])
    monkeypatch.setattr(playing, "shuffle_and_deal", lambda *_: next(deals))
    ada = Phone("ada").open()
    claim = {"deal_id": ada.view()["deal_id"]}
    assert ada.send("post", "1/redeal/", claim)["cards"] == BY_SUIT[0]
    ada.send("post", "1/redeal/", claim, 409)
    assert "no redeal" in ada.send("post", "1/redeal/", {}, 409)["detail"]


def test_friends_get_their_own_cards_and_the_computer_has_the_rest(by_suit):
    ada = Phone("ada").open(with_friends=True)
    bo = ada.friend("bo")
    assert bo.send("put", "seat/")["status"] == "waiting"
    assert computers(ada.send("put", "1/ready/")) == [3, 4]
    assert [ada.view()["cards"], bo.view()["cards"]] == BY_SUIT[:2]
    assert bo.send("put", "1/moves/1/", {"cards": ["3D"]}, 400)["code"] == "out_of_turn"


def test_a_code_alone_gives_nobody_the_cards_of_a_hand_in_play(by_suit):
    ada = Phone("ada").open()
    ada.send("put", "1/moves/1/", {"cards": ["3D"]}, 201)
    assert bearing(None).get(f"{API}{ada.code}/").status_code == 401
    Phone("eve", ada.code).send("get", status=403)
    late = [ada.friend(name) for name in ("bo", "cy", "di")]
    for each in late:
        assert (each.view()["seat"], each.view()["cards"]) == (None, None)
        each.send("get", "hint/", status=409)
        each.send("put", "1/moves/2/", {"cards": []}, 409)
    ada.friend("eve", status=409)
    ada.play_out()
    for each in late:
        each.send("put", "2/ready/")
    late[-1].send("delete", "2/ready/")
    assert ada.send("put", "2/ready/")["status"] == "finished"
    dealt = late[-1].send("put", "2/ready/")
    ada.send("delete", "2/ready/", status=409)
    assert (dealt["cards"], computers(dealt)) == (BY_SUIT[3], [])


def test_the_computer_plays_for_a_friend_who_has_left_until_they_are_back(by_suit):
    ada = Phone("ada").open(with_friends=True)
    bo = ada.friend("bo")
    ada.send("put", "1/ready/")
    later(50)
    assert bo.view()["moves"] == []
    later(11)
    assert (len(bo.view()["moves"]), computers(bo.view())) == (1, [1, 3, 4])
    assert computers(ada.send("put", "seat/", status=201)) == [3, 4]
    later(61)
    ada.view()
    ada.play_out()
    bo.send("put", "seat/", status=201)
    assert ada.send("put", "2/ready/")["status"] == "finished"
    later(61)
    assert (ada.view()["hand"], computers(ada.view())) == (2, [2, 3, 4])


def test_somebody_who_plays_alone_has_no_clock(by_suit):
    ada = Phone("ada").open()
    later(1000)
    assert ada.view()["moves"] == []


def test_a_phone_hosts_one_table_and_friends_keep_the_one_that_it_leaves(by_suit):
    ada = Phone("ada").open()
    first = ada.code
    assert ada.open().code == first
    assert ada.open(with_friends=True).code != first
    assert PracticeTable.objects.count() == 1
    bo = ada.friend("bo")
    ada.open()
    later(1)
    assert (bo.view()["cards"], computers(bo.view())) == (BY_SUIT[1], [1, 3, 4])


def test_one_address_gets_half_the_tables_and_old_ones_make_room(settings):
    settings.PRACTICE_TABLES = 4
    ada, _bo = Phone("ada").open(), Phone("bo").open()
    Phone("cy").open(429)
    ada.open(game="jiaxing-atom")
    for name in ("di", "ed"):
        Phone(name).open(address="10.0.0.2")
    Phone("fay").open(429, address="10.0.0.3")
    assert "10.0.0" not in str(list(PracticeTable.objects.values()))
    later(21 * 60)
    ada.send("get", status=404)
    assert ada.page().url == "/practice/"
    Phone("cy").open()
    PracticeTable.objects.update(opened_at=F("opened_at") - timedelta(hours=4))
    sweep(print)
    assert not PracticeTable.objects.exists()


def test_an_events_page_offers_practice_under_its_rules_unless_it_is_private(client):
    event = set_up("cup")
    change_event(event=event, public=True, by=ADMIN)
    Event.objects.update(double_from=8)
    assert "/practice/?event=cup" in client.get("/e/cup/").text
    client.post("/practice/?event=cup", {"game": "big-two"})
    Phone("ada").open(event="cup")
    assert [row.rules["double_from"] for row in PracticeTable.objects.all()] == [8, 8]
    Event.objects.update(public=False)
    assert client.get("/practice/?event=cup").status_code == 404
    Phone("bo").open(404, event="cup")


def test_a_code_is_read_as_a_thumb_types_it(client):
    code = Phone("ada").open(with_friends=True).code
    assert client.get(f"/practice/{code.lower()}/").url == f"/practice/join/?code={code}"
    assert "No table has that code" in client.post("/practice/join/", {"code": "鋤"}).text
    typed = f" {code[:3].lower()} {code[3:]}"
    assert code in client.post("/practice/join/", {"code": typed}, follow=True).text
    assert client.get(f"{API}{code}/").json()["seat"] == 2


def test_a_cookie_needs_the_csrf_token_to_write():
    browser = Client(enforce_csrf_checks=True)
    browser.get("/practice/")
    assert browser.post(API, {}, content_type="application/json").status_code == 403


def test_practice_can_be_turned_off(client, settings, monkeypatch):
    ada = Phone("ada").open()
    assert "/practice/" in client.get("/").text
    monkeypatch.setenv("DAIDEE_PRACTICE_TABLES", "0")
    settings.PRACTICE_TABLES = read_practice_tables()
    assert "/practice/" not in client.get("/").text
    assert client.get("/practice/").status_code == 404
    ada.send("get", status=404)
    monkeypatch.setenv("DAIDEE_PRACTICE_TABLES", "off")
    with pytest.raises(ImproperlyConfigured, match="0 turns practice off"):
        read_practice_tables()


def test_a_friend_is_shown_the_way_back_and_keeps_nobody_waiting_from_another_table():
    host = Phone("host").open(game="big-two", with_friends=True)
    friend, browser = host.friend("friend"), Client()
    assert host.code not in browser.get("/practice/").text
    browser.cookies["practice"] = friend.token
    assert f"Go back to your table, {host.code}" in browser.get("/practice/").text
    friend.open(game="big-two")
    assert computers(host.view()) == [2, 3, 4]

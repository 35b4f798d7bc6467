import time

from django.test import Client

from tests.builders import phone, slip
from tournament.web.pages.signing_in.identity import PHONE_KEY

WRONG = "00000-00000"


def browser():
    """At the hall's one address, with the cookie that the page gives it."""
    client = Client()
    client.get("/join/")
    return client


def join(client, code):
    return client.post("/join/", {"code": code, "name": "Holder"})


def join_by_api(client, code):
    return client.post("/api/v1/join/", {"code": code, "name": "Holder"}, "application/json")


def test_after_ten_wrong_codes_a_phone_waits_five_minutes(heats, monkeypatch):
    code, guesser = slip(heats, "H1").code, browser()
    assert [join(guesser, WRONG).status_code for _ in range(10)] == [200] * 10
    refused = join(guesser, code)
    assert (refused.status_code, "Try again in 5 minutes" in refused.text) == (429, True)
    assert join_by_api(guesser, code).status_code == 429
    later = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    assert join(guesser, code).status_code == 302


def test_a_guesser_who_throws_cookies_away_is_refused_by_address(heats):
    assert [join_by_api(Client(), WRONG).status_code for _ in range(12)] == [400] * 10 + [429] * 2
    assert join_by_api(Client(REMOTE_ADDR="192.0.2.2"), WRONG).status_code == 400


def test_a_prankster_locks_out_no_referee_at_the_same_address(heats):
    at_work = browser()
    session = at_work.session
    session[PHONE_KEY] = phone(heats, "H1").pk
    session.save()
    assert [join(browser(), WRONG).status_code for _ in range(30)][-1] == 429

    assert at_work.get("/api/v1/events/cup/tables/H1/").status_code == 200
    newcomer = browser()
    assert "Check it letter by letter" in join(newcomer, WRONG).text
    assert join(newcomer, slip(heats, "H2").code).status_code == 302
    assert newcomer.get("/api/v1/events/cup/tables/H2/").status_code == 200

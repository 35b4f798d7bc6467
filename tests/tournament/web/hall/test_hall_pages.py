"""Who would go through, the chart, the team's page, the rules and the projector."""

import gzip
from itertools import pairwise

import pytest
from django.contrib.auth.models import User

from games.big_two import Rules, classify, may_redeal
from tests.builders import ADMIN, enter, seat, set_up, standings
from tests.page_text import text_of
from tournament.changes.events import change_rules
from tournament.web.hall.chart import BADGE, BOTTOM, TOP, chart_of, running_totals
from tournament.web.pages.games.big_two import pictured_rules


def prospects_at_h1(client):
    table = client.get("/api/v1/events/cup/board/").json()["stages"][0]["tables"][0]
    return table["would_go_through"], table["through"]


def test_who_would_go_through_is_not_who_has(client, heats):
    assert prospects_at_h1(client) == ([], None)
    enter(heats, "H1", 1, 5, 0, 5, 9)
    assert prospects_at_h1(client) == ([2], None)
    page = text_of(client.get("/e/cup/tables/H1/"))
    assert (page.count("Would go through"), page.count("Would draw")) == (1, 2)
    assert "Through" not in page
    enter(heats, "H1", 2, 0, 1, 1, 1)
    assert prospects_at_h1(client) == ([], [1, 2])
    assert "Would" not in text_of(client.get("/e/cup/tables/H1/"))


@pytest.mark.django_db
def test_a_stand_in_in_the_lead_would_not_go_through(client):
    event = set_up(heats=1, semis=0)
    seat(event, "heats", [None, "Y09 1", "Y10 1", "P&T 1"])
    enter(event, "H1", 1, 0, 3, 2, 1)
    assert prospects_at_h1(client) == ([3, 4], None)


@pytest.mark.django_db
def test_the_chart_follows_the_hands_that_count_and_keeps_level_players_apart(client):
    event = set_up(hands=3, counted=2)
    seat(event, "heats")
    for number, cards in enumerate([(13, 0, 1, 1), (2, 1, 0, 1), (0, 1, 1, 1)], 1):
        enter(event, "H1", number, *cards)
    stage = standings(event).stages[0]
    arguments = (stage.tables[0], stage.counting, event.rules)
    assert running_totals(*arguments) == [[0, 39, 41, 2], [0, 0, 1, 1], [0, 1, 1, 1], [0, 1, 2, 2]]
    heights = sorted(line.badge.y for line in chart_of(*arguments).lines)
    assert heights[0] >= TOP
    assert heights[-1] <= BOTTOM
    assert all(lower - upper >= BADGE for upper, lower in pairwise(heights))
    assert "39 → 41 → 2" in text_of(client.get("/e/cup/tables/H1/"))


def test_a_table_that_is_not_seated_and_another_events_team_have_no_page(client, heats):
    other = set_up("other").teams.first()
    for path in ("tables/S1/", "tables/H9/", f"teams/{other.pk}/", f"teams/{10**30}/"):
        assert client.get(f"/e/cup/{path}").status_code == 404


def test_a_teams_page_follows_it_from_stage_to_stage(client, finished):
    pages = {t.name: text_of(client.get(f"/e/cup/teams/{t.pk}/")) for t in finished.teams.all()}
    assert "Heats 4 berths won." in pages["Y08+"]
    assert "Champion 5" in pages["Y08+"]
    assert "Semis This team has no seat in it." in pages["Y10"]


def test_the_rules_page_gives_the_rules_in_force(client, event):
    def page():
        return client.get("/e/cup/rules/")

    hearts, spades = "3♥ 5♥ 7♥ 9♥ A♥", "4♠ 6♠ 8♠ 10♠ Q♠"
    assert "1–9 1 10–12 2 13 3" in text_of(page())
    assert page().text.index(hearts) < page().text.index(spades)
    rules = {"double_from": 13, "flush_order": "suit_first", "seconds_per_move": 20}
    change_rules(event=event, rules=rules, by=ADMIN)
    assert "1–12 1 13 3" in text_of(page())
    assert "You have 20 seconds" in text_of(page())
    assert page().text.index(spades) < page().text.index(hearts)


def test_the_pictured_cards_are_what_the_page_says_they_are():
    kinds = [classify(play.cards).kind for play in pictured_rules.pictured_rules(Rules())["kinds"]]
    assert kinds == list(type(kinds[0]))
    assert classify(pictured_rules.NOT_A_STRAIGHT.split()) is None
    assert len(set(pictured_rules.REDEAL.split())) == 13
    assert may_redeal(pictured_rules.REDEAL.split())


@pytest.mark.django_db
def test_the_projector_has_a_slide_for_every_table(client):
    event = set_up(heats=9, semis=5)
    seat(event, "heats")
    page = client.get("/e/cup/projector/").text
    assert all(f'id="H{number}"' in page for number in range(1, 10))
    assert page.count('<section class="slide') == 3 + 1
    assert "slide-podium" not in page


def test_a_screen_that_takes_gzip_gets_the_same_board_and_its_304(client, heats):
    plain = client.get("/e/cup/")
    zipped = client.get("/e/cup/", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(zipped.content) == plain.content
    for tag in (plain["ETag"], zipped["ETag"]):
        assert client.get("/e/cup/", headers={"If-None-Match": tag}).status_code == 304


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip;q=0", None), ("br, gzip ; q=0.000, *", None), ("gzip;q=0.5", "gzip")],
)
def test_gzip_with_a_weight_of_zero_is_not_sent(client, heats, accepted, encoding):
    board = client.get("/e/cup/", headers={"Accept-Encoding": accepted})
    assert board.get("Content-Encoding") == encoding


def test_a_kept_board_has_the_headers_of_a_built_one(client, heats):
    built, kept = client.get("/e/cup/"), client.get("/e/cup/")
    assert dict(kept.headers) == dict(built.headers)
    assert {"Content-Security-Policy", "X-Frame-Options", "X-Content-Type-Options"} <= {
        *kept.headers
    }
    assert client.get("/e/cup/", headers={"Host": "elsewhere.invalid"}).status_code == 400


def test_a_wrong_token_is_refused_also_when_the_standings_are_kept(client, heats):
    path = "/api/v1/events/cup/standings/"
    assert client.get(path).status_code == 200
    assert client.get(path, headers={"Authorization": "Bearer wrong"}).status_code == 401


def test_a_private_board_that_staff_have_opened_stays_private(client, db):
    set_up(public=False)
    client.force_login(User.objects.create_superuser("head"))
    known = {"If-None-Match": client.get("/e/cup/")["ETag"]}
    assert client.get("/e/cup/", headers=known).status_code == 304
    client.logout()
    assert client.get("/e/cup/", headers=known).status_code == 404


@pytest.mark.parametrize(
    ("asked", "spoken"),
    [
        *((code, "zh-hant") for code in ("zh-HK", "zh-TW", "zh-Hant", "zh-Hant-HK", "zh", "yue")),
        *((code, "zh-hans") for code in ("zh-CN,zh;q=0.9", "zh-SG", "zh-Hans", "zh-Hans-HK")),
        ("zh-Hant-CN", "zh-hant"),
        ("fr, zh-hk;q=0.8, en;q=0.5", "zh-hant"),
        ("en-HK, zh-HK;q=0.9", "en"),
        ("fr", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, heats, asked, spoken):
    for other in ("en", "zh-HK", "zh-CN"):
        client.get("/e/cup/", headers={"Accept-Language": other})
    assert (
        f'<html lang="{spoken}">' in client.get("/e/cup/", headers={"Accept-Language": asked}).text
    )


def test_the_switch_overrides_the_browser_and_leads_only_to_our_own_pages(client, heats):
    headers = {"Accept-Language": "zh-HK", "Referer": "http://testserver/e/cup/?lang=zh-hant"}
    assert client.get("/language/?lang=en", headers=headers).url.endswith("/e/cup/?lang=en")
    assert '<html lang="en">' in client.get("/e/cup/", headers=headers).text
    assert client.get("/language/?lang=en&next=//elsewhere.invalid/").url == "/"

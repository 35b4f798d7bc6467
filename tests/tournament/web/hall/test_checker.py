"""The checker's page with no script, its API, and the crib."""

import re
from html import unescape

import pytest

from games.jiaxing_atom.table import ATOM
from tests.builders import set_up
from tournament.models import Event

SPADES, HEARTS = "4S 6S 8S 10S QS", "3H 5H 7H 9H AH"
WEAK = "3D 3S 4C 5H 6D 6C 7S 8H 9D 9C 10S JH KC"

pytestmark = pytest.mark.django_db


def tap(client, keys, path="/check/", **query):
    """Each tap sends the form as a browser does: its hidden fields, and the button."""
    page = client.get(path, query).text
    for key in keys.split():
        assert f'name="tap" value="{key}"' in page
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page)
        page = client.get(path, {**dict(hidden), "tap": key}).text
    return unescape(page)


def test_two_plays_are_tapped_named_and_compared(client):
    page = tap(client, "9D 3C 3C 9S second 9H 9C 4D undo")
    assert page.count("<b>pair</b>") == 2
    assert "Yes, this beats that." in page
    assert "Both are pairs, and 9♠ is higher than 9♥." in page
    assert 'data-address="?first=9D+9S&second=9H+9C&at=second"' in page


def test_a_sixth_card_is_refused_and_the_five_stay(client):
    page = tap(client, "2D", first=SPADES)
    assert "There is no room for more cards here." in page
    assert "<b>flush</b>" in page


def test_atom_asks_for_the_knife_and_takes_several_of_a_card_and_jokers(client):
    assert "Which rank is the knife?" in tap(client, "", game="jiaxing-atom")
    page = tap(client, "7 2S 2S 2S BIG second 7D", game="jiaxing-atom")
    assert "No, neither can be played on the other." in page
    page = tap(client, "knife 8", game="jiaxing-atom", knife="7", first="2S 2S 2S BIG", second="7D")
    assert "A bomb is a higher kind than a single." in page


def test_a_claim_of_a_redeal_is_answered_at_the_thirteenth_card(client):
    assert "12 of 13 cards" in tap(client, "dealt", dealt=WEAK[:-3])
    assert "Yes, if no card has been played." in tap(client, "dealt KC", dealt=WEAK[:-3])
    assert "These cards have an A or a 2: A♣." in tap(client, "dealt AC", dealt=WEAK[:-3])


def test_an_events_checker_crib_and_api_follow_its_rules(client):
    set_up()
    Event.objects.update(flush_order="suit_first")
    plays = {"first": SPADES, "second": HEARTS}
    assert "No, that beats this." in tap(client, "", **plays)
    page = tap(client, "first", "/e/cup/check/", table="H1", **plays)
    assert "Yes, this beats that." in page
    assert '<a href="/e/cup/referee/H1/pad/?lang=en"' in page
    assert "Flushes: the suit first" in client.get("/e/cup/check/crib/").text
    assert "Flushes: the highest card" in client.get("/check/crib/").text
    assert client.get("/api/v1/events/cup/check/", plays | {"dealt": WEAK}).json() == {
        "comparison": {
            "verdict": "first",
            "reason": "Both are flushes, and ♠ is higher than ♥. "
            "Under these rules, the suit comes first.",
            "names": ["flush", "flush"],
        },
        "claim": {
            "stands": True,
            "reason": "These cards have no A, no 2 and at most two of J, Q and K.",
        },
    }


def test_an_atom_events_checker_and_crib_are_atoms_whatever_the_address_says(client):
    set_up(game=ATOM)
    Event.objects.update(knife_bombs="by_length")
    plays = {"knife": "7", "first": "7D 7C 7H 7S", "second": "AD AC AC AH AS", "game": "big-two"}
    rule = "a bomb of knives does not beat a longer bomb"
    assert rule in tap(client, "", "/e/cup/check/", **plays)
    assert rule in client.get("/e/cup/check/crib/").text


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("first=9X&second=3D", "first", "“9X” is not a card."),
        ("first=3D&second=BIG", "second", "“BIG” is not a card."),
        ("first=3D,3d&second=4D", "first", "3♦ is there 2 times, and the pack has only 1."),
        ("first=3D,4D,5D,6D,7D,8D", "first", "Too many cards: this game allows 5 here."),
        ("game=jiaxing-atom&knife=1", "knife", "“1” cannot be the knife in this game."),
    ],
)
def test_the_page_and_the_api_name_what_is_wrong_with_an_address(client, query, field, words):
    page, reply = client.get(f"/check/?{query}"), client.get(f"/api/v1/check/?{query}")
    assert page.status_code == reply.status_code == 400
    assert words in page.text
    assert words in reply.json()[field][0]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("first=3D", "second"),
        ("dealt=3D,4D", "dealt"),
        ("game=jiaxing-atom&first=3D&second=4D", "knife"),
        ("game=snap", "game"),
    ],
)
def test_the_api_names_the_part_that_is_missing(client, query, field):
    reply = client.get(f"/api/v1/check/?{query}")
    assert reply.status_code == 400
    assert field in reply.json()

"""Anybody can search the board for a name as it is shown, and open that player's path."""

import re

import pytest

from games.jiaxing_atom.table import ATOM
from tests import builders
from tests.builders import ADMIN, enter, seat, set_up, set_up_club
from tournament.changes.events import change_event, change_privacy
from tournament.changes.players import add_players

NAMES = ["陳曉晴", "陳大文", "José Ho", "Jason Ho"]


@pytest.fixture
def club(db):
    event = set_up_club(4, count=1, hands=2)
    for each, name in zip(event.players.all(), NAMES, strict=True):
        event.players.filter(pk=each.pk).update(name=name)
    seat(event, "round-1", NAMES)
    return event


def found(client, typed, slug="club"):
    return [each.name for each in client.get(f"/e/{slug}/search/", {"q": typed}).context["found"]]


@pytest.mark.parametrize(
    ("display", "searches"),
    [
        (
            "full",
            {
                "陳": ["陳大文", "陳曉晴"],
                "陳 曉晴": ["陳曉晴"],
                "ho ＪＯＳＥ": ["José Ho"],
                "?": [],
            },
        ),
        ("short", {"陳曉晴": ["陳○晴"], "陳小晴": ["陳○晴"], "曉": [], "Jason Ho": ["Jason H."]}),
        ("hidden", {"陳曉晴": [], "Jason": [], "3": ["Player 3"], "": []}),
    ],
)
def test_a_search_knows_only_the_names_as_they_are_shown(client, club, display, searches):
    change_privacy(event=club, name_display=display, by=ADMIN)
    assert {typed: found(client, typed) for typed in searches} == searches


def test_at_the_schools_event_those_seated_are_found_and_their_paths_open(client, db):
    event = set_up("cup", heats=2, semis=0)
    change_event(event=event, public=True, by=ADMIN)
    seat(event, "heats")
    add_players(event=event, players=[("Unseated", event.teams.first())], by=ADMIN)
    third = builders.standings(event).tables["H2"].seats[2]
    name, path = event.players.get(pk=third.player).name, f"/e/cup/players/{third.player}/"
    board = client.get("/e/cup/").text
    assert 'action="/e/cup/search/"' in board
    assert path in board

    reply = client.get("/e/cup/search/", {"q": name})
    assert [(each.table, each.seat) for each in reply.context["found"]] == [("H2", 3)]
    assert path in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert client.get(path).context["side"] == third.team
    assert found(client, "Unseated", "cup") == []


def hands_shown(client):
    rows = re.findall(r'<p class="hands">(.*?)</p>', client.get("/e/club/").text, re.DOTALL)
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in rows]


def test_seat_numbers_give_way_to_scores_with_the_cards_left_behind_them(client, club):
    assert hands_shown(client) == ["Seat 1", "Seat 2", "Seat 3", "Seat 4"]
    enter(club, "R1-1", 1, 0, 2, 11, 13)
    assert hands_shown(client) == ["0", "2", "22 11 left", "39 13 left"]


def test_atom_has_five_seats_and_no_cards_left(client, db):
    event = set_up_club(5, count=1, hands=2, game=ATOM)
    seat(event, "round-1")
    assert hands_shown(client) == [f"Seat {number}" for number in range(1, 6)]
    builders.win(event, "R1-1", 1, 1, 3)
    assert [len(row.split()) for row in hands_shown(client)] == [1] * 5

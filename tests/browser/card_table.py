"""The first table of a `Hall`, with its players at their phones."""

from playwright.sync_api import expect

from games.cards import PACK
from games.catalogue import TABLE_GAMES
from tests.processes import http

PLAY = "tables/H1/play/"
CORNER = {"x": 12, "y": 22}
"""Where to tap a card. The next one covers the rest of it."""
SHORT_BIG_TWO = {"deal": [list(PACK[suit::4]) for suit in range(4)]}
"""Each seat has a whole suit. Seat 1 has the diamonds, and so opens."""
_ATOMS = sorted(TABLE_GAMES["jiaxing-atom"].pack)
SHORT_ATOM = {"deal": [_ATOMS[at : at + 54] for at in range(0, 270, 54)], "knife": "7", "banker": 1}
"""Each seat has three or four ranks. Seat 1 has every 10 and 2, and fourteen 3s."""


def issue_link(hall, seat):
    name = hall.people[seat - 1][0]
    [player] = (each for each in hall.call("GET", "players/")["players"] if each["player"] == name)
    return hall.call("POST", f"players/{player['id']}/link/")


def move(hall, link, number, *cards):
    """As the holder of this link, with no phone."""
    url = f"{hall.server.url}/api/v1/events/{hall.slug}/{PLAY}1/moves/{number}/"
    assert http(url, {"cards": cards}, token=link["token"], method="PUT")[0] == 201


def pick(phone, *cards):
    for card in cards:
        unchosen = phone.page.locator(f'#hand [data-card="{card}"][aria-pressed="false"]')
        unchosen.first.tap(position=CORNER)


def chosen(phone):
    raised = phone.page.locator('#hand [aria-pressed="true"]')
    return raised.evaluate_all("cards => cards.map((each) => each.dataset.card)")


def press(phone, button):
    expect(phone.page.locator(f"#{button}")).not_to_have_attribute("aria-disabled", "true")
    phone.page.locator(f"#{button}").tap()


def moves(hall):
    return [(each["seat"], *each["cards"]) for each in hall.call("GET", PLAY)["moves"]]

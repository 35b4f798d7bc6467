"""Playing on phones, against the real server."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from games.cards import PACK
from tests.browser.card_table import (
    CORNER,
    PLAY,
    SHORT_ATOM,
    SHORT_BIG_TWO,
    chosen,
    issue_link,
    move,
    moves,
    pick,
    press,
)
from tests.browser.hall import AtomHall, Hall
from tests.browser.people import PHONE, PROJECTOR
from tests.processes import Daidee

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    with Daidee(tmp_path_factory.mktemp("phones") / "data") as daidee:
        token = daidee.superuser_token()
        daidee.serve(killable=True)
        yield daidee, token


@pytest.fixture
def open_hall(installation):
    daidee, token = installation
    return lambda kind: kind(daidee.servers[-1], token, f"cup-{uuid4().hex[:8]}")


@pytest.fixture
def sit_down(person):
    def at_own_page(hall, seat, locale="en"):
        phone = person(hall.server, SHORT_PHONE, locale, reduced_motion="reduce")
        phone.go(issue_link(hall, seat)["url"])
        return phone

    return at_own_page


def play(phone, *cards):
    pick(phone, *cards)
    press(phone, "play")


def pass_round(phones):
    for phone in phones:
        press(phone, "pass")


def pass_through_a_restart(phone, hall, daidee):
    hall.server.kill()
    press(phone, "pass")
    phone.sees("Your move is kept on this phone, and is being sent again.")
    phone.sees("Lost contact. Trying again…")
    hall.server = daidee.serve(port=hall.server.port, killable=True)


def test_four_phones_play_big_two_to_the_board_and_the_replay(
    installation, open_hall, sit_down, person
):
    hall = open_hall(Hall)
    hall.call("PATCH", "", {"public": True})
    phones = [sit_down(hall, seat) for seat in (1, 2, 3)] + [sit_down(hall, 4, "zh-HK")]
    first, second, third, fourth = phones
    hall.call("POST", PLAY, SHORT_BIG_TWO)
    first.sees("You open: play 3♦, alone or in a combination.")

    screen = person(hall.server, PROJECTOR)
    screen.context.add_cookies(first.context.cookies())
    screen.go(f"/e/{hall.slug}/")
    screen.click("Watch the play")
    screen.sees("It is 陳一's turn.")
    expect(screen.page.locator("#own")).to_be_hidden()

    play(first, "4D")
    first.sees("The first play of hand 1 must contain 3♦.")
    pick(second, "AC")
    first.look("table-refused")
    play(first, "3D", "5D", "6D", "7D")
    second.sees("Your turn: beat the %(name)s, or pass.", name="straight flush")
    assert chosen(second) == ["AC"]
    screen.look("table-watched")
    pass_round([second, third, fourth])

    first.page.reload()
    play(first, "8D", "9D", "10D", "JD", "QD")
    second.sees("Your turn")
    pass_through_a_restart(second, hall, installation[0])
    pass_round([third, fourth])

    play(first, "KD")
    pass_round([second, third, fourth])
    play(first, "AD")
    pass_round([second, third, fourth])
    expect(fourth.page.locator("#warning")).to_contain_text("陳一")
    fourth.look("table-warning")
    assert len(moves(hall)) == 15
    press(fourth, "anyway")
    play(first, "2D")

    screen.sees("陳一 wins.")
    expect(first.page.locator("#scores td:last-child")).to_have_text(["0", "0", "0", "117"])
    first.look("table-finished")
    screen.click("Board")
    screen.sees("117", within="#H1")
    with first.page.expect_response(
        lambda to: to.url.endswith("/me/") and "replays" in to.frame.url
    ):
        first.click("Replay")
    first.sees("Move 0 of 17")
    hall.call("POST", PLAY, {})
    expect(first.page.locator("#hand .card")).to_have_count(13)


def test_five_phones_play_atom_in_a_private_event(installation, open_hall, sit_down):
    hall = open_hall(AtomHall)
    hall.call("POST", PLAY, SHORT_ATOM)
    banker, *others = phones = [sit_down(hall, seat) for seat in range(1, 6)]
    for phone in phones:
        phone.click("Your cards are dealt: play")

    for choice in ("10", "♣"):
        banker.page.locator("#calling").get_by_text(choice, exact=True).tap()
    banker.sees("You hold 5 of this card.")
    banker.look("table-calling")
    press(banker, "play")
    others[0].sees("Other side, in secret", within="#seat-2")
    expect(others[0].page.locator("#seat-3 .chip")).to_have_count(0)

    # A tap takes a card and the rest of its rank.
    play(banker, "10D")
    others[0].sees("陳一: bomb ×20", "200 points at stake")
    others[0].look("table-atom")
    # On its side, a phone still shows every card clear of the buttons.
    sideways = others[1].page
    sideways.set_viewport_size({"width": 740, "height": 360})
    hand, buttons = (sideways.locator(each).bounding_box() for each in ("#hand", "#buttons"))
    assert hand["y"] + hand["height"] <= buttons["y"] + 1 <= 361 - buttons["height"]
    pass_round(others)
    others[0].sees("200 captured", within="#seat-1")
    banker.page.reload()
    play(banker, "2D")
    others[0].sees("Your turn")
    pass_through_a_restart(others[0], hall, installation[0])
    pass_round(others[1:])
    play(banker, "3D")

    others[0].sees("The hand is over: one side has played all its cards.", "Bea still holds cards.")
    assert hall.hands() == [[1]]
    others[0].click("Replay")
    others[0].sees("Move 0 of 11")
    others[0].click("My page")
    others[0].sees("1 of 5 played")


def test_a_move_outlasts_a_wifi_sign_in_page_and_a_reload(open_hall, sit_down):
    hall = open_hall(Hall)
    hall.call("POST", PLAY, SHORT_BIG_TWO)
    phone = sit_down(hall, 1)
    phone.click("Your cards are dealt: play")
    phone.page.route("**/moves/*/", lambda route: route.fulfill(json={"welcome": "guest"}))

    phone.page.locator("#hand .card").first.focus()
    for key in ("Space", *["ArrowRight", "Space"] * 4):
        phone.page.keyboard.press(key)
    phone.page.locator("#play").press("Enter")
    phone.sees("Your move is kept on this phone, and is being sent again.")
    phone.page.reload()
    phone.sees("Your move is kept on this phone, and is being sent again.")
    assert moves(hall) == []

    phone.page.unroute("**/moves/*/")
    phone.sees("It is Bea's turn.")
    assert moves(hall) == [(1, "3D", "4D", "5D", "6D", "7D")]


def test_a_player_at_practice_is_told_of_a_real_deal(open_hall, sit_down):
    hall = open_hall(Hall)
    phone = sit_down(hall, 1)
    phone.click("Practice")
    with phone.page.expect_response("**/me/"):
        phone.click("Play the computer")
    practice = phone.page.url
    hall.call("POST", PLAY, SHORT_BIG_TWO)
    phone.sees("H1", within="h1")
    phone.go(practice)
    phone.sees("Your cards are dealt: play")
    phone.look("practice-real-hand")
    phone.click("Your cards are dealt: play")
    phone.sees("H1", within="h1")


def test_a_sweep_chooses_and_a_valid_claim_has_the_hand_dealt_again(open_hall, sit_down):
    hall = open_hall(Hall)
    first = hall.call("POST", PLAY, {"deal": [PACK[at : at + 13] for at in range(0, 52, 13)]})
    phone = sit_down(hall, 1)
    phone.click("Your cards are dealt: play")
    phone.click("By suit")
    start, end = (phone.page.locator(f'#hand [data-card="{card}"]') for card in ("4D", "3C"))
    start.drag_to(end, source_position=CORNER, target_position=CORNER)
    assert chosen(phone) == ["4D", "5D", "6D", "3C"]

    phone.click("Your cards allow a redeal: claim it")
    phone.sees("Those cards were thrown in.")
    assert hall.call("GET", PLAY)["deal_id"] != first["deal_id"]
    assert chosen(phone) == []


def test_the_second_half_of_a_double_tap_does_not_pass_the_next_turn(open_hall, sit_down):
    hall = open_hall(Hall)
    hall.call("POST", PLAY, SHORT_BIG_TWO)
    phone, links = sit_down(hall, 2), {seat: issue_link(hall, seat) for seat in (1, 3, 4)}
    move(hall, links[1], 1, "3D")
    phone.page.clock.install(time=0)
    phone.click("Your cards are dealt: play")
    phone.sees("Your turn")
    phone.page.clock.pause_at(600)
    phone.page.clock.run_for(1000)
    press(phone, "pass")
    phone.sees("It is Christopher Lau's turn.")
    for seat, number, *cards in [(3, 3), (4, 4), (1, 5, "4D")]:
        move(hall, links[seat], number, *cards)
    phone.sees("Your turn")
    phone.page.locator("#pass").tap(force=True)
    phone.page.clock.resume()
    play(phone, "5C")
    phone.sees("It is Christopher Lau's turn.")
    assert moves(hall)[-1] == (2, "5C")


def test_a_player_is_told_of_all_that_staff_do(open_hall, sit_down):
    hall = open_hall(Hall)
    hall.call("PATCH", "self-service/", {"deal_when_ready": True})
    phone, other = sit_down(hall, 1), sit_down(hall, 2)
    phone.page.clock.install(time=0)
    for each in (phone, other):
        each.click("Go to the table and say Ready")
    phone.click("Ready for hand {number}", number=1)
    other.sees("Ready", within="#seat-1")
    phone.look("table-ready")
    phone.page.clock.pause_at(600)
    phone.click("I am not ready")
    expect(other.page.locator("#seat-1")).not_to_contain_text("Ready")
    # Ready has taken that button's place, under the second half of a double tap.
    expect(phone.page.locator("#ready")).to_have_css("pointer-events", "none")
    phone.page.clock.resume()
    phone.click("Ready for hand {number}", number=1)

    hall.call("POST", PLAY, SHORT_BIG_TWO)
    press(phone, "hint")
    expect(phone.page.locator('#hand [data-card="3D"]')).to_have_attribute("aria-pressed", "true")
    hall.call("PUT", f"{PLAY}1/pause/", {"paused": True})
    phone.sees("The referee has paused this table.")
    expect(phone.page.locator("#play")).to_have_attribute("aria-disabled", "true")

    substitute = {"seat": 1, "from_hand": 1, "player": "Reserve", "team": "Y08+"}
    hall.call("POST", "tables/H1/substitutions/", substitute)
    phone.sees("You no longer have a seat here.")
    expect(phone.page.locator("#hand .card")).to_have_count(0)
    hall.call("POST", f"{PLAY}1/void/", {"reason": "A card was shown"})
    other.sees("Those cards were thrown in.")
    issue_link(hall, 2)
    other.sees("You no longer have a seat here.")

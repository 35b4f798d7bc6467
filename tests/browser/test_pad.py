"""A referee's phone, on a good day and on a bad one."""

import json
import re
from itertools import product
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from games.big_two.points import Result, next_leader, score
from games.big_two.rules import Rules
from games.big_two.seats import SEATS, seat_before
from tests.browser.hall import Hall
from tests.browser.people import PHONE, Person, chromium_path

pytestmark = pytest.mark.browser

HANDS = "**/hands/*/"


@pytest.fixture
def referee(hall, person):
    referee = hall.join(person(hall.server, PHONE))
    referee.sees("Hand 1 of 7")
    return referee


def test_a_scanned_code_leads_to_a_saved_hand_in_five_taps(hall, person):
    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/")
    organiser.click("Assign the referees")
    organiser.click("Make slips for every table")
    organiser.look("slips")
    organiser.click(f"Print for {hall.server.url}")
    organiser.look("slips-print")

    referee = person(hall.server, PHONE)
    referee.go(organiser.page.locator(".qr title").first.text_content())
    referee.fill("Your name", "Mei")
    referee.look("join")
    referee.click("Sign in")
    referee.sees("H1 · Hand 1 of 7", "3♦ leads · 1→2→3→4")
    referee.look("pad-empty")
    page = referee.page
    for target in page.locator("main :is(button, a):visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert page.locator("#clock").bounding_box()["y"] + 44 <= 640
    expect(page.locator("input, textarea, select")).to_have_count(0)

    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++)")
    referee.tap_counts(3, 0, 10, 13)
    expect(page.locator(".gain")).to_have_text(["+3", "+0", "+20", "+39"])
    referee.look("pad-preview")
    page.locator("#save").tap()
    referee.sees("Hand 1 is saved.", "Hand 2 of 7", "Bea leads · 4→3→2→1", "Total 39")
    assert page.evaluate("window.taps") == 5

    referee.enter_hand(0, 1, 2, 3, ruling="Bea did not block")
    referee.tap_counts(5, 6, 2, 9)
    referee.look("pad-timeout")
    referee.enter_hand(ruling="Bea")
    assert page.evaluate("window.taps") == 5 + 6 + 6
    referee.sees("Hand 3 is saved.", "Christopher Lau leads", "Total 24")
    referee.look("pad-saved")
    assert "H1: Mei (Referee 1) entered hand 1: cards left 3, 0, 10, 13." in hall.history()


def test_three_hands_entered_offline_survive_the_browser_and_are_each_stored_once(
    daidee, chromium, tmp_path
):
    # A name other than localhost, so that the browser treats this as the hall's plain HTTP.
    daidee.environment["DAIDEE_HOSTS"] = "hall.test,127.0.0.1"
    token, server = daidee.superuser_token(), daidee.serve()
    hall = Hall(server, token, "cup")
    origin = f"http://hall.test:{server.port}"

    def open_browser():
        context = chromium.browser_type.launch_persistent_context(
            tmp_path / "phone",
            executable_path=chromium_path(),
            args=["--host-resolver-rules=MAP hall.test 127.0.0.1", "--no-proxy-server"],
            base_url=origin,
            **PHONE,
        )
        return Person(context, origin)

    referee = hall.join(open_browser())
    referee.has_sent_all()
    assert not referee.page.evaluate("isSecureContext")
    server.stop()
    hands = [[0, 1, 2, 3], [4, 0, 5, 6], [7, 8, 0, 9]]
    for hand in hands:
        referee.enter_hand(*hand)
    referee.sees("Offline · 3 not sent")
    referee.context.close()

    referee = open_browser()
    referee.go(hall.pad)
    referee.sees("Offline · 3 not sent", "Hand 4 of 7", "Christopher Lau leads")
    referee.sees("H1 hand 2: cards left Not sent 陳一 4 Bea 0 Christopher Lau 5 黃老師 6")
    referee.look("pad-offline")
    daidee.serve(port=server.port)
    referee.has_sent_all()
    referee.context.close()
    assert hall.hands() == hands
    assert sum("entered hand" in sentence for sentence in hall.history()) == 3
    assert not referee.problems


def test_a_reply_lost_after_the_server_stored_the_hand(hall, referee):
    referee.page.route(HANDS, lambda route: (route.fetch(), route.abort()))
    referee.enter_hand(0, 1, 2, 3)
    referee.sees("Total 3", "1 not sent", "Hand 2 of 7")
    assert hall.hands() == [[0, 1, 2, 3]]
    referee.page.unroute_all(behavior="wait")
    referee.has_sent_all()
    assert len(hall.call("GET", "tables/H1/hands/1/versions/")) == len(hall.hands()) == 1


@pytest.mark.parametrize("answer", ["<h1>Welcome to the school's wifi</h1>", '{"ok": true}'])
def test_a_wifi_sign_in_page_that_answers_200_saves_nothing(hall, referee, answer):
    referee.page.route("**/api/**", lambda route: route.fulfill(status=200, body=answer))
    referee.enter_hand(0, 1, 2, 3)
    referee.sees("Offline · 1 not sent")
    expect(referee.page.get_by_text("Hand 1 is saved.")).to_have_count(0)
    assert hall.hands() == []
    referee.page.unroute_all()
    referee.sees("Hand 1 is saved.")
    assert hall.hands() == [[0, 1, 2, 3]]


def test_hands_wait_out_a_sign_in_that_expired(hall, referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    referee.enter_hand(4, 0, 5, 6)
    referee.context.clear_cookies()
    referee.context.set_offline(False)
    referee.sees("This phone is not signed in.", "2 not sent")
    referee.look("pad-signed-out")
    hall.join(referee)
    referee.sees("Hand 2 is saved.")
    assert hall.hands() == [[0, 1, 2, 3], [4, 0, 5, 6]]


@pytest.mark.parametrize(
    ("choice", "stored"),
    [("Keep the stored one", [0, 1, 2, 3]), ("Replace it with mine", [0, 1, 2, 9])],
)
def test_two_people_enter_different_results(hall, referee, person, choice, stored):
    other = hall.join(person(hall.server, PHONE), name="Sam")
    referee.tap_counts(0, 1)
    other.enter_hand(0, 1, 2, 3)
    # The first phone hears of that half-way through the same hand, which must stay hand 1.
    referee.sees("Total 3", "Hand 1 of 7")
    referee.enter_hand(2, 9)
    referee.sees("Stored, from Sam", "黃老師 3", "On this phone", "黃老師 9", within="#conflicts")
    referee.look("pad-rival")
    assert hall.hands() == [[0, 1, 2, 3]]
    referee.click(choice)
    referee.has_sent_all()
    assert hall.hands() == [stored]


def test_a_waiting_hand_arrives_after_its_table_was_reseated(hall, referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    seating = hall.call("GET", "stages/heats/proposal/")["seating"]
    hall.call("PUT", "stages/heats/seating/", {"seating": seating[::-1], "replaces": 1})
    referee.context.set_offline(False)
    referee.sees("has been reseated", "陳一 0", "Seated now 陳一 II", within="#conflicts")
    referee.look("pad-reseated")
    assert hall.hands() == []
    referee.click("They played it: enter it for them")
    referee.click("Save hand 1")
    referee.sees("Hand 1 is saved.")
    assert hall.hands() == [[0, 1, 2, 3]]


def test_a_waiting_hand_can_be_changed_before_it_is_sent(hall, referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    referee.click("Change")
    referee.page.locator(".tile").last.tap()
    referee.enter_hand(8)
    referee.context.set_offline(False)
    referee.has_sent_all()
    assert hall.hands() == [[0, 1, 2, 8]]


def test_the_clock_warns_survives_a_reload_and_only_offers_the_time_out(hall, person):
    referee = person(hall.server, PHONE)
    page, clock = referee.page, referee.page.locator("#clock")
    page.add_init_script("""
        window.signals = [];
        navigator.vibrate = () => signals.push("buzz");
        OscillatorNode.prototype.start = () => signals.push("tone");
        OscillatorNode.prototype.stop = () => {};
    """)
    hall.join(referee)
    now = 1_800_000_000
    page.clock.set_fixed_time(now)
    referee.click("Start 30 seconds")
    page.clock.set_fixed_time(now + 12)
    page.reload()
    referee.context.set_offline(True)
    referee.sees("18 · Next player")
    referee.click("18 · Next player")
    page.clock.set_fixed_time(now + 12 + 21)
    expect(clock).to_have_attribute("data-phase", "warning")
    referee.look("clock-warning")
    page.clock.set_fixed_time(now + 12 + 31)
    referee.sees("Time is up")
    referee.look("clock-out")
    assert page.evaluate("signals") == ["buzz", "tone"] * 2
    expect(page.locator(".unsent")).to_have_count(0)

    referee.click("Rule a time-out")
    referee.enter_hand(5, 6, 2, 9, ruling="Bea")
    referee.context.set_offline(False)
    referee.sees("Hand 1: Bea timed out")


def test_the_pad_leads_to_every_other_ruling(hall, referee, person):
    referee.enter_hand(0, 1, 2, 3)
    referee.click("Void hand 1")
    referee.fill("Reason", "An exposed card")
    referee.click("Void the hand")
    referee.click("Make this change")
    referee.sees("Hand 1 of 7", "Online")
    referee.enter_hand(0, 4, 4, 9)
    referee.sees("Hand 1 is saved.")
    referee.click("Correct hand 1")
    referee.page.locator("[name=cards_4]").fill("8")
    referee.fill("Reason", "Miscounted")
    referee.click("Replace the stored hand")
    referee.click("Make this change")
    referee.click("Seat a substitute")
    referee.tick("Seat 4: 黃老師")
    referee.fill("Who takes the seat?", "何五")
    referee.look("substitute")
    referee.click("Seat the substitute")
    referee.sees("4 · 何五", "Total 8")

    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/")
    referee.click("Call the organiser")
    organiser.sees("H1 is calling you: Mei")
    referee.sees("The organiser is called")
    organiser.click("Answered")
    referee.sees("Call the organiser")

    hall.call("POST", "tables/H1/close/", {"reason": "The bell"})
    referee.sees("Bea, Christopher Lau are level across the line.")
    referee.look("pad-tie")


def test_a_code_is_for_one_phone_its_own_tables_and_until_it_is_revoked(hall, person):
    slip = hall.slip("H1")
    first, second = (hall.join(person(hall.server, PHONE), slip, name) for name in ("Mei", "Sam"))
    first.go(f"/e/{hall.slug}/referee/H2/pad/")
    first.sees("Table H2 is not yours.")
    expect(first.page.locator("#keys")).to_be_hidden()
    first.look("pad-not-yours")

    second.sees("the organiser has to let yours in")
    second.look("join-waiting")
    organiser = person(hall.server)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/")
    organiser.look("control-waiting")
    organiser.click("Let in")
    second.sees("Hand 1 of 7")

    organiser.click("Referees")
    organiser.click("Change Referee 1")
    organiser.click("Revoke")
    second.enter_hand(0, 1, 2, 3)
    second.sees("This phone is not signed in.", "1 not sent")
    hall.join(first, slip)
    first.sees("That slip was revoked.")
    first.look("join-revoked")
    assert hall.hands() == []


def test_the_preview_agrees_with_the_rules(shared_server, person):
    hall = Hall(*shared_server, slug="preview", double_from=7)
    referee = hall.join(person(hall.server, PHONE))
    rng, cases = Random(1), []
    for number, seat, _ in product((1, 2), SEATS, range(100)):
        cards = [rng.randint(1, rng.choice((3, 13))) for _ in SEATS]
        won = tuple(0 if each == seat else cards[each - 1] for each in SEATS)
        results = [
            Result(tuple(cards), seat),
            Result(won),
            Result(won, None, seat_before(seat, number)),
        ]
        cases += [(number, result) for result in results]

    module = re.sub(
        r"pad\.js$", "preview.js", referee.page.locator("script[src]").get_attribute("src")
    )
    previews = referee.page.evaluate(
        """async ([module, rules, cases]) => {
            const preview = await import(module);
            return cases.map(([number, hand]) => [
                preview.previewPoints(rules, hand),
                preview.nextLeader(rules, number, hand),
                hand.failed_to_block && preview.seatBeforeWinner(rules, number, hand.cards_left),
            ]);
        }""",
        [module, hall.call("GET", "tables/H1/"), json.loads(msgspec.json.encode(cases))],
    )
    assert previews == [
        [
            list(score(result, Rules(double_from=7))),
            next_leader(result, number),
            result.failed_to_block,
        ]
        for number, result in cases
    ]


def test_the_control_page_hears_when_a_phone_reaches_it(daidee, person):
    daidee.environment["DAIDEE_HOSTS"] = "hall.localhost,127.0.0.1"
    token, server = daidee.superuser_token(), daidee.serve()
    Hall(server, token, "cup")
    server.url = f"http://hall.localhost:{server.port}"
    organiser, phone = person(server), person(server, PHONE)
    organiser.sign_in("head")
    organiser.go("/e/cup/control/")
    organiser.click("Can a phone reach me?")
    organiser.sees("Waiting for the phone", "hotspot", "fixed address")
    organiser.look("network")
    phone.go(organiser.page.locator(".qr title").text_content())
    phone.sees("This phone can reach Daidee")
    organiser.sees("Yes: a phone has reached Daidee.")


def test_the_unsent_hands_of_every_table_go_along_to_a_new_address(hall, person):
    referee = hall.join(person(hall.server, PHONE), hall.slip("H1", "H2"))
    referee.context.route(HANDS, lambda route: route.abort())
    for table, cards_left in (("H2", (0, 4, 5, 6)), ("H1", (1, 0, 2, 3))):
        referee.go(hall.pad.replace("H1", table))
        referee.sees(f"{table} · Hand 1 of 7")
        referee.enter_hand(*cards_left)
    referee.context.route(f"{hall.server.url}/**", lambda route: route.abort())
    moved = f"http://localhost:{hall.server.port}"
    referee.origins.append(moved)
    referee.page.once("dialog", lambda prompt: prompt.accept(moved))
    referee.click("Daidee has a new address")
    referee.sees("Check H1 hand 1", "Check H2 hand 1")
    referee.context.unroute(HANDS)
    referee.go(f"{moved}/join/#{hall.slip('H1', 'H2')['code']}")
    referee.fill("Your name", "Mei")
    referee.click("Sign in")
    referee.go(moved + hall.pad)
    for left in (1, 0):
        referee.click("Send it")
        expect(referee.page.locator("#conflicts > *")).to_have_count(left)
    referee.has_sent_all()
    assert hall.hands() == [[1, 0, 2, 3]]
    assert hall.call("GET", "tables/H2/hands/1/")["cards_left"] == [0, 4, 5, 6]


IOS_15 = """
  delete AbortSignal.timeout;
  delete HTMLFormElement.prototype.requestSubmit;
  window.FormData = class extends FormData { constructor(form) { super(form); } };
"""


def test_a_hand_and_a_call_need_nothing_that_an_old_iphone_lacks(hall, person):
    referee, organiser = person(hall.server, PHONE), person(hall.server, PHONE)
    for each in (referee, organiser):
        each.context.add_init_script(IOS_15)
    organiser.sign_in("head")
    organiser.go(f"/e/{hall.slug}/control/")
    hall.join(referee).enter_hand(0, 1, 2, 3)
    referee.sees("Hand 1 is saved.")
    referee.click("Call the organiser")
    referee.sees("The organiser is called")
    organiser.page.locator("button[name=answer]").click()
    expect(referee.page.locator("#call")).to_have_text("Call the organiser")


def test_a_call_that_does_not_get_through_says_so(referee):
    referee.page.route("**/calls/", lambda route: route.abort())
    with referee.page.expect_event("dialog") as shown:
        referee.page.locator("#call").evaluate("button => button.click()")
    assert "did not get through" in shown.value.message
    shown.value.dismiss()


def test_a_browser_that_blocks_storage_is_told_to_use_the_score_sheet(hall, person):
    referee = person(hall.server, PHONE)
    referee.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })"
    )
    hall.join(referee).sees("This browser will not keep anything")

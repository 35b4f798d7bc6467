"""A referee's phone: its keys, its screen, and what it leads to."""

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
from scoring.totals import Counting, tally_sheet
from tests.browser.hall import TEAMS, Hall
from tests.browser.people import PHONE
from tests.builders import recorded_hand

pytestmark = pytest.mark.thorough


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
    referee.sees("H1 · Hand 1 of 7", "Deal from any seat · 3♦ leads · 1→2→3→4 anticlockwise")
    referee.look("pad-empty")
    page = referee.page
    for target in page.locator("main :is(button, a):visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    expect(page.locator("#clock")).to_be_in_viewport(ratio=1)
    expect(page.locator(":is(input, textarea, select):visible")).to_have_count(0)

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
        r"pad\.js$", "big_two/preview.js", referee.page.locator("head script").get_attribute("src")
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


def test_the_provisional_totals_agree_with_the_rules(hall, referee):
    rng, cases = Random(1), []
    for played, counted, always in product(range(1, 10), (1, 5), (True, False)):
        offenders = [rng.choice((None, 1, 2)) for _ in range(played)]
        results = [
            Result((*(rng.randint(1, 13) for _ in range(3)), 1 if seat else 0), seat)
            for seat in offenders
        ]
        cases.append((Counting(9, counted, always), results))
    previews = referee.page.evaluate(
        """async ([state, cases]) => {
            const module = new URL("big_two/preview.js", document.scripts[0].src);
            const { previewTotals } = await import(module);
            return cases.map(([counting, hands]) =>
                previewTotals({ ...state, ...counting, hands_counted: counting.counted }, hands));
        }""",
        [hall.call("GET", "tables/H1/"), msgspec.to_builtins(cases)],
    )
    assert previews == [
        [seat.total for seat in tally_sheet(results, Rules(), counting)]
        for counting, results in cases
    ]


def test_a_ruling_stays_while_the_winner_is_the_same(referee):
    tiles, gains = referee.page.locator(".tile"), referee.page.locator(".gain")
    referee.tap_counts(0, 3, 3, 5)
    referee.click("黃老師 did not block")
    tiles.nth(1).tap()
    referee.tap_counts(4)
    expect(gains).to_have_text(["+0", "+0", "+0", "+12"])
    for index, count in ((0, 2), (1, 0)):
        tiles.nth(index).tap()
        referee.tap_counts(count)
    expect(gains).to_have_text(["+2", "+0", "+3", "+5"])


@pytest.mark.parametrize("height", [560, 740])
def test_no_reply_moves_the_keys_or_replaces_a_button(hall, referee, height):
    page = referee.page
    page.set_viewport_size({"width": 360, "height": height})
    referee.enter_hand(0, 1, 2, 3)
    referee.has_sent_all()
    places = [page.locator("#keys").bounding_box()]
    seating = hall.call("GET", "stages/heats/proposal/")["seating"]
    hall.call("PUT", "stages/heats/seating/", {"seating": seating[::-1], "replaces": 1})
    referee.sees("has reseated this table")
    referee.look(f"pad-notice-{height}")
    places.append(page.locator("#keys").bounding_box())
    buttons = page.locator(".tile, #keys button").element_handles()

    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    referee.sees("Hand 2 of 7", "Total 3")
    expect(page.locator("#reseated")).to_be_hidden()
    assert places == [page.locator("#keys").bounding_box()] * 2
    assert all(each.evaluate("button => button.isConnected") for each in buttons)


def test_the_reply_to_a_reseated_tables_first_hand_moves_nothing(hall, referee):
    """A browser finds a tap's button when the finger lifts, so a key that moves loses its tap."""
    page = referee.page
    referee.enter_hand(0, 1, 2, 3)
    referee.has_sent_all()
    seating = hall.call("GET", "stages/heats/proposal/")["seating"]
    hall.call("PUT", "stages/heats/seating/", {"seating": seating[::-1], "replaces": 1})
    referee.sees("has reseated this table")
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    referee.sees("1 not sent")
    before = [page.locator(each).bounding_box() for each in ("#seats", "#keys")]
    referee.context.set_offline(False)
    referee.sees("Hand 1 is saved.")
    assert [page.locator(each).bounding_box() for each in ("#seats", "#keys")] == before


def test_the_seats_and_save_fit_on_a_short_screen(referee):
    referee.page.set_viewport_size({"width": 360, "height": 553})
    referee.tap_counts(0, 1, 2, 3)
    referee.look("pad-short")
    seats, entry, save = (
        referee.page.locator(each).bounding_box() for each in ("#seats", "#entry", "#save")
    )
    assert seats["y"] + seats["height"] <= entry["y"]
    assert save["y"] + save["height"] <= 553


def test_no_name_is_cut(hall, referee):
    for seat, name in enumerate(
        ["Alexandria Featherstonehaugh-Cholmondeley", "歐陽嘉欣 Chloe Au-Yeung"], 1
    ):
        substitute = {"seat": seat, "player": name, "team": TEAMS[seat - 1], "from_hand": 1}
        hall.call("POST", "tables/H1/substitutions/", substitute)
    referee.sees("Cholmondeley", "Au-Yeung", within="#seats")
    referee.tap_counts(5, 6, 2, 9)
    referee.look("pad-long-names")
    cut = referee.page.locator(".name:visible").evaluate_all(
        """names => names.map((name) => name.scrollWidth > name.clientWidth
            || name.scrollHeight > name.clientHeight + 2)"""
    )
    assert cut == [False] * 12


def test_a_dispute_is_shown_and_leads_to_its_record(hall, referee):
    referee.enter_hand(13, 13, 13, 0)
    referee.has_sent_all()
    hall.call("PUT", "tables/H1/hands/1/record/", {"record": recorded_hand()[0]})
    referee.sees("H1 hand 1 is disputed.")
    referee.look("pad-disputed")
    referee.click("H1 hand 1 is disputed.")
    referee.sees("but 13, 13, 13, 0 were entered")

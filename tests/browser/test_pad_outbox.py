"""Hands that wait on a phone, and how each of them gets to the server once."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import NAMES, Hall
from tests.browser.people import PHONE, Person, chromium_path

HANDS = "**/hands/*/"


def double_tap(referee, name):
    """Returns what each tap lands on. They are made in the page, so that no delay parts them."""
    button = referee.page.get_by_role("button", name=name)
    expect(button).to_have_css("pointer-events", "auto")
    return button.evaluate(
        """(button) => {
            button.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = button.getBoundingClientRect();
            return [1, 2].map(() => {
                const target = document.elementFromPoint(x + width / 2, y + height / 2);
                target.click();
                return target.tagName;
            });
        }"""
    )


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
    expect(referee.page.locator(".tile .hint")).to_have_text(
        [f"Total {n}*" for n in (11, 9, 7, 18)]
    )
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
    expect(referee.page.locator("#sheet tbody tr")).to_have_count(1)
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
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 9)
    other.enter_hand(0, 1, 2, 3)
    other.has_sent_all()
    referee.context.set_offline(False)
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


def test_a_hand_is_held_back_while_it_is_being_changed(hall, referee):
    referee.context.set_offline(True)
    for hand in ([0, 1, 2, 3], [4, 0, 5, 6]):
        referee.enter_hand(*hand)
    referee.click("Change")
    referee.page.locator(".tile").last.tap()
    referee.tap_counts(8)
    referee.context.set_offline(False)
    referee.sees("Online · 2 not sent", "It waits until you save or cancel the change.")
    assert hall.hands() == []
    referee.click("Save hand 1")
    referee.has_sent_all()
    assert hall.hands() == [[0, 1, 2, 8], [4, 0, 5, 6]]


def test_a_change_to_a_hand_already_on_its_way_becomes_a_correction(hall, referee):
    on_its_way = []
    referee.page.route(HANDS, lambda route: on_its_way.append(route), times=1)
    with referee.page.expect_request(HANDS):
        referee.enter_hand(0, 1, 2, 3)
    referee.click("Change")
    on_its_way[0].continue_()
    expect(referee.page.locator("#sheet tbody tr")).to_have_count(1)
    referee.sees("Hand 1 of 7")
    referee.page.locator(".tile").last.tap()
    referee.enter_hand(8)
    referee.click("Replace it with mine")
    referee.has_sent_all()
    assert hall.hands() == [[0, 1, 2, 8]]


def test_two_results_follows_what_is_stored(hall, referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 9)
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    hall.call("POST", "tables/H1/hands/1/void/", {"replaces": 1, "reason": "Misdeal"})
    referee.context.set_offline(False)
    referee.sees("It was voided.", "Hand 1 of 7")
    referee.enter_hand(7, 0, 7, 7)
    referee.sees("Stored, from Mei", "陳一 7", "黃老師 9", within="#conflicts")
    agreed = {"cards_left": [0, 1, 2, 9], "replaces": 3, "reason": "It stood"}
    hall.call("PUT", "tables/H1/hands/1/", agreed)
    referee.has_sent_all()
    expect(referee.page.locator("#conflicts")).to_be_hidden()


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


def test_changing_a_waiting_hand_keeps_the_counts_tapped_for_the_next(referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    referee.tap_counts(7, 8)
    for ending in ("Save hand 1", "Cancel"):
        referee.click("Change")
        referee.sees("Hand 1 of 7")
        referee.click(ending)
        referee.sees("Hand 2 of 7")
        expect(referee.page.locator(".cards-left")).to_have_text(["7", "8", "", ""])


@pytest.mark.parametrize("ending", ["Cancel", "Save hand 1"])
def test_a_double_tap_that_ends_a_change_leaves_the_next_hand_alone(referee, ending):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 3)
    referee.tap_counts(7, 8, 9, 0)
    referee.click("Change")
    double_tap(referee, ending)
    referee.sees("Hand 2 of 7", "1 not sent")
    expect(referee.page.locator(".cards-left")).to_have_text(["7", "8", "9", "0"])


def test_the_second_half_of_a_double_tap_lands_on_nothing(hall, referee):
    referee.context.set_offline(True)
    referee.enter_hand(0, 1, 2, 9)
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 2, 3]})
    referee.context.set_offline(False)
    assert double_tap(referee, "Replace it with mine") == ["BUTTON", "HTML"]
    referee.has_sent_all()
    assert hall.hands() == [[0, 1, 2, 9]]


@pytest.mark.parametrize("storage", ["value: null", "get() { throw new DOMException(); }"])
def test_a_browser_that_keeps_nothing_says_so_and_still_saves_a_hand(hall, person, storage):
    referee = person(hall.server, PHONE)
    referee.context.add_init_script(
        f"Object.defineProperty(window, 'localStorage', {{ {storage} }})"
    )
    hall.join(referee).sees("This browser will not keep anything")
    referee.click("Start 30 seconds")
    referee.enter_hand(0, 1, 2, 3)
    referee.sees("Hand 1 is saved.")
    assert hall.hands() == [[0, 1, 2, 3]]


def test_my_tables_leads_to_another_pad_without_a_network(hall, person):
    referee = hall.join(person(hall.server, PHONE), hall.slip("H1", "H2"))
    for table in ("H2", "H1"):
        referee.go(hall.pad.replace("H1", table))
        referee.sees(f"{table} · Hand 1 of 7")
    referee.context.set_offline(True)
    referee.click("My tables")
    referee.sees("H1 H2", within="#my-tables")
    referee.look("pad-my-tables")
    referee.click("H2")
    referee.sees("H2 · Hand 1 of 7", "Offline")


def test_what_the_first_release_left_on_a_phone_is_read_and_sent(hall, referee):
    url, state = f"/api/v1/events/{hall.slug}/tables/H1/", hall.call("GET", "tables/H1/")
    for newer in ("voids", "disputed", "marked", "hands_counted", "penalty_hands_always_count"):
        del state[newer]
    hand = {"sheet": state["sheet"], "timed_out": None, "failed_to_block": None}
    item = {"id": "1", "url": url, "page": hall.pad, "table": "H1", "number": 1, "names": NAMES}
    item |= {"body": hand | {"cards_left": [0, 1, 2, 3]}, "saved": False, "problem": None}
    draft = hand | {"number": 2, "names": NAMES, "replaces": None}
    draft |= {"cards_left": [4, 0, None, None], "at": 2}
    referee.go("/join/")
    referee.page.evaluate(
        "kept => kept.map(([key, value]) => localStorage[`daidee:${key}`] = JSON.stringify(value))",
        [
            ["outbox", [item]],
            [f"state:{url}", state],
            [f"draft:{url}", draft],
            [f"clock:{url}", 1_700_000_000_000],
        ],
    )
    referee.page.route("**/api/**", lambda route: route.abort())
    referee.go(hall.pad)
    referee.sees("Offline · 1 not sent", "Hand 2 of 7", "Total 3*", "Start 30 seconds")
    referee.page.unroute_all()
    referee.sees("Hand 1 is saved.")
    referee.enter_hand(5, 6)
    referee.sees("Hand 2 is saved.")
    assert hall.hands() == [[0, 1, 2, 3], [4, 0, 5, 6]]

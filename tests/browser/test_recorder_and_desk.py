import pytest
from playwright.sync_api import expect

from games.cards import PACK, show_card
from tests.browser.people import PHONE
from tests.processes import PASSWORD

pytestmark = pytest.mark.thorough


def tap_cards(recorder, cards, then):
    for card in cards.split():
        recorder.page.get_by_role("button", name=show_card(card), exact=True).tap()
    recorder.click(then)


def test_a_hand_recorded_with_no_known_deal_names_the_liable_player(hall, person):
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [0, 1, 1, 1]})
    recorder = hall.join(person(hall.server, PHONE))
    recorder.click("Record the moves")

    def play(cards):
        tap_cards(recorder, cards, "Play")

    def all_pass():
        for seat in (4, 3, 2):
            recorder.sees(f"Seat {seat}:", within="#recorder-status")
            recorder.click("Pass")
        recorder.sees("Seat 1:", within="#recorder-status")

    play("3D 4D 5D 6D 7D")
    recorder.sees("Seat 4: 黃老師", "To beat: 3♦ 4♦ 5♦ 6♦ 7♦")
    play("2S")
    recorder.sees("does not beat 陳一's", within="#trouble")
    recorder.look("recorder-illegal")
    recorder.click("Undo")
    all_pass()
    play("8D 9D 10D JD QD")
    all_pass()
    recorder.page.reload()
    play("KD KC")
    recorder.sees("Seat 4:")
    recorder.click("Pass")
    recorder.sees("Seat 3:")
    recorder.click("Pass")
    recorder.sees("Seat 2:")
    play("AC AH")
    for seat in (1, 4, 3):
        recorder.sees(f"Seat {seat}:", within="#recorder-status")
        recorder.click("Pass")
    # Seat 1 is on its last card, and seat 2 leads low although it holds 2♠.
    recorder.sees("Seat 2: Bea, with 11 left")
    recorder.look("recorder")
    play("3C")
    recorder.sees("Seat 1:")
    play("AD")
    recorder.click("Give the cards left")
    recorder.sees("Bea still holds: 10")
    tap_cards(recorder, "4C 5C 6C 7C 8C 9C 10C JC QC 2S", "Next")
    tap_cards(recorder, "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH 2H 2D", "Next")
    recorder.look("recorder-left")
    recorder.click("Judge the hand")
    recorder.sees("Bea is liable for not blocking")
    recorder.look("recorder-verdict")
    assert hall.call("GET", "tables/H1/hands/2/")["points"] == [0, 98, 0, 0]

    recorder.click("Replay")
    recorder.page.locator(".jump.warn").first.click()
    expect(recorder.page.locator("#table-top")).to_have_attribute("data-level", "warning")
    recorder.sees("had to block with their highest, 2♠", within="#notes")


def test_a_dealers_round(hall, person):
    account = {"username": "dealer", "password": PASSWORD, "role": "dealer", "tables": ["H1"]}
    hall.call("POST", "officials/", account)
    dealer = person(hall.server, PHONE)
    dealer.go("/admin/")
    dealer.fill("Username:", "dealer")
    dealer.fill("Password:", PASSWORD)
    dealer.click("Log in")
    dealer.click("Tables")
    expect(dealer.page.locator("#result_list tbody th")).to_have_text(["H1"])
    dealer.look("desk-tables")
    dealer.click("H1")
    dealer.sees("Hand 1", "Any seat", "Whoever holds 3♦", "1→2→3→4")
    dealer.look("desk-empty")

    for seat, name in enumerate(["陳一", "Bea", "Christopher Lau"]):
        dealer.fill(f"Seat {seat + 1}: {name}", " ".join(PACK[13 * seat : 13 * seat + 13]).lower())
    dealer.click("Record the deal")
    dealer.sees("Leads Seat 1: 陳一")
    dealer.choose("Who claims it?", "Seat 4: 黃老師")
    dealer.click("Check the claim")
    dealer.sees("No redeal: seat 4 holds an A")
    dealer.look("desk-refused")
    dealer.choose("Who claims it?", "Seat 2: Bea")
    dealer.click("Check the claim")
    dealer.sees("The redeal is allowed.")

    dealer.click("Shuffle")
    expect(dealer.page.locator(".holding .card")).to_have_count(52)
    dealer.fill("Reason", "A card fell face up")
    dealer.click("Void the deal")
    expect(dealer.page.locator(".holding .card")).to_have_count(0)

    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [1, 1, 0, 1]})
    dealer.sees("Hand 2", "Deal from Seat 3: Christopher Lau", "4→3→2→1")
    dealer.click("Shuffle")
    hall.call(
        "PUT", "tables/H1/hands/2/moves/", {"moves": [{"seat": 3, "cards": ["9S"]}], "replaces": 0}
    )
    dealer.click("Check the claim")
    dealer.sees("No redeal: the first play has been made.")
    assert [sentence for sentence in hall.history() if sentence.startswith("H1: dealer")] == [
        "H1: dealer dealt hand 1.",
        "H1: dealer refused seat 4 a redeal of hand 1: too good a hand.",
        "H1: dealer allowed seat 2 a redeal of hand 1.",
        "H1: dealer had Daidee shuffle hand 1.",
        "H1: dealer voided the deal of hand 1. Reason: A card fell face up",
        "H1: dealer had Daidee shuffle hand 2.",
        "H1: dealer refused seat 1 a redeal of hand 2: play had begun.",
    ]


@pytest.mark.parametrize("locale", ["en", "zh-HK"])
def test_the_desk_keeps_what_is_typed_and_never_deals_it_to_the_next_hand(hall, person, locale):
    dealer = person(hall.server, PHONE, locale)
    dealer.sign_in("head")
    dealer.go(f"/admin/tournament/table/?q={hall.slug}+H1")
    dealer.click("H1")
    typed = dealer.page.locator("[name=misdeal-reason]")
    typed.fill("A card fell")
    hall.call("PUT", "tables/H1/hands/1/", {"cards_left": [1, 1, 0, 1]})
    dealer.sees("The table has moved on since you began typing.")
    dealer.look("desk-moved-on")
    expect(typed).to_have_value("A card fell")

    dealer.click("Shuffle")
    dealer.sees("Hand %(number)s is not this table's next hand.", number=1)
    expect(dealer.page.locator(".holding .card")).to_have_count(0)
    dealer.click("Shuffle")
    expect(dealer.page.locator(".holding .card")).to_have_count(52)
    assert hall.history()[-1] == "H1: head had Daidee shuffle hand 2."

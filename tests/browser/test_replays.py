import json
from random import Random

import msgspec
import pytest
from playwright.sync_api import expect

from games.jiaxing_atom.random_play import random_record
from games.judging import judge
from tests.browser.people import PHONE
from tests.builders import recorded_hand

pytestmark = pytest.mark.thorough


def test_a_disputed_hand_is_replayed_to_its_illegal_move_and_settled(daidee, person):
    daidee.superuser_token()
    daidee.run("demo")
    server = daidee.serve()
    spectator = person(server, PHONE)
    spectator.go("/e/demo/")
    spectator.click("Hand 3, disputed")
    spectator.sees("This hand is disputed.", "The cards are dealt.")
    page, table_top = spectator.page, spectator.page.locator("#table-top")
    expect(page.locator(".replay-seat .face")).to_have_count(52)

    spectator.click("Next")
    page.keyboard.press("ArrowRight")
    spectator.sees("Move 2 of", within="#table-top")
    spectator.click("Back")
    page.keyboard.press("ArrowLeft")
    spectator.sees("Move 0 of", within="#table-top")
    for _ in range(int(page.locator("#move").get_attribute("max"))):
        expect(table_top).not_to_have_attribute("data-level", "illegal")
        page.keyboard.press("ArrowRight")
    expect(table_top).to_have_attribute("data-level", "illegal")
    spectator.sees("which does not beat", within="#notes")
    spectator.look("replay-phone")

    organiser = person(server)
    organiser.sign_in("head")
    organiser.go("/e/demo/control/")
    organiser.click("H1 hand 3 is disputed.")
    organiser.fill("Reason", "Nobody objected at the time")
    organiser.page.keyboard.press("Enter")
    organiser.sees("This hand is disputed.")
    organiser.tick("Let the entered result stand")
    organiser.look("dispute")
    organiser.click("Save the decision")
    organiser.click("Replay")
    organiser.sees("the entered result stands: Nobody objected at the time")
    organiser.page.locator(".jump.bad").click()
    organiser.look("replay")


def test_an_atom_replay_keeps_the_sides_secret_until_asked(daidee, person):
    record = next(
        each
        for seed in range(50)
        if len(judge(each := random_record(Random(seed))).banker_side) == 3
    )
    visitor = person(daidee.serve())
    visitor.go("/")
    visitor.click("Judge recorded hands")
    visitor.fill("Paste the JSON", msgspec.json.encode(record).decode())
    visitor.look("judge")
    visitor.click("Judge")
    on_the_bankers_side = visitor.page.locator(".replay-seat", has_text="Banker's side")
    expect(visitor.page.locator(".replay-seat .face")).to_have_count(270)
    expect(on_the_bankers_side).to_have_count(1)
    expect(visitor.page.get_by_text("Seats on the banker's side")).to_be_hidden()
    visitor.tick("Show the sides")
    expect(on_the_bankers_side).to_have_count(3)
    visitor.page.locator("#move").fill("40")
    visitor.look("replay-atom")


def test_a_large_upload_ends_in_a_report_to_download(daidee, person, tmp_path):
    record = recorded_hand()[0]
    lines = [record] * 20_000 + [record | {"moves": record["moves"][1:]}]
    (tmp_path / "hands.jsonl").write_text("\n".join(map(json.dumps, lines)))
    daidee.superuser_token()
    organiser = person(daidee.serve())
    organiser.sign_in("head")
    organiser.click("Judge recorded hands")
    organiser.page.get_by_label("Or choose a file").set_input_files(tmp_path / "hands.jsonl")
    organiser.click("Judge")
    organiser.look("job-running")
    with organiser.page.expect_download(timeout=90_000) as download:
        organiser.page.get_by_role("link", name="Download every verdict").click(timeout=90_000)
    assert len(download.value.path().read_bytes().splitlines()) == 20_001
    organiser.look("job-done")
    organiser.click("Replay")
    organiser.sees("Verdict: illegal move")

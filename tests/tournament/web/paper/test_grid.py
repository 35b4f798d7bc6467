import re

import pytest

from scoring.models import Hand
from tests.builders import (
    ADMIN,
    correct,
    enter,
    fresh,
    phone,
    seat,
    set_up,
    stage,
    standings,
    table,
)
from tests.page_text import form_values, submit, text_of
from tournament.changes.endings import close_table
from tournament.changes.events import change_rules
from tournament.changes.hands import void_hand
from tournament.web.pages.signing_in.identity import PHONE_KEY

GRID = "/e/cup/control/paper/grid/H1/"
HANDS = "/api/v1/events/cup/tables/H1/hands/"


@pytest.fixture
def event(db):
    event = set_up(hands=4)
    seat(event, "heats")
    return event


@pytest.fixture
def grid(client, referee):
    client.force_login(referee)
    return lambda: client.get(GRID)


def row(number, *cards_left, **others):
    cells = {f"cards_{seat}": cards for seat, cards in enumerate(cards_left, 1)} | others
    return {f"{number}-{name}": str(value) for name, value in cells.items()}


def stored(event):
    return [result.cards_left for result in standings(event).tables["H1"].results]


def void(event, number):
    void_hand(table=table(event, "H1"), number=number, replaces=1, reason="Misdeal", by=ADMIN)


def assert_refused(page, typed, *sentences):
    assert all(each in text_of(page) for each in ("Nothing was saved.", *sentences)), text_of(page)
    assert typed.items() <= form_values(page).items()


def test_a_sheet_with_rulings_is_stored_and_scored(event, grid):
    typed = row(1, 0, 3, 10, 13) | row(2, 5, 6, 2, 9, timed_out=2)
    page = submit(grid(), **typed | row(3, 0, 4, 4, 7, failed_to_block=4))
    assert "3 hands are saved." in text_of(page)
    points = [each.tally.points for each in standings(event).tables["H1"].seats]
    assert points == [(0, 5, 0), (3, 18, 0), (20, 2, 0), (39, 9, 15)]
    assert set(Hand.objects.values_list("entered_by", flat=True)) == {"cup-referee"}


def test_the_holder_of_the_tables_slip_can_type_it_in(event, client):
    session = client.session
    session[PHONE_KEY] = phone(event, "H1").pk
    session.save()
    submit(client.get(GRID), **row(1, 0, 1, 2, 3))
    assert stored(event) == [(0, 1, 2, 3)]
    assert client.get(GRID.replace("H1", "H2")).status_code == 403


def test_full_width_digits_and_stray_spaces_are_read(event, grid):
    submit(grid(), **row(1, "０", " 3 ", "１０", "07") | row(2, " ", "", "\u3000", ""))
    assert stored(event) == [(0, 3, 10, 7)]


def test_stored_hands_are_shown_and_sending_them_again_changes_nothing(event, grid):
    enter(event, "H1", 1, 5, 6, 2, 9, timed_out=2)
    page = grid()
    assert row(1, 5, 6, 2, 9, timed_out=2).items() <= form_values(page).items()
    assert "1 hand is saved." in text_of(submit(page, **row(2, 0, 1, 2, 3)))
    revision = fresh(event).revision
    assert "1 hand is saved." in text_of(submit(page, **row(2, 0, 1, 2, 3)))
    assert "no new hand" in text_of(submit(grid()))
    assert fresh(event).revision == revision


def test_emptying_a_stored_row_removes_nothing(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    submit(grid(), **row(1, "", "", "", "") | row(2, 1, 0, 2, 3))
    assert stored(event) == [(0, 1, 2, 3), (1, 0, 2, 3)]


@pytest.mark.parametrize(
    ("bad", "sentence"),
    [
        (row(2, "", 4, 5, 6), "Hand 2: give all four seats' cards left."),
        (row(2, timed_out=1), "Hand 2: give all four seats' cards left."),
        (row(2, 0, "x", 5, 6), "Hand 2: type whole numbers only."),
        (row(2, 0, "1.5", 5, 6), "Hand 2: type whole numbers only."),
        (row(2, 0, "9" * 5000, 5, 6), "Hand 2: type whole numbers only."),
        (row(2, 0, 39, 5, 6), "Hand 2: Seat 2 has 39 cards left."),
        (row(2, 0, -1, 5, 6), "Hand 2: Seat 2 has -1 cards left."),
        (row(2, 0, 0, 5, 6), "Hand 2: More than one player has 0 cards"),
        (row(2, 1, 4, 5, 6), "Hand 2: Nobody has 0 cards."),
        (row(2, 1, 4, 5, 6, timed_out=0), "Hand 2: There is no seat 0."),
        (row(2, 0, 4, 5, 6, timed_out=2), "Hand 2: Seat 1 has 0 cards, but a time-out"),
        (row(2, 0, 4, 5, 6, failed_to_block=4), "Hand 2: Seat 4 cannot be liable"),
        (row(3, 0, 4, 5, 6), "Hand 3 cannot be stored before hand 2."),
    ],
)
def test_one_bad_row_stores_nothing_and_loses_nothing(event, grid, bad, sentence):
    typed, revision = row(1, 0, 1, 2, 3) | bad, fresh(event).revision
    assert_refused(submit(grid(), **typed), typed, sentence)
    assert (stored(event), fresh(event).revision) == ([], revision)


def test_every_bad_row_is_named_at_once(grid):
    typed = row(1, 0, 0, 2, 3) | row(2, 0, 1) | row(4, 1, 1, 1, 1)
    assert_refused(submit(grid(), **typed), typed, "Hand 1: More", "Hand 2: give", "Hand 4: Nobody")


def test_a_different_result_is_shown_beside_the_stored_one_and_never_replaces_it(event, grid):
    page = grid()
    enter(event, "H1", 1, 0, 1, 2, 3)
    typed = row(1, 0, 7, 2, 3) | row(2, 1, 0, 2, 3)
    page = submit(submit(page, **typed), **row(1, replaces=1))
    assert_refused(page, typed, "Stored cards left 0, 1, 2, 3", "Yours cards left 0, 7, 2, 3")
    assert 'href="/e/cup/referee/H1/hands/1/"' in page.text
    assert stored(event) == [(0, 1, 2, 3)]

    submit(page, **row(1, keeps_stored="on"))
    assert stored(event) == [(0, 1, 2, 3), (1, 0, 2, 3)]


def test_once_the_hand_is_corrected_the_same_grid_saves(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    page = submit(grid(), **row(1, 0, 7, 2, 3) | row(2, 1, 0, 2, 3))
    correct(event, "H1", 1, 0, 7, 2, 3)
    submit(page)
    assert stored(event) == [(0, 7, 2, 3), (1, 0, 2, 3)]


def test_voided_hands_are_typed_again(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    enter(event, "H1", 2, 0, 1, 2, 3)
    void(event, 2)
    void(event, 1)
    page = grid()
    assert "Hand 1 was voided (cards left 0, 1, 2, 3)." in text_of(page)
    for _try in range(2):
        submit(page, **row(1, 4, 0, 2, 3) | row(2, 5, 0, 2, 3))
    assert stored(event) == [(4, 0, 2, 3), (5, 0, 2, 3)]
    assert table(event, "H1").latest_version(1).version == 3


def test_the_voided_result_is_not_copied_back_in(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    void(event, 1)
    typed = row(1, 0, 1, 2, 3)
    assert_refused(submit(grid(), **typed), typed, "this may be the voided hand")
    assert stored(event) == []


def test_a_hand_voided_while_the_grid_is_open_is_saved_once_the_void_is_seen(event, grid):
    page = grid()
    enter(event, "H1", 1, 0, 1, 2, 3)
    void(event, 1)
    typed = row(1, 0, 9, 2, 3)
    refused = submit(page, **typed)
    assert_refused(refused, typed, "Hand 1 was voided after you opened this page.")
    assert stored(event) == []
    assert "1 hand is saved." in text_of(submit(refused))
    assert stored(event) == [(0, 9, 2, 3)]


def test_a_voided_hand_that_the_open_grid_still_shows_never_comes_back(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    page = grid()
    void(event, 1)
    assert "this may be the voided hand" in text_of(submit(submit(page)))
    assert stored(event) == []


def test_a_replay_entered_meanwhile_is_not_replaced(event, grid):
    enter(event, "H1", 1, 0, 1, 2, 3)
    void(event, 1)
    page = grid()
    correct(event, "H1", 1, 4, 0, 2, 3, replaces=2)
    typed = row(1, 5, 0, 2, 3)
    assert_refused(submit(page, **typed), typed, "Stored cards left 4, 0, 2, 3")
    assert stored(event) == [(4, 0, 2, 3)]


def test_hands_for_a_table_reseated_meanwhile_are_refused(event, grid):
    page = grid()
    enter(event, "H1", 1, 0, 1, 2, 3)
    tables = [[f"{team} {n}" for team in ("P&T", "Y10", "Y09", "Y08+")] for n in range(1, 5)]
    seat(event, "heats", *tables, replaces=stage(event, "heats").seating_version)
    typed = row(1, 0, 1, 2, 3)
    refused = submit(submit(page, **typed))
    assert_refused(refused, typed, "H1 has been reseated")
    assert stored(event) == []
    [ticked] = re.findall(r'type="checkbox" name="sheet" value="([^"]+)"', refused.text)
    assert "1 hand is saved" in submit(refused, sheet=ticked).text


def test_a_hand_that_the_stage_no_longer_plays_is_not_dropped_in_silence(event, grid):
    page = grid()
    change_rules(event=event, rules={"hands_played": 1, "hands_counted": 1}, by=ADMIN)
    typed = row(1, 0, 1, 2, 3) | row(2, 0, 1, 2, 3)
    assert_refused(submit(page, **typed), typed, "There is no hand 2.")


def test_a_closed_table_takes_no_more_hands(event, grid):
    close_table(table=table(event, "H1"), reason="The bell", by=ADMIN)
    typed = row(1, 0, 1, 2, 3)
    assert_refused(submit(grid(), **typed), typed, "closed early")


def test_ninety_nine_hands_go_in_at_once(event, grid):
    change_rules(event=event, rules={"hands_played": 99}, by=ADMIN)
    typed = {name: cell for n in range(1, 100) for name, cell in row(n, 0, 1, 2, 3).items()}
    assert "99 hands are saved." in text_of(submit(grid(), **typed))


def hand(number, *cards_left, **others):
    return {"number": number, "cards_left": cards_left, **others}


def test_the_api_takes_hands_in_any_order_and_a_retry_is_safe(event, api, referee):
    body = {"hands": [hand(2, 5, 6, 2, 9, timed_out=2), hand(1, 0, 3, 10, 13)]}
    first, again = (api(referee).post(HANDS, body) for _try in range(2))
    assert (first.status_code, first.json()) == (again.status_code, again.json())
    assert [each["points"] for each in first.json()] == [[0, 3, 20, 39], [5, 18, 2, 9]]


@pytest.mark.parametrize(
    ("last", "status", "detail"),
    [
        (hand(3, 0, 0, 2, 3), 400, "Hand 3: More than one"),
        (hand(2, 0, 1, 2, 4), 400, "Hand 2 is given more than once."),
        (hand(3, 0, 1, 2, 3, reason="No"), 400, "reason: Unknown key."),
        (hand(10**30, 0, 1, 2, 3), 400, "There is no hand"),
        (hand(4, 0, 1, 2, 3), 409, "before hand 3"),
        (hand(1, 0, 9, 2, 3, replaces=1), 409, "Hand 1 was already entered differently"),
    ],
)
def test_the_api_stores_all_or_nothing(event, api, referee, last, status, detail):
    enter(event, "H1", 1, 0, 1, 2, 3)
    reply = api(referee).post(HANDS, {"hands": [hand(2, 0, 1, 2, 3), last]})
    assert reply.status_code == status
    assert detail in reply.json()["detail"]
    assert stored(event) == [(0, 1, 2, 3)]


def test_the_api_refuses_another_sheet(event, api, referee):
    reply = api(referee).post(HANDS, {"sheet": "old", "hands": [hand(1, 0, 1, 2, 3)]})
    assert (reply.status_code, stored(event)) == (409, [])

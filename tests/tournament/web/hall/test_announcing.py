"""How the end of an event is put to the hall: its winner, its places and its standing."""

import pytest

from tests.builders import ADMIN, document, imported, seats
from tests.page_text import text_of
from tournament.changes.publishing import publish_standings
from tournament.models import Event

pytestmark = pytest.mark.django_db

ONE_HAND = {"hands_played": 1, "hands_counted": 1}


def final(*cards_left, table=None, **keys):
    table = {"seats": seats(), "hands": [{"cards_left": cards_left}]} | (table or {})
    stage = {"kind": "final", "tables": [table]}
    return imported(document(stage, **{"public": True, "rules": ONE_HAND} | keys))


@pytest.mark.parametrize("page", ["", "projector/"])
def test_the_final_marks_level_winners_and_passes_over_a_stand_in(client, page):
    final(0, 2, 2, 3, table={"seats": seats(None, "Y09", "Y10", "P&T")})
    text = text_of(client.get(f"/e/file/{page}"))
    assert "Player 1 Y09 2 2 Champion Player 2 Y10 2 2 Champion Player 3" in text
    assert "Stand-in 0 0 Player 1" in text


def test_a_final_in_play_marks_no_winner(client):
    final(0, 1, 2, 3, rules={})
    assert "Champion" not in text_of(client.get("/e/file/"))


def test_a_held_back_final_has_no_winner_and_is_not_called_official(client):
    publish_standings(event=final(0, 1, 2, 3), by=ADMIN)
    Event.objects.update(final_held_back=True)
    for page in ("", "results/", "results/1/", "projector/", "results.csv"):
        assert "Official result" not in client.get(f"/e/file/{page}").text, page
        assert '<li class="won' not in client.get(f"/e/file/{page}").text, page


def test_a_penalty_is_put_in_words_and_leaves_the_notice_in_order_of_place(admin_client):
    final(0, 1, 2, 3, penalties=[{"team": "Y08+", "reason": "A hint"}] * 4)
    assert "1 Reward 5, less 4 penalty points" in text_of(admin_client.get("/e/file/"))
    notice = text_of(admin_client.get("/e/file/control/paper/notice/"))
    rows = ["Champion Y08+", "Runner-up Y09", "Third Y10", "Fourth P&T"]
    assert sorted(rows, key=notice.index) == rows
    assert "Player 0 ★" in notice


def test_a_team_whose_finalist_left_is_not_told_that_it_missed_the_final(client):
    left = {"seat": 2, "from_hand": 2, "player": "Dealer", "team": None}
    table = {"substitutions": [left], "hands": [{"cards_left": [0, 1, 2, 3]}] * 2}
    final(table=table, rules={"hands_played": 2, "hands_counted": 2})
    board = text_of(client.get("/e/file/"))
    assert "Left the final part-way, so placed after the 3 teams that stayed." in board
    assert "未能晉級" not in text_of(client.get("/e/file/?lang=zh-hant"))


def test_a_team_that_is_not_on_the_podium_is_listed_on_a_slide(client):
    final(0, 1, 2, 3, table={"seats": seats("Y08+", "Y09", "Y10", None)})
    assert "Forfeit P&T 0" in text_of(client.get("/e/file/projector/"))


def test_a_step_too_crowded_to_name_says_how_many_share_it(client):
    teams = list("ABCDEFGH")
    hands = [{"cards_left": [0, 1, 2, 3]}]
    heats = [{"seats": seats(*teams[n : n + 4]), "hands": hands} for n in (0, 4)]
    last = {"seats": seats("A", "B", "E", None), "hands": hands}
    stages = {"kind": "heats", "tables": heats}, {"kind": "final", "tables": [last]}
    imported(document(*stages, teams=teams, rules=ONE_HAND, public=True))
    slides = text_of(client.get("/e/file/projector/"))
    assert "5 teams share this place. Fourth" in slides
    assert all(f"Fourth {team} 1" in slides for team in "CDFGH")

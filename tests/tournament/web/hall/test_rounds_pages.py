"""The hall's pages for rounds and for individuals."""

import re

import pytest

from games.catalogue import TABLE_GAMES
from tests.builders import (
    ADMIN,
    correct,
    enter,
    play_stage,
    play_table,
    player,
    seat,
    set_up_club,
    stage,
    standings,
    substitute,
    win,
)
from tests.page_text import text_of
from tournament.changes.attendance import withdraw_player
from tournament.changes.cut_draw import record_cut_draw
from tournament.changes.events import change_privacy
from tournament.changes.format import change_format
from tournament.changes.penalties import penalise
from tournament.changes.players import change_player
from tournament.changes.publishing import publish_standings
from tournament.standings.place_lists import list_places

pytestmark = pytest.mark.django_db

LOW, HIGH = ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"]


def page(client, path=""):
    response = client.get(f"/e/club/{path}")
    assert response.status_code == 200, path
    return text_of(response)


def page_of(client, event, name, under=""):
    return page(client, f"{under}players/{player(event, name).pk}/")


def in_fours(first, last):
    return [[f"P{n + seat}" for seat in range(4)] for n in range(first, last, 4)]


def every_page(client, language="en"):
    """Whatever can be reached from the board, but for the checker, and what takes signing in."""
    found, waiting = {}, ["/e/club/", "/e/club/results/", "/e/club/places/"]
    while waiting:
        if (path := waiting.pop()) not in found:
            response = client.get(path, headers={"Accept-Language": language})
            assert response.status_code == 200, path
            found[path] = text_of(response)
            links = re.findall(r'href="(/e/club/[^"#?]*/)["#]', response.text)
            waiting += [link for link in links if not re.search("check|staff|/me/", link)]
    return found


@pytest.fixture
def two_rounds():
    event = set_up_club(9, count=3, cut=4)
    seat(event, "round-1", LOW, HIGH, byes=[player(event, "P9").pk])
    enter(event, "R1-1", 1, 0, 2, 2, 5)
    enter(event, "R1-2", 1, 0, 1, 3, 4)
    seat(event, "round-2", ["P4", "P1", "P9", "P6"], ["P2", "P5", "P7", None])
    enter(event, "R2-1", 1, 0, 1, 2, 3)
    return event


def test_the_ranking_shows_each_round_the_movement_and_the_cut(client, two_rounds):
    withdraw_player(player=player(two_rounds, "P5"), by=ADMIN)
    assert (
        "1 P1 Would go through 5 +9 3 +2 8 +11 "
        "2 ▲7 P4 Would go through 1 −11 5 +6 6 −5 "
        "3 ▼1 P5 Has withdrawn 5 +8 R2-2 5 +8 "
        "4 P9 Would go through 2.75 Bye 2 −2 4.75 −2 "
        "5 ▼2 P6 Would go through 3 +4 1 −6 4 −2 "
        "The cut: top 4 Would go through "
        "6 ▼1 P2 2.5 +1 R2-2 2.5 +1 "
        "6 ▼1 P3 2.5 +1 – 2.5 +1 "
    ).replace(" ", "") in page(client).replace(" ", "")


def test_a_players_page_gives_sums_that_can_be_checked(client, two_rounds):
    assert (
        "A total of 2 shares places 2 to 3 at the table. Table points: (3 + 2) ÷ 2 = 2.5. "
        "Net, the lead over each other seat: (0 − 2) + (2 − 2) + (5 − 2) = +1."
    ) in page_of(client, two_rounds, "P3")
    assert "A missed round gives nothing." in page_of(client, two_rounds, "P3")
    rested = page_of(client, two_rounds, "P9")
    assert "Rank 4 of 9 Table points: 2.75 + 2 = 4.75. Net: 0 − 2 = −2. 3 players are" in rested
    assert "P5 is ahead of P9 on table points: 5 to 4.75." in rested
    assert "(5 + 3 + 2 + 1) ÷ 4 = 2.75 table points" in rested


def test_one_who_left_is_told_what_the_seat_gave(client, two_rounds):
    substitute(two_rounds, None, at="R2-2", from_hand=1, name="Reserve")
    enter(two_rounds, "R2-2", 1, 0, 1, 2, 3)
    left = page_of(client, two_rounds, "P2")
    assert "last place's table points (1), and the seat's net only if it is below 0 (0)" in left


@pytest.mark.parametrize(
    ("rank_by", "reason"),
    [
        ("table_points", "P1 and P5 are level on table points, so net decides: +9 to +6."),
        ("net", "P1 is ahead of P5 on net: +9 to +6."),
    ],
)
def test_the_deciding_figure_is_named(client, rank_by, reason):
    event = set_up_club(count=2, rank_by=rank_by)
    seat(event, "round-1", LOW, HIGH)
    enter(event, "R1-1", 1, 0, 2, 2, 5)
    enter(event, "R1-2", 1, 0, 1, 2, 3)
    assert reason in page_of(client, event, "P5")


def test_a_draw_across_the_cut_is_asked_for_and_then_shown(client):
    event = set_up_club(count=1, cut=3)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    board = page(client)
    assert "Level across the cut, so each draws a card: P2, P6." in board
    assert (board.count("To draw"), board.count("Through")) == (2, 0)
    cards = {player(event, "P2").pk: "4D", player(event, "P6").pk: "AS"}
    record_cut_draw(event=event, cards=cards, by=ADMIN)
    order = r"P6 ?♠A ?Through.*The cut: top 3 ?3 ?P2 ?♦4"
    assert re.search(order, page(client).replace("A♠", "♠A").replace("4♦", "♦4"))


def test_the_board_has_the_top_and_the_cut_and_the_rest_is_a_tap_away(client):
    event = set_up_club(52, count=2, cut=24)
    seat(event, "round-1", *in_fours(1, 52))
    assert "P52" in page(client, "projector/")
    for number in range(1, 14):
        enter(event, f"R1-{number}", 1, 0, number, 13, 13)
    board = client.get("/e/club/")
    assert board.text.count('id="player-') == 16
    assert "11 more" in text_of(board)
    assert "13 of 13 tables finished" in text_of(board)
    assert 'class="panel table"' not in board.text
    assert client.get("/e/club/stages/round-1/").text.count('class="panel table"') == 13
    for path in ("ranking/", "projector/"):
        assert client.get(f"/e/club/{path}").text.count('id="player-') == 52


def test_teams_are_ranked_as_the_rounds_go(client):
    event = set_up_club(teams=["Red", "Blue", "Green"], count=2, team_players=2)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    assert "1Blue8+82Red7+43Green50" in page(client).replace(" ", "")
    blue = page(client, f"teams/{event.teams.get(name='Blue').pk}/")
    assert "its 2 highest players, at ranks 1, 3. Table points: 5 + 3 = 8. Net: +6 + 2 = +8" in blue


def test_those_who_share_the_last_cards_place_all_have_cards(db):
    event = set_up_club(8, count=1)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"])
    play_table(event, "R1-1", (0, 1, 2, 3))
    play_table(event, "R1-2", (0, 1, 1, 1))
    assert [each.place for each in list_places(standings(event)).cards] == [1, 2, 3, 4, 4, 4]


def test_the_projector_leaves_nobody_alone_on_a_slide(client):
    event = set_up_club(17, count=1)
    names = [f"P{number}" for number in range(1, 18)]
    tables = [names[first : first + 4] for first in range(0, 16, 4)]
    seat(event, "round-1", *tables, byes=[player(event, "P17").pk])
    play_table(event, "R1-1")
    slides = re.split(r'<section[^>]* id="slide-', client.get("/e/club/projector/").text)
    ranking = [each for each in slides if each.startswith("ranking")]
    assert [len(set(re.findall(r">(P\d+)<", each))) for each in ranking] == [9, 8]


def test_rounds_of_atom_have_five_seats_and_the_highest_total_first(client):
    event = set_up_club(6, count=1, game=TABLE_GAMES["jiaxing-atom"])
    seat(event, "round-1", [*LOW, "P5"], byes=[player(event, "P6").pk])
    win(event, "R1-1", 1, 2)
    assert (
        "A total of -1 shares places 2 to 5 at the table. "
        "Table points: (3 + 2 + 1 + 0) ÷ 4 = 1.5. Net, the seat's total: −1."
    ) in page_of(client, event, "P5")
    pages = every_page(client)
    assert "Champion P2" in pages["/e/club/"]
    assert "(5 + 3 + 2 + 1 + 0) ÷ 5 = 2.2 table points" in pages["/e/club/rules/"]


def test_a_publication_leads_to_its_own_pages(client):
    event = set_up_club(count=1)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    publish_standings(event=event, by=ADMIN)
    correct(event, "R1-1", 1, 5, 1, 2, 0)
    assert f"/results/1/players/{player(event, 'P1').pk}/" in client.get("/e/club/results/").text
    assert "Rank 1 of 8" in page_of(client, event, "P1", under="results/1/")
    assert "Rank 8 of 8" in page_of(client, event, "P1")
    assert client.get("/e/club/results/2/ranking/").status_code == 404


def test_individuals_in_a_knock_out_are_told_why_they_have_their_places(client):
    event = set_up_club(9)
    usual = {"advance": 2, "hands_played": None, "hands_counted": None}
    change_format(stage=stage(event, "heats"), table_count=0, by=ADMIN, **usual)
    seat(event, "semis", LOW, HIGH)
    play_stage(event, "semis")
    seat(event, "final", ["P1", "P2", "P5", "P6"])
    play_stage(event, "final")
    assert (
        "Last stage: Semis. Placed after the 4 players who went further. Among those who got as "
        "far, the place at the table decides: 3 at S2. Shares the place with 1 other player."
    ) in page_of(client, event, "P7")
    assert "Never sat down to play, so has no place." in page_of(client, event, "P9")
    assert "P1 5 Reward Champion" in page(client, "projector/")
    assert "Stand-in" not in page(client)


@pytest.fixture
def played_out():
    event = set_up_club(count=1, cut=4)
    seat(event, "round-1", LOW, HIGH)
    play_stage(event, "round-1")
    seat(event, "final", ["P6", "P5", "P2", "P1"])
    enter(event, "F1", 1, 0, 9, 11, 13)
    penalise(entrant=player(event, "P3"), reason="P3 gave a hint", by=ADMIN)
    publish_standings(event=event, by=ADMIN)
    return event


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_no_page_of_individuals_speaks_of_teams(client, played_out, language):
    pages = every_page(client, language)
    assert len(pages) > 25
    assert not [path for path, text in pages.items() if re.search("(?i)team|隊|队", text)]


def test_hidden_names_and_a_held_back_final_stay_hidden_on_every_page(client, played_out):
    change_player(player=player(played_out, "P8"), name="Aaron", team=None, by=ADMIN)
    change_privacy(event=played_out, name_display="hidden", final_held_back=True, by=ADMIN)
    pages = every_page(client)
    del pages["/e/club/rules/"]
    pages["/e/club/projector/"] = pages["/e/club/projector/"].rpartition("Through")[0]
    # After a colon, 39 is the minute at which the page was drawn.
    secrets = r"Aaron|\bP\d|Champion|Runner-up|in the final:|Placed after|(?<!:)\b39\b"
    assert not [path for path, text in pages.items() if re.search(secrets, text)]
    listed = re.findall(r"Player (\d)", pages["/e/club/find/round-1/"])
    assert "".join(listed) == "12345678"


def test_the_rules_follow_the_events_own_settings(client):
    set_up_club(hands=3, count=5, pairing="swiss", rank_by="net", table_points=(4, 2), cut=8)
    rules = page(client, "rules/")
    for sentence in (
        "There are 5 rounds.",
        "All 3 hands count.",
        "close in the ranking",
        "goes by net, and then by table points",
        "(4 + 2 + 0 + 0) ÷ 4 = 1.5 table points",
        "The top 8 who have not withdrawn",
    ):
        assert sentence in rules

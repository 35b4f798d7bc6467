import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.builders import (
    ADMIN,
    correct,
    document,
    enter,
    imported,
    play_stage,
    seat,
    seats,
    set_up,
)
from tests.page_text import text_of
from tournament.changes.events import change_event
from tournament.changes.players import change_player
from tournament.changes.publishing import publish_standings

BOARD = "/e/cup/"


def test_healthz_needs_no_database(client):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("path", [BOARD, "/api/v1/events/cup/standings/"])
def test_a_screen_gets_304_until_the_next_hand_and_never_after_it(client, heats, path):
    first = client.get(path)
    known = {"If-None-Match": first["ETag"]}
    assert client.get(path, headers=known).status_code == 304
    enter(heats, "H1", 1, 0, 3, 10, 13)
    after = client.get(path, headers=known)
    assert after.status_code == 200
    assert after.content != first.content


def test_a_cached_board_costs_one_query_and_holds_nothing_personal(
    client, heats, organiser, django_assert_num_queries
):
    client.force_login(organiser)
    built = client.get(BOARD)
    with django_assert_num_queries(1):
        assert client.get(BOARD).content == built.content
    assert organiser.username not in built.text
    assert "csrf" not in built.text
    assert not built.cookies


@pytest.mark.django_db
def test_the_board_takes_the_same_queries_at_16_players_as_at_64(client):
    counts = []
    for heats in (4, 16):
        event = set_up(f"of-{heats}", heats=heats, semis=heats // 2)
        seat(event, "heats")
        play_stage(event, "heats")
        seat(event, "semis")
        with CaptureQueriesContext(connection) as queries:
            assert f"P&T {heats}" in text_of(client.get(event.get_absolute_url()))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_making_an_event_private_takes_effect_on_the_next_request(client, heats):
    known = {"If-None-Match": client.get(BOARD)["ETag"]}
    change_event(event=heats, public=False, by=ADMIN)
    assert client.get(BOARD, headers=known).status_code == 404
    assert "The cup" not in client.get("/").text


@pytest.mark.django_db
def test_the_board_gives_the_reason_for_every_result(client):
    heat = {
        "seats": seats("Y08+", "Y09", "Y10", None),
        "hands": [{"cards_left": [1, 4, 4, 0]}],
        "draw": [None, "KS", "4D", None],
    }
    final = {"seats": seats("Y08+", "Y09", None, None), "hands": [{"cards_left": [2, 2, 0, 1]}]}
    imported(
        document(
            {"kind": "heats", "tables": [heat]},
            {"kind": "final", "tables": [final]},
            public=True,
            rules={"hands_played": 1, "hands_counted": 1},
            penalties=[{"team": "Y09", "reason": "Called out a card"}],
        )
    )
    board = text_of(client.get("/e/file/"))
    for reason in [
        "Level on 4, and the higher card goes through: Player 1 K♠, Player 2 4♦.",
        "A stand-in never goes through.",
        "Best total in the final: 2. Shares the title with Y09.",
        "Not in the final, so placed after the 2 teams that were.",
        "Forfeit: it seated nobody in the first stage.",
        "Penalty, 1 point: Called out a card",
    ]:
        assert reason in board


@pytest.mark.django_db
def test_a_dropped_hand_is_struck_out(client):
    event = set_up(counted=1)
    seat(event, "heats")
    enter(event, "H1", 1, 0, 1, 1, 13)
    enter(event, "H1", 2, 0, 1, 1, 2)
    board = client.get(BOARD).text
    assert '<s class="points" title="Dropped">39</s>' in board
    assert "The best 1 of 2 hands count." in board


def test_the_board_is_provisional_until_published_and_again_after_a_correction(client, finished):
    assert "provisional" in client.get("/e/cup/results/").text
    publish_standings(event=finished, by=ADMIN)
    assert "provisional" not in client.get(BOARD).text.lower()
    correct(finished, "F1", 1, 13, 0, 2, 3)
    assert "provisional" in client.get(BOARD).text
    assert ">39<" not in client.get("/e/cup/results/").text

    publish_standings(event=finished, note="Hand 1 was misread", by=ADMIN)
    assert ">39<" in client.get("/e/cup/results/").text
    first = client.get("/e/cup/results/1/").text
    assert "Replaced by a later publication" in first
    assert ">39<" not in first
    assert client.get("/e/cup/results/3/").status_code == 404


def test_a_publication_shows_a_players_present_name(client, finished):
    publish_standings(event=finished, by=ADMIN)
    assert "Y09 1" in client.get("/e/cup/results/1/").text
    player = finished.players.get(name="Y09 1")
    change_player(player=player, name="Withheld", team=player.team, by=ADMIN)
    assert "Y09 1" not in client.get("/e/cup/results/1/").text


@pytest.mark.django_db
def test_users_text_stays_text_on_every_page(admin_client):
    nasty = '"><script>{{ 7|add:7 }}%(x)s'
    table = {
        "seats": [{"player": nasty, "team": nasty}] * 4,
        "hands": [{"cards_left": [0, 1, 1, 1], "failed_to_block": 4}],
        "substitutions": [{"seat": 1, "from_hand": 2, "player": nasty, "team": None}],
        "closed_early": nasty,
    }
    final = {"kind": "final", "override": nasty, "tables": [table]}
    penalties = [{"team": nasty, "reason": nasty}]
    event = imported(document(final, name=nasty, teams=[nasty], penalties=penalties))
    publish_standings(event=event, note=nasty, by=ADMIN)
    control = ["", "players/", "history/", "settings/", "publish/", "stages/final/"]
    referee = ["", "penalties/", "F1/", "F1/hands/1/", "F1/substitute/"]
    paths = ["", "results/", *(f"control/{p}" for p in control), *(f"referee/{p}" for p in referee)]
    for path in paths:
        page = admin_client.get(f"/e/file/{path}").text
        assert "&lt;script&gt;{{ 7|add:7 }}%(x)s" in page, path
        assert "<script>" not in page, path


def test_a_hand_redraws_its_own_table_and_no_other(client, heats):
    client.get(BOARD)
    enter(heats, "H2", 1, 0, 11, 2, 3)
    board = client.get(BOARD)
    assert [each.name for each in board.templates].count("pages/scoreboard/table.html") == 1
    assert "Y09 2 Y09 22 11 left 22" in text_of(board)


def test_a_table_that_was_drawn_before_shows_a_mended_name(client, heats):
    client.get(BOARD)
    player = heats.players.get(name="Y09 2")
    change_player(player=player, name="Bea", team=player.team, by=ADMIN)
    assert "Bea Y09" in text_of(client.get(BOARD))


def test_after_a_hand_the_board_reads_only_the_hands_again(
    client, heats, django_assert_num_queries
):
    client.get("/e/cup/")
    enter(heats, "H1", 1, 0, 1, 2, 13)
    # Whether the kept page is current, the event, its last other change, its hands, its series.
    with django_assert_num_queries(5):
        assert "Y08+ 1 Y08+ 0" in text_of(client.get("/e/cup/"))
    assert "39" in text_of(client.get("/e/cup/"))

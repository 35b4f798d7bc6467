"""What is printed and downloaded for rounds and for individuals."""

import io
import re
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.utils.translation import override
from openpyxl import load_workbook

from games.jiaxing_atom.table import ATOM
from scoring.models import CARDS_LEFT
from tests.builders import (
    ADMIN,
    enter,
    fresh,
    official,
    play_stage,
    player,
    seat,
    set_up_club,
    win,
)
from tests.page_text import submit, text_of
from tournament.changes.penalties import penalise
from tournament.changes.publishing import publish_standings
from tournament.files.pack import read_moment, write_pack
from tournament.files.rosters.reading import read_roster
from tournament.models import Event, Role

pytestmark = pytest.mark.django_db

PAPER = "/e/club/control/paper/"
TEAM = re.compile("(?i)team|隊|队")


def organise(client, event):
    client.force_login(official(event, Role.ORGANISER))
    return event


def seat_two_rounds(event):
    """P5 has the first bye, and P1 the second."""
    seat(event, "round-1", ["P1", "P2", "P3", "P4"], byes=[player(event, "P5").pk])
    seat(event, "round-2", ["P5", "P4", "P3", "P2"], byes=[player(event, "P1").pk])


def play_two_rounds(event):
    """P1 7.75, P5 7.75, P4 4, P3 4, P2 4 table points; nets +6, +6, −4, −4, −4."""
    seat_two_rounds(event)
    play_stage(event, "round-1")
    play_stage(event, "round-2")


@pytest.fixture
def club(client):
    return organise(client, set_up_club(5, count=2))


@pytest.fixture
def open_cup(client):
    """Over, with P4 the champion and P2 below the cut."""
    event = organise(client, set_up_club(5, count=2, cut=4))
    seat_two_rounds(event)
    play_stage(event, "round-1")
    enter(event, "R2-1", 1, 0, 1, 2, 7)
    seat(event, "final", ["P4", "P1", "P5", "P3"])
    play_stage(event, "final")
    penalise(entrant=player(event, "P2"), reason="A hint", by=ADMIN)
    publish_standings(event=fresh(event), by=ADMIN)
    return event


def printed(client, path):
    return text_of(client.get(PAPER + path))


def links(response):
    return re.findall(rf'href="{PAPER}([^"]+)"', response.text)


def sheets(client):
    book = load_workbook(io.BytesIO(client.get("/e/club/results.xlsx").content))
    return {sheet.title: list(sheet.values) for sheet in book}


def pack_of(event):
    file = io.BytesIO()
    list(write_pack(read_moment(event.pk), file))
    return ZipFile(file)


def test_a_rounds_sheet_asks_for_table_points_and_net_and_no_draw(club, client):
    seat_two_rounds(club)
    text = printed(client, "stages/round-1/sheets/")
    assert "Table points Net Signature" in text
    assert "best total first: 5, 3, 2, 1." in text
    assert not re.search("Card drawn|go through|Stand-in", text)


def test_a_rotation_is_printed_all_at_once(club, client):
    seat_two_rounds(club)
    assert "P1 R1-1 1 Bye P2 R1-1 2 R2-1 4" in printed(client, "stages/rounds/names/")
    assert re.findall(r"R\d-1", printed(client, "stages/rounds/sheets/")) == ["R1-1", "R2-1"]
    assert re.findall(r"Bye P\d", printed(client, "stages/rounds/seating/")) == ["Bye P5", "Bye P1"]
    assert printed(client, "stages/rounds/cards/").count("Rounds 1 http") == 2  # a card's sides


def test_the_index_shows_one_round_of_many(client):
    event = organise(client, set_up_club(5, count=40))
    seat_two_rounds(event)

    def shown(query=""):
        return set(re.findall(r"round-\d+", " ".join(links(client.get(PAPER + query)))))

    assert shown() == {"round-1"}
    play_stage(event, "round-1")
    assert (shown(), shown("?round=round-1")) == ({"round-2"}, {"round-1"})


def test_the_grid_goes_on_to_the_next_sheet_that_is_missing(client):
    event = organise(client, set_up_club(12, count=1))
    seat(event, "round-1", *([f"P{n + k}" for k in range(4)] for n in (1, 5, 9)))
    enter(event, "R1-3", 1, 0, 1, 2, 3)
    hand = {f"1-{name}": cards for name, cards in zip(CARDS_LEFT, (0, 1, 2, 4), strict=True)}
    page = submit(client.get(f"{PAPER}grid/R1-2/"), next="1", **hand)
    assert page.wsgi_request.path == f"{PAPER}grid/R1-1/"
    assert "Totals at R1-2: 0, 1, 2, 4." in text_of(page)
    assert submit(page, next="1", **hand).wsgi_request.path == PAPER


def test_the_notice_and_the_certificates_place_individuals(open_cup, client):
    notice = printed(client, "notice/")
    assert "Champion P4 Total in the final: 0." in notice
    assert "1 P5 ✓ 2.75 Bye 5 +10 7.75 +10 3" in notice
    assert "Penalty, 1 point: A hint" in notice
    awarded = re.findall(r"Awarded to (.*?) Signature", printed(client, "certificates/"))
    assert awarded == ["P4 Champion", "P1 Runner-up", "P5 Third", "P3 Fourth", "P2 Place 5"]


def test_hidden_names_and_a_held_back_final_stay_off_the_wall_and_the_downloads(open_cup, client):
    Event.objects.update(name_display="hidden", final_held_back=True)
    shown = [printed(client, path) for path in ("notice/", "stages/rounds/names/")]
    for text in (*shown, str(sheets(client))):
        assert "Player 5" in text
        assert not re.search(r"P\d|Champion|in the final:|A hint", text)


@pytest.mark.thorough
@pytest.mark.parametrize("language", ["en", "zh-hant", "zh-hans"])
def test_nothing_of_an_event_of_individuals_says_team(open_cup, client, language, capsys):
    texts = {"csv": client.get(f"/e/club/results.csv?lang={language}").content.decode()}
    for path in ["downloads/", *(f"paper/{each}" for each in ["", *links(client.get(PAPER))])]:
        page = client.get(f"/e/club/control/{path}?lang={language}")
        assert page.status_code == 200
        texts[path] = text_of(page)
    with override(language):
        pack = pack_of(open_cup)
        call_command("standings")
    texts |= {name: pack.read(name).decode() for name in pack.namelist() if "csv" in name}
    texts["command"] = capsys.readouterr().out
    assert [name for name, text in texts.items() if TEAM.search(name + text)] == []


def test_the_workbook_has_the_ranking_and_each_round_as_numbers(club, client):
    seat_two_rounds(club)
    enter(club, "R1-1", 1, 0, 1, 1, 2)
    found = sheets(client)
    assert list(found) == ["Places", "Ranking", "Rounds", "Tables", "Hands", "Notes"]
    assert found["Ranking"][1] == (1, "P1", 7.75, 4, None, None, "no", 5, 4, 2.75, 0)
    assert found["Ranking"][3] == (3, "P2", 2.5, 0, None, None, "no", 2.5, 0, None, None)
    assert (1, "P5", None, None, 2.75, 0, "yes", "no") in found["Rounds"]
    assert found["Tables"][1][:5] == ("Round 1", "R1-1", 1, "P1", "no")


def test_a_league_shows_its_teams_scores(client):
    play_two_rounds(organise(client, set_up_club(5, teams=["Red", "Blue"], count=2)))
    found = sheets(client)
    assert [(*row[:2], *row[-2:]) for row in found["Teams"][1:]] == [
        ("Red", 1, 19.5, 8),
        ("Blue", 2, 8, -8),
    ]
    assert found["Ranking"][1][:4] == (1, "P1", "Red", 7.75)
    assert "Champion Red Scores with its 3 highest players" in printed(client, "notice/")
    assert "P5 who played for Red Champion" in printed(client, "certificates/")


def test_a_round_of_atom_has_five_seats_and_its_own_net(client):
    event = organise(client, set_up_club(5, count=1, game=ATOM))
    seat(event, "round-1", ["P1", "P2", "P3", "P4", "P5"])
    win(event, "R1-1", 1, 1)
    text = printed(client, "stages/round-1/sheets/")
    assert "Seat 5 P5" in text
    assert "net is its total" in text
    assert sheets(client)["Ranking"][2][:4] == (2, "P2", 1.5, -1)


def test_the_packs_roster_of_individuals_imports_again(club):
    seat(club, "round-1", ["P1", "P2", "P3", None])
    listed = read_roster(pack_of(club).open("csv/roster.csv"), club).players
    assert [each.stand_in for each in listed] == [False] * 5 + [True]


def test_the_command_gives_the_reasons_for_places_and_ranks(club, capsys, monkeypatch):
    play_two_rounds(club)
    monkeypatch.setenv("COLUMNS", "400")
    call_command("standings", "club")
    text = " ".join(capsys.readouterr().out.split())
    assert "P1 1 5 0 5 With no final, the rank in the rounds is the place." in text
    assert "1 P1 7.75 +6 Table points: 5 + 2.75 = 7.75." in text
    assert "Byes: P5." in text

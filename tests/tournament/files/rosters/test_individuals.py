"""A list of individuals needs only names."""

import io
import json
import re

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from scoring.refusals import InvalidError
from tests.builders import official, set_up_club, token_for
from tests.page_text import submit, text_of
from tournament.files.rosters.reading import read_paste, read_roster
from tournament.models import Role


@pytest.fixture
def club(db):
    return set_up_club(0)


@pytest.mark.parametrize(
    "text",
    [
        "陳大文\nAmy Ho\n",
        "Name\n陳大文\nAmy Ho\n",
        "Open afternoon\n\n姓名\n陳大文\nAmy Ho\nTotal: 2\n",
        "1. 陳大文\n2）Amy Ho\n3.\n",
        "```csv\nsep=,\n# Exported today\n陳大文\nAmy Ho\n```",
        "• 陳大文\n- Amy Ho",
        "1\t陳大文\t9A\n2\tAmy Ho\tamy@example.org\n",
        "Team,Name\nRed,陳大文\n,Amy Ho\n",
        "年級;姓名\n中一;陳大文\n中二;Amy Ho\n",
    ],
)
def test_each_way_of_listing_names_gives_the_same_players(club, text):
    players = read_paste(text, club).players
    assert [(each.name, each.team, each.tag, each.stand_in) for each in players] == [
        ("陳大文", None, "", False),
        ("Amy Ho", None, "", False),
    ]


@pytest.mark.parametrize("names", [["Player 1", "Player 2"], ["Amy", "House", "Bea"]])
def test_a_name_that_looks_like_a_heading_is_a_player(club, names):
    roster = read_paste("\n".join(names), club)
    assert [each.name for each in roster.players] == names
    assert roster.notes == [f"There are no headings, so the names start with “{names[0]}”."]


def test_a_heading_that_may_be_somebodys_role_is_doubted(club):
    [note] = read_paste("Amy,Student\nBea,Teacher", club).notes
    assert "other columns may hold names too" in note


def test_rows_above_a_lone_heading_are_not_dropped_in_silence(club):
    [note] = read_paste("Amy\nStudent\nBea", club).notes
    assert note == "Row 2: It is read as the heading, and rows above it are passed over."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Amy\nLee, Ka Ming\n", "Row 2: More than one cell could be the name."),
        ("Class,Who\n9A,Amy\n", "Row 1: No column is headed Name or 姓名.$"),
    ],
)
def test_where_the_names_are_in_doubt_the_row_is_named(club, text, problem):
    with pytest.raises(InvalidError, match=problem):
        read_paste(text, club)


def test_a_sheet_of_notes_is_not_read_as_a_bare_list(club):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Bring cards"])
    sheet = book.create_sheet("List")
    sheet.append(["Name"])
    sheet.append(["Amy"])
    book.save(file)
    roster = read_roster(io.BytesIO(file.getvalue()), club)
    assert roster.players == [("Amy", None)]
    assert roster.notes == ["The sheet “Sheet” has no heading for names, and was passed over."]


def test_the_command_keeps_tags_and_stand_ins_and_refuses_flags_about_teams(club, tmp_path, capsys):
    file = tmp_path / "list.csv"
    file.write_text("Name,Class,Class no.,Team\nAmy,9A,3,Red\nSam,,,莊員\nSam,,,\n", "utf-8")
    for flag in ("--team=Team", "--team-is=Red", "--team-for=a=b", "--team-from-sheet"):
        with pytest.raises(CommandError, match="event of individuals"):
            call_command("import_roster", file, "--event=club", flag)
    assert not club.players.exists()
    for _time in range(2):
        call_command("import_roster", file, "--event=club", "--json")
        assert json.loads(capsys.readouterr().out)["players"] == [
            {"player": "Amy", "team": None, "tag": "9A 3"},
            {"player": "Sam", "team": None, "stand_in": True},
            {"player": "Sam", "team": None},
        ]
    assert [each.individual for each in club.players.order_by("number")] == [True, False, True]


def test_the_route_takes_a_bare_list(club, client):
    headers = {"Authorization": f"Bearer {token_for(official(club, Role.ORGANISER))}"}
    url = "/api/v1/events/club/roster/"
    refused = client.post(f"{url}?team_is=Red", "Amy", "text/csv", headers=headers)
    assert (refused.status_code, "team_is" in refused.text) == (400, True)
    reply = client.post(url, "Amy", "text/csv", headers=headers)
    assert reply.json()["players"] == [{"player": "Amy", "team": None}]


def test_the_pages_store_individuals_and_never_speak_of_teams(club, client):
    client.force_login(official(club, Role.ORGANISER))
    page = client.get("/e/club/control/roster/")
    preview = submit(page, paste="Amy\nSam,Stand-in")
    assert not re.search("(?i)team", text_of(page) + text_of(preview))
    submit(preview)
    assert dict(club.players.values_list("name", "individual")) == {"Amy": True, "Sam": False}

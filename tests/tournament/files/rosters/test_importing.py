"""The page, the route and the command store a roster whole, once, and only when asked to."""

import io
import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.builders import ADMIN, document, fresh, imported
from tests.page_text import submit, text_of
from tournament.changes.teams import rename_team

LIST = "姓名,隊伍\n陳大文,y08+\n<b>Bea</b>,Y09\n陳大文,Y08+\n黃四,莊員\n"
PLAYERS = [("陳大文", "Y08+"), ("<b>Bea</b>", "Y09"), ("陳大文", "Y08+"), ("黃四", None)]
REPEAT = "Row 4: “陳大文” is in row 2 too, and is taken as a second person."
AS_JSON = [{"player": name, "team": team} for name, team in PLAYERS]


@pytest.fixture
def event(db):
    return imported(document(slug="cup"))


@pytest.fixture
def page(client, organiser):
    client.force_login(organiser)
    return client.get("/e/cup/control/roster/")


@pytest.fixture
def command(event, tmp_path, capsys):
    def command(content, *options):
        (file := tmp_path / "roster.xlsx").write_text(content, encoding="utf-8")
        call_command("import_roster", file, "--event", "cup", *options)
        return capsys.readouterr()

    return command


def stored(event):
    return list(event.players.values_list("name", "team__name"))


def test_the_page_shows_the_names_and_stores_them_only_when_told_to(event, page):
    revision = fresh(event).revision
    preview = submit(page, file=io.BytesIO(LIST.encode("utf-16")))
    assert "陳大文 Y08+ Repeated name" in text_of(preview)
    assert "Players to add: 4." in text_of(preview)
    assert "<b>Bea" not in preview.text
    assert (stored(event), fresh(event).revision) == ([], revision)

    assert "Players added: 4." in text_of(submit(preview))
    assert "Players added: 0. Already on the roster: 4." in text_of(submit(preview, form_id=""))
    assert stored(event) == PLAYERS
    assert "黃四 Stand-in Already added" in text_of(submit(page, paste=LIST))


def test_a_refused_paste_stays_in_its_box(event, page):
    refused = submit(page, paste=LIST + '"Al\nBo,"Y11')
    assert "Row 6: A quotation mark is never closed" in text_of(refused)
    assert "Y11</textarea>" in refused.text
    assert "Either choose a file or paste" in text_of(submit(page))
    assert stored(event) == []


def test_a_bad_row_costs_only_itself_and_any_other_can_be_left_out(event, page):
    preview = submit(page, paste=LIST + "Al,Y11\n???,Y09")
    assert "The team “Y11” is unknown." in text_of(preview)
    assert "will be left out: 2." in text_of(preview)
    assert "Players added: 3." in text_of(submit(preview, leave_out="0-2"))
    assert stored(event) == PLAYERS[1:]


def test_a_changed_guess_is_shown_before_anything_is_saved(event, page):
    changed = submit(submit(page, paste=LIST), team="is:Y10")
    assert ("nothing was added yet" in text_of(changed), stored(event)) == (True, [])
    submit(changed)
    assert stored(event) == [(name, "Y10") for name, _team in PLAYERS]


def test_an_encoding_that_cannot_be_told_is_chosen_by_its_names(event, page, monkeypatch):
    monkeypatch.setattr("charset_normalizer.from_bytes", lambda *args, **options: [])
    preview = submit(page, file=io.BytesIO("Name,Team\n陈健,Y09".encode("gbk")))
    assert "GB (gb18030) 陈健" in text_of(preview)
    submit(submit(preview, encoding="gb18030", again="1"))
    assert stored(event) == [("陈健", "Y09")]


def test_a_list_with_no_headings_loses_no_row(event, page):
    preview = submit(page, paste="Al\tY09\nBo\tY10")
    assert "No row has the headings" in text_of(preview)
    submit(submit(preview, name="A", team="column:B", again="1"))
    assert stored(event) == [("Al", "Y09"), ("Bo", "Y10")]


def test_a_file_too_large_to_carry_is_chosen_again_only_to_change_a_guess(event, page, monkeypatch):
    monkeypatch.setattr("tournament.web.organiser.roster_draft.MOST_CARRIED_BYTES", 10)
    preview = submit(page, file=io.BytesIO(LIST.encode()))
    other = submit(preview, team="is:Y10", file=io.BytesIO(b"Name\nAl"))
    assert "Import a roster" in text_of(other)
    assert "choose the same file again" in text_of(other)
    assert "黃四 Y10" in text_of(submit(preview, team="is:Y10", file=io.BytesIO(LIST.encode())))
    assert "Players added: 4." in text_of(submit(preview))


def test_a_preview_that_no_longer_holds_stores_nothing(event, page):
    preview = submit(page, paste=LIST)
    assert "Open the page again" in text_of(submit(preview, checked="[]"))
    assert "Open the page again" in text_of(submit(preview, draft="{}"))
    assert "Open the page again" in text_of(submit(preview, heading_row="x"))
    rename_team(team=event.teams.get(name="Y09"), name="Y9", by=ADMIN)
    assert "The team “Y09” is unknown" in text_of(submit(preview))
    assert stored(event) == []


def test_the_route_previews_stores_and_refuses(event, api, organiser):
    def post(content, query=""):
        url = f"/api/v1/events/cup/roster/{query}"
        return api(organiser).post(url, content.encode(), content_type="text/csv")

    assert post(LIST, "?preview=true").json() == {"players": AS_JSON, "added": 4, "notes": [REPEAT]}
    refused = post(LIST + "Al,Y11")
    assert (refused.status_code, refused.json()["detail"][:6]) == (400, "Row 6:")
    assert post("").status_code == 400
    assert stored(event) == []
    assert [post(LIST).json()["added"] for _ in range(2)] == [4, 0]
    assert stored(event) == PLAYERS


def test_the_command_prints_the_files_players_each_time_and_adds_them_once(event, command):
    assert json.loads(command(LIST, "--json", "--dry-run").out) == {"players": AS_JSON}
    assert stored(event) == []
    assert command(LIST).out.splitlines()[-1] == "Stand-in\t黃四"
    again = command(LIST, "--json")
    assert json.loads(again.out) == {"players": AS_JSON}
    assert again.err.splitlines() == [
        f"{REPEAT} To say otherwise: --skip-repeats",
        "Players added: 0. Already on the roster: 4.",
    ]
    assert stored(event) == PLAYERS


def test_the_command_refuses_with_status_2(event, command):
    with pytest.raises(CommandError, match=r"roster\.xlsx: Row 6: The team “Y11”") as refusal:
        command(LIST + "Al,Y11")
    assert (refusal.value.returncode, stored(event)) == (2, [])
    with pytest.raises(CommandError, match=r"absent\.csv: No such file"):
        call_command("import_roster", "absent.csv", "--event", "cup")


def test_a_dry_run_is_refused_when_the_roster_would_overflow(command, monkeypatch):
    monkeypatch.setattr("tournament.changes.players.MOST_PLAYERS", 3)
    with pytest.raises(CommandError, match="at most 3 players"):
        command(LIST, "--dry-run")


def test_serving_does_not_load_openpyxl():
    script = "import django, sys; django.setup(); import tournament.urls; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "tournament.web.organiser.roster_upload" in loaded
    assert "openpyxl" not in loaded

"""The public's CSV and xlsx, read back as a spreadsheet would read them."""

import csv
import io

import pytest
from openpyxl import load_workbook

from tests.builders import ADMIN, correct, document, imported, seats
from tournament.changes.players import change_player
from tournament.changes.publishing import publish_standings
from tournament.models import Event

pytestmark = pytest.mark.django_db

NAMES = ["陳曉晴", "Jason Ho", "李嘉欣", "黃老師"]


def final(names=NAMES, **keys):
    table = {
        "seats": [seat | {"player": name} for seat, name in zip(seats(), names, strict=True)],
        "substitutions": [{"seat": 3, "from_hand": 3, "player": "何小五", "team": "Y10"}],
        "hands": [
            {"cards_left": [0, 3, 10, 13]},
            {"cards_left": [5, 6, 2, 9], "timed_out": 2},
            {"cards_left": [0, 4, 4, 7]},
        ],
    }
    keys = {
        "public": True,
        "rules": {"hands_played": 3, "hands_counted": 2},
        "penalties": [{"team": "P&T", "reason": "A hint to Jason Ho"}] * 2,
    } | keys
    return imported(document({"kind": "final", "tables": [table]}, **keys))


def workbook(client):
    return load_workbook(io.BytesIO(client.get("/e/file/results.xlsx").content))


def sheets(client):
    return {sheet.title: list(sheet.values) for sheet in workbook(client)}


def csv_rows(client):
    """Unquoted cells come back as numbers."""
    text = client.get("/e/file/results.csv").content.decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC))


def test_the_workbook_has_places_totals_and_every_hand(client):
    final()
    book = sheets(client)
    assert [row[:5] for row in book["Teams"][1:]] == [
        ("Y08+", 1, 5, 0, 5),
        ("Y10", 2, 3, 0, 3),
        ("Y09", 4, 1, 0, 1),
        ("P&T", 3, 2, 2, 0),
    ]
    assert book["Teams"][4][5].startswith("Best total in the final: 16. Penalty, 1 point: A hint")
    assert [row[3:7] for row in book["Tables"][1:]] == [
        ("陳曉晴", "Y08+", 3, 0),
        ("Jason Ho", "Y09", 3, 21),
        ("何小五", "Y10", 3, 6),
        ("黃老師", "P&T", 3, 16),
    ]
    assert len(book["Hands"]) == 1 + 3 * 4
    assert book["Hands"][3] == ("F1", 1, 3, "李嘉欣", "Y10", 10, 20, "no", None)
    assert book["Hands"][6] == ("F1", 2, 2, "Jason Ho", "Y09", 6, 18, "yes", "Timed out")
    assert book["Hands"][11][3] == "何小五"
    assert ("Final", "F1", "何小五 took over from 李嘉欣 at hand 3.") in book["Notes"]


def test_the_csv_has_a_byte_order_mark_and_the_same_rows(client):
    final()
    response = client.get("/e/file/results.csv")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"] == 'attachment; filename="file-results.csv"'
    in_workbook = [row for rows in sheets(client).values() for row in rows]
    assert [row for row in csv_rows(client) if row] == [
        ["" if cell is None else cell for cell in row] for row in in_workbook
    ]


def test_the_teams_last_columns_name_the_event_and_say_whether_it_is_official(client):
    event = final(name="=The cup")
    assert csv_rows(client)[0] == [
        *("Team", "Place", "Reward", "Penalties", "Total", "Reasons"),
        *("Event", "Status"),
    ]
    assert csv_rows(client)[1][6:] == ["'=The cup", "Provisional"]
    publish_standings(event=event, by=ADMIN)
    assert sheets(client)["Teams"][1][6:] == ("=The cup", "Official result")
    correct(event, "F1", 1, 0, 1, 2, 3)
    assert sheets(client)["Teams"][1][6:] == ("=The cup", "Provisional")


def test_who_went_through_is_shown_once_it_is_settled(client, semis):
    book = load_workbook(io.BytesIO(client.get("/e/cup/results.xlsx").content))
    through = [row[7] for row in book["Tables"].values if row[1] in ("H1", "S1")]
    assert through == ["yes", "yes", "no", "no", None, None, None, None]


def test_an_event_with_nobody_seated_still_downloads(client):
    imported(document(public=True))
    assert [len(rows) for rows in sheets(client).values()] == [5, 1, 1, 1]


def test_a_name_stays_text_and_a_negative_total_stays_a_number(client):
    names = ["=1+1", "+852", "-2", "@SUM(A1)"]
    final(names, penalties=[{"team": "Y09", "reason": "Noise"}] * 2)
    cells = [cell for sheet in workbook(client) for row in sheet for cell in row]
    assert {cell.value for cell in cells if cell.quotePrefix} >= set(names)
    assert "f" not in {cell.data_type for cell in cells}
    assert -1 in [cell.value for cell in cells]
    written = [cell for row in csv_rows(client) for cell in row]
    assert {*(f"'{name}" for name in names), -1} <= set(written)
    assert not [
        each for each in written if isinstance(each, str) and each.startswith(tuple("=+-@"))
    ]


def test_control_characters_and_error_words_do_not_break_the_workbook(client):
    final(["A\x07l\uffff", "#N/A", "Cy", "Di"])
    cells = workbook(client)["Tables"]["D"][1:3]
    assert [(each.value, each.data_type) for each in cells] == [("A�l�", "s"), ("#N/A", "s")]


@pytest.mark.parametrize(("display", "shown"), [("short", "陳○晴"), ("hidden", "Player 1")])
def test_names_are_shown_as_the_board_shows_them(client, display, shown):
    final()
    Event.objects.update(name_display=display)
    for everything in (str(sheets(client)), str(csv_rows(client))):
        assert shown in everything
        assert not [name for name in [*NAMES, "何小五"] if name in everything]


def test_a_final_that_is_held_back_gives_nothing_away(client):
    final()
    Event.objects.update(final_held_back=True)
    book = sheets(client)
    assert [row[:2] for row in book["Teams"][1:]] == [(each["team"], None) for each in seats()]
    assert {row[5:] for row in book["Tables"][1:]} == {(None,) * 4}
    assert len(book["Hands"]) == 1
    assert "timed out" not in str(book) + str(csv_rows(client))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_download_is_built_once_for_each_revision(client, django_assert_num_queries, suffix):
    event, url = final(), f"/e/file/results.{suffix}"
    first = client.get(url)
    with django_assert_num_queries(1):
        assert client.get(url).content == first.content
    assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
    player = event.players.first()
    change_player(player=player, name="Renamed", team=player.team, by=ADMIN)
    assert "Renamed" in str(sheets(client) if suffix == "xlsx" else csv_rows(client))


def test_a_private_events_downloads_are_for_its_staff(client, api, admin_user):
    final(public=False)
    for suffix in ("csv", "xlsx"):
        assert client.get(f"/e/file/results.{suffix}").status_code == 404
        assert api().get(f"/api/v1/events/file/results.{suffix}").status_code == 404
    reply = api(admin_user).get("/api/v1/events/file/results.csv", headers={"Accept": "text/csv"})
    assert "陳曉晴" in reply.text

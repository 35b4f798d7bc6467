"""Lists that are not one row of headings over one player a row."""

import io

import pytest

from tests.builders import document, imported
from tests.page_text import submit, text_of
from tests.workbooks import xlsx

SIDE_BY_SIDE = "No.,Name,Team,No.,Name,Team\n1,Ada,Y09,3,Cy,Y10\n2,Ben,Y09,,,"


@pytest.fixture
def event(db):
    return imported(document(slug="cup"))


@pytest.fixture
def preview(admin_client, event):
    def preview(content):
        data = content.encode() if isinstance(content, str) else content
        return submit(admin_client.get("/e/cup/control/roster/"), file=io.BytesIO(data))

    return preview


def stored(event):
    return [f"{name}/{team}" for name, team in event.players.values_list("name", "team__name")]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (
            xlsx(
                [("隊伍", "姓名"), (None, "中文", "英文"), ("Y09", "林一心", "Lam Yat Sum")],
                merged=["A1:A2", "B1:C1"],
            ),
            "林一心",
        ),
        ("Name,,Team\nEnglish,Chinese,\nLam Yat Sum,林一心,Y09", "林一心"),
        ("姓名,,隊伍\n姓,名,\n林,一心,Y09", "林一心"),
        ("Name,,Team\nSurname,First name,\nLam,Yat Sum,Y09", "Lam Yat Sum"),
    ],
    ids=["merged", "languages", "Chinese parts", "English parts"],
)
def test_a_second_row_of_headings_is_nobody(event, preview, content, name):
    shown = preview(content)
    assert "second row of headings" in text_of(shown)
    submit(shown)
    assert stored(event) == [f"{name}/Y09"]


def test_a_player_whose_names_could_be_headings_is_kept(event, preview):
    submit(preview("Name,,Team\nChi,Eng,Y09"))
    assert stored(event) == ["Chi/Y09"]


def test_a_team_is_carried_down_only_when_asked(event, preview):
    shown = preview("Team,Name\nY09,Al\n,Bo\nY10,Cy\n,Di\n,Total: 4")
    assert "Players to add: 2." in text_of(shown)
    assert "A blank team is the one above" in text_of(shown)
    submit(submit(shown, team_from_above="on", again="1"))
    assert stored(event) == ["Al/Y09", "Bo/Y09", "Cy/Y10", "Di/Y10"]


def test_a_column_for_each_team_is_named_as_the_cause(event, preview):
    shown = preview("Y09,Y10\nAl,Bo\nCy,")
    assert "Row 1: Each team seems to have a column." in text_of(shown)
    shown = submit(shown, heading_row="1", again="1")
    assert "Each team seems to have a column." in text_of(shown)
    submit(submit(shown, name="Y09", team="is:Y09", again="1"))
    assert stored(event) == ["Al/Y09", "Cy/Y09"]


def test_nobody_gets_the_team_of_the_list_beside_theirs(event, preview):
    shown = preview(SIDE_BY_SIDE)
    assert "Columns B and E are both headed “Name”" in text_of(shown)
    mixed = submit(shown, name=["Name", "E"], names_are="players", again="1")
    assert "Column E goes with column F, and not with C." in text_of(mixed)
    assert "Cy Y09" not in text_of(mixed)
    submit(shown)
    submit(submit(shown, name="E", team="column:F", again="1"))
    assert stored(event) == ["Ada/Y09", "Ben/Y09", "Cy/Y10"]


def test_each_sheet_may_have_its_names_under_another_heading_or_none(event, preview):
    shown = preview(xlsx([("Read me",)], Y09=[("No", "Name"), (1, "Al")], Y10=[(1, "Bo")]))
    shown = submit(shown, sheet=["Y09", "Y10"], name=["Name", "B"], again="1")
    assert "No column is headed" not in text_of(shown)
    submit(shown)
    assert stored(event) == ["Al/Y09", "Bo/Y10"]


def test_a_sheet_that_lacks_a_part_of_the_name_is_said_to(preview):
    whole = [("Name", "More", "Team"), ("Al", "Ho", "Y09")]
    shown = preview(xlsx(whole, Other=[("Name", "Team"), ("Bo", "Y09")]))
    assert "No column is headed “More”" in text_of(submit(shown, name=["Name", "More"], again="1"))

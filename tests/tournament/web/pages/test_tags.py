"""Where a tag is shown. It identifies a child, so the public sees it only if it must."""

import pytest

from tests.builders import ADMIN, document, imported, official
from tests.page_text import submit, text_of
from tests.strangers import TEAMS, all_that_a_stranger_sees
from tournament.changes.events import change_privacy
from tournament.models import Role

PEOPLE = [("陳家明", "9A 3"), ("陳家明", "9B 7"), ("何美玲", "9C 21"), ("Al", None)]


@pytest.fixture
def event(db):
    seats = [
        {"player": name, "team": team, "tag": tag}
        for (name, tag), team in zip(PEOPLE, TEAMS, strict=True)
    ]
    stages = [{"kind": kind, "tables": [{"seats": seats}]} for kind in ("heats", "final")]
    stages[1]["override"] = "Early"
    return imported(document(*stages, format=2, slug="cup", public=True))


@pytest.mark.parametrize("display", ["full", "short", "hidden"])
def test_the_public_sees_only_the_tags_of_namesakes_whose_names_are_in_full(client, event, display):
    change_privacy(event=event, name_display=display, by=ADMIN)
    seen = " ".join(all_that_a_stranger_sees(client, event).values())
    tags = [tag for _name, tag in PEOPLE[:3] if tag in seen]
    assert tags == (["9A 3", "9B 7"] if display == "full" else [])


def test_staff_pages_tell_namesakes_apart(client, event):
    client.force_login(official(event, Role.ORGANISER))
    for page in ("control/players/", "control/check-in/", "referee/H1/", ""):
        text = text_of(client.get(f"/e/cup/{page}"))
        assert "陳家明 (9A 3)" in text, page
        assert "陳家明 (9B 7)" in text, page


def test_a_tag_is_changed_on_the_players_page_and_a_pasted_total_is_nobody(client, event):
    client.force_login(official(event, Role.ORGANISER))
    al = event.players.get(name="Al")
    assert "Al (7C 1)" in text_of(
        submit(client.get(f"/e/cup/control/players/{al.pk}/"), tag="7C 1")
    )
    typed = {f"team_{al.team_id}": "Bo\nＡｌ\n合共 21 人"}
    added = submit(client.get("/e/cup/control/players/"), **typed)
    assert "Players added: 1. Already on the roster: 1." in text_of(added)


@pytest.mark.parametrize("typed", ["陳家明 (9A 3)", "陳家明（9a 3）"])
def test_a_name_typed_as_the_page_shows_it_is_that_player(admin_client, event, typed):
    box = f"team_{event.players.get(tag='9A 3').team_id}"
    added = submit(admin_client.get("/e/cup/control/players/"), **{box: typed})
    assert "Players added: 0. Already on the roster: 1." in text_of(added)


@pytest.mark.parametrize(("tag", "is_alike"), [("9a 3", True), ("9A 4", False)])
def test_a_change_that_makes_two_players_read_alike_says_so(admin_client, event, tag, is_alike):
    page = admin_client.get(f"/e/cup/control/players/{event.players.get(tag='9B 7').pk}/")
    assert ("reads the same" in text_of(submit(page, tag=tag))) == is_alike

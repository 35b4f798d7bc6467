"""The referee's pages, the desk and the admin, in an event of individuals with rounds."""

import re

import pytest
from django.contrib import admin
from django.urls import reverse

from tests.builders import (
    ADMIN,
    official,
    play_stage,
    play_table,
    player,
    seat,
    set_up_club,
    standings,
    substitute,
    table,
)
from tests.page_text import text_of
from tournament.changes.penalties import penalise
from tournament.changes.players import add_players
from tournament.models import Penalty

AT = "/e/club/referee/"


@pytest.fixture
def club(db):
    """Rounds 1 and 2 are played, 3 and 4 are seated, and 5 is not."""
    event = set_up_club(8, count=5, cut=4)
    for number in (1, 2, 3, 4):
        seat(event, f"round-{number}", ["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"])
    for number in (1, 2):
        play_stage(event, f"round-{number}")
    return event


def tables_on(response):
    return re.findall(r"R\d-\d", text_of(response))


def test_a_referee_is_led_to_the_table_in_play(client, club):
    client.force_login(official(club, "referee", "R1-2"))
    assert client.get(reverse("hall:staff", args=["club"])).url.startswith(f"{AT}R3-2/pad/")
    assert tables_on(client.get(AT)) == ["R3-2", "R2-2"]
    assert "Table 2 of every round" in text_of(client.get(AT))
    assert tables_on(client.get(f"{AT}?all")) == ["R3-2", "R1-2", "R2-2", "R4-2"]


def test_a_finished_table_tells_what_it_gave_and_where_to_go(api, club):
    client = api(official(club, "referee", "R1-1"))

    def ending(name):
        sheet = client.get(f"/api/v1/events/club/tables/{name}/").json()
        return sheet["gains"][:1], sheet["next_table"], sheet["awaits_round"]

    won = ["P1: table points 5, net +6"]
    assert ending("R1-1") == (won, "R3-1", True)
    assert ending("R3-1") == ([], None, False)
    for name in ("R3-1", "R4-1"):
        play_table(club, name)
    assert ending("R4-1") == (won, None, True)


def test_a_substitute_is_a_stand_in_and_new_to_the_round(admin_client, club):
    add_players(event=club, players=[("Late", None)], by=ADMIN)
    page = admin_client.get(f"{AT}R3-1/substitute/")
    assert [each.name for each in page.context["roster"]] == ["Late"]
    play_table(club, "R3-2")
    form = {each.name: each.value() for each in page.context["form"] if each.value()} | {"seat": 1}
    refused = admin_client.post(f"{AT}R3-1/substitute/", form | {"name": "P5"})
    assert "nobody is in a round twice" in text_of(refused)
    admin_client.post(f"{AT}R3-1/substitute/", form | {"name": "Late"})
    taken = standings(club).tables["R3-1"].seats[0]
    assert (taken.player, taken.entrant) == (player(club, "Late").pk, None)


def test_a_penalty_goes_to_the_player_whose_name_is_typed(admin_client, club):
    *_, second = add_players(event=club, players=[("Ann", None)] * 2, by=ADMIN)

    def give(name):
        key = admin_client.get(f"{AT}penalties/").context["form"]["key"].value()
        return admin_client.post(f"{AT}penalties/", {"key": key, "player": name, "reason": "Hint"})

    assert "Choose one: Ann #9, Ann #10" in text_of(give("ann"))
    assert "No player is called “Nobody”" in text_of(give("Nobody"))
    give("Ann #10")
    give("ｐ３")
    assert [each.player for each in Penalty.objects.all()] == [second, player(club, "P3")]


def test_the_desk_lists_the_tables_in_play_and_finds_the_others(client, club):
    client.force_login(official(club, "dealer", "R1-2"))
    listed = reverse("admin:tournament_table_changelist")
    assert tables_on(client.get(listed)) == ["R3-2"]
    assert tables_on(client.get(f"{listed}?rounds=all")) == ["R1-2", "R2-2", "R3-2", "R4-2"]
    assert tables_on(client.get(f"{listed}?q=r4-2")) == ["R4-2"]


@pytest.mark.thorough
@pytest.mark.parametrize(("language", "word"), [("en", "team"), ("zh-hant", "隊")])
def test_no_staff_page_of_individuals_speaks_of_teams(client, club, language, word):
    penalty = penalise(entrant=player(club, "P1"), reason="A hint", by=ADMIN)
    substitute(club, None, at="R3-2")
    client.force_login(official(club, "organiser"))
    at_a_table = ["", "pad/", "draw/", "substitute/", "close/", "hands/1/", "hands/1/moves/"]
    pages = [AT, f"{AT}penalties/", f"{AT}penalties/{penalty.key}/withdraw/", f"{AT}R1-1/"]
    pages += [f"{AT}R3-2/{page}" for page in at_a_table]
    pages.append(reverse("admin:tournament_table_change", args=[table(club, "R3-2").pk]))
    for model in admin.site._registry:
        if model._meta.app_label == "tournament" and (row := model.objects.first()):
            listed = reverse(f"admin:tournament_{model._meta.model_name}_changelist")
            pages += [listed, f"{listed}{row.pk}/change/"]
    for page in pages:
        response = client.get(page, headers={"Accept-Language": language})
        assert response.status_code == 200, page
        assert not re.findall(f".{{0,40}}{word}.{{0,40}}", text_of(response).lower()), page

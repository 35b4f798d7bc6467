import io
import json

import pytest
from django.contrib.auth.models import User

from tests.builders import (
    ADMIN,
    correct,
    enter,
    fresh,
    official,
    play_stage,
    play_table,
    report,
    seat,
    set_up,
    standings,
)
from tests.page_text import form_values, submit, text_of
from tests.processes import PASSWORD
from tournament.changes.endings import record_draw
from tournament.changes.publishing import publish_standings
from tournament.models import Event, Role
from tournament.standings.next_step import next_step
from tournament.web.pages.lookups import table_in_format
from tournament.web.pages.signing_in.first_organiser import welcome_path

CONTROL = "/e/cup/control/"


@pytest.fixture
def visit(client, organiser):
    client.force_login(organiser)
    return lambda path="": client.get(CONTROL + path)


@pytest.mark.django_db
def test_the_first_organisers_link_works_once(client):
    link = welcome_path()
    assert client.get(link[:-2] + "/").status_code == 404
    page = client.get(link)
    account = {"password1": PASSWORD, "password2": PASSWORD}
    assert "New event" in submit(page, username="first", **account).text
    assert submit(page, username="second", **account).status_code == 404
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("first", True)]


def test_a_new_event_comes_filled_in_but_asks_which_hands_count(admin_client):
    page = submit(admin_client.get("/events/new/"), name="班際鋤大DEE 2027")
    assert "以累計五局最低分數者" in page.text
    assert not Event.objects.exists()
    submit(page, reading="7-of-7")
    event = Event.objects.get()
    assert (event.slug, event.hands_counted, event.hands_played) == ("dee-2027", 7, 7)
    assert [team.name for team in event.teams.all()] == ["Y08+", "Y09", "Y10", "P&T"]
    assert [stage.table_count for stage in event.stages.all()] == [4, 2, 1]


@pytest.mark.django_db
def test_the_next_step_leads_from_the_heats_to_the_results():
    event = set_up(heats=1, semis=0)

    def step():
        return next_step(fresh(event), standings(event)).title

    assert step() == "Seat the heats"
    seat(event, "heats")
    assert step() == "Assign the referees"
    official(event, Role.REFEREE, "H1", "F1")
    assert step() == "Enter hands at H1"
    play_table(event, "H1", (0, 4, 4, 9))
    assert step() == "Enter the draw at H1"
    record_draw(table=table_in_format(event, "H1"), cards=[None, "KS", "4D", None], by=ADMIN)
    assert step() == "Seat the final"
    seat(event, "final")
    play_stage(event, "final")
    assert step() == "Publish the standings"
    publish_standings(event=event, by=ADMIN)
    assert step() == "See the results"
    correct(event, "F1", 1, 0, 1, 2, 4)
    assert step() == "Publish again"
    correct(event, "H1", 1, 0, 5, 4, 9)
    assert step() == "Review the seating: Final"


def test_players_are_pasted_one_a_line(visit, event):
    box = f"team_{event.teams.first().pk}"
    page = submit(visit("players/"), **{box: " 陳一 \r\n\r\n李二\t\r\nY08+ 1", "stand_ins": "莊員"})
    assert "Players added: 3. Already on the roster: 1." in page.text
    assert event.players.get(name="莊員").team is None


def test_a_player_is_renamed_or_removed(visit, event):
    path = f"players/{event.players.first().pk}/"
    assert "陳一" in submit(visit(path), name="陳一").text
    submit(visit(path), remove="")
    assert event.players.count() == 15


def test_a_refused_seating_keeps_every_choice(visit, event):
    page = visit("stages/heats/")
    twice = form_values(page)["H1_1"]
    refused = submit(page, H3_2=twice)
    assert "Y08+ 1 is seated more than once: H1 seat 1, H3 seat 2." in text_of(refused)
    assert form_values(refused)["H3_2"] == twice


def test_a_seating_that_makes_a_team_forfeit_says_so_first(visit, event):
    effect = submit(visit("stages/heats/?tables=1"), H1_4="")
    assert "P&T: no place yet → forfeit" in text_of(effect)
    submit(effect)
    assert list(standings(event).tables) == ["H1"]


def test_reseating_a_table_with_hands_says_what_is_set_aside(visit, heats):
    enter(heats, "H1", 1, 0, 1, 2, 3)
    assert "H1: its 1 hand no longer counts" in submit(visit("stages/heats/"), H1_4="").text


def test_seating_early_takes_an_override_which_the_board_shows(visit, heats, client):
    player = heats.players.first().pk
    refused = submit(visit("stages/semis/"), S1_1=player)
    assert "Not settled yet: H1, H2, H3, H4." in refused.text
    submit(refused, override="The hall closes at five")
    assert "The hall closes at five" in client.get("/e/cup/").text


def test_a_marked_stage_can_be_reseated_from_a_new_proposal(visit, semis):
    correct(semis, "H1", 1, 0, 9, 2, 3)
    assert "Y09 has more seats (4) than it won berths (3)." in visit("stages/semis/").text
    submit(visit("stages/semis/?tables=2"))
    assert not standings(semis).stages[1].marked


def test_a_rule_change_shows_its_effect_first(visit, heats):
    enter(heats, "H1", 1, 0, 10, 1, 1)
    effect = submit(visit("settings/rules/"), double_from=11, rewards="10，6 3", reason="Announced")
    assert "goes from 20 to 10" in effect.text
    submit(effect)
    assert (fresh(heats).double_from, fresh(heats).rewards) == (11, [10, 6, 3])


@pytest.mark.parametrize("path", ["settings/event/", "settings/rules/", "stages/final/format/"])
def test_saving_settings_as_they_are_changes_nothing(visit, event, path):
    page, revision = visit(path), fresh(event).revision
    assert "saved" in submit(page).text
    assert fresh(event).revision == revision


def test_a_downloaded_event_file_can_be_uploaded(visit, finished, client):
    file = json.loads(visit("file/").content)
    upload = client.get("/events/import/")
    assert "is taken" in submit(upload, file=io.BytesIO(json.dumps(file).encode())).text
    submit(upload, file=io.BytesIO(json.dumps(file | {"slug": "copy"}).encode()))
    assert report(Event.objects.get(slug="copy"))["stages"] == report(finished)["stages"]


def test_several_names_on_one_line_are_not_taken_for_one(visit, event):
    refused = submit(visit("players/"), stand_ins="張三, Cal, Cara")
    assert "looks like several names" in refused.text
    assert not event.players.filter(team=None).exists()


def test_giving_a_stage_fewer_hands_takes_one_number(visit, event):
    submit(visit("stages/heats/format/"), hands_played=1)
    assert standings(event).stages[0].counting.counted == 1


def test_a_stale_seating_form_leads_to_the_present_seating(visit, event):
    stale = visit("stages/heats/")
    seat(event, "heats")
    told = text_of(submit(stale))
    assert "Heats: daidee test seated H1, H2, H3, H4." in told
    assert "This is how the stage is seated now." in told


def test_a_large_stage_lists_its_roster_once_and_can_be_seated(admin_client):
    event = set_up(heats=32)
    page = admin_client.get(CONTROL + "stages/heats/")
    assert page.text.count("Y09 32 ·") == 2
    submit(page)
    assert len(standings(event).tables) == 32

import pytest

from tests.builders import standings
from tests.page_text import submit, text_of
from tournament.models import Event
from tournament.rules import EventRules, RoundRules
from tournament.web.organiser.formats import FORMATS


def test_the_open_questions_come_answered_as_the_rule_sheet_is_usually_read(admin_client):
    submit(admin_client.get("/events/new/"), name="Cup", reading="5-of-7")
    event = Event.objects.get()
    assert (event.rules, event.name_display) == (EventRules(), "full")


def test_other_answers_become_the_rules_and_the_privacy_of_the_event(admin_client):
    rules = {"flush_order": "suit_first", "double_from": 11, "block_liability": "always"}
    page = admin_client.get("/events/new/")
    submit(page, name="Cup", reading="5-of-7", name_display="hidden", **rules)
    event = Event.objects.get()
    assert (event.rules, event.name_display) == (EventRules(**rules), "hidden")


def test_an_open_tournament_is_fitted_to_the_day_and_its_path_is_drawn(admin_client):
    page = admin_client.get("/events/new/?format=open&players=37&minutes=180")
    assert "37 players 4 rounds Top 8 Semis Final" in text_of(page)
    assert "about 174 minutes, if a hand takes 4" in text_of(page)
    submit(page, name="Open")
    event = Event.objects.get(name="Open", public=True, individuals=True)
    assert event.rounds == RoundRules(count=4, pairing="swiss", cut=8)
    assert (event.hands_played, event.hands_counted) == (6, 6)


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["big-two", "jiaxing-atom"])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_is_created_and_copied_in_every_game(admin_client, format, game):
    page = admin_client.get(f"/events/new/?format={format}&game={game}")
    assert ("Which hands count?" in page.text) == ((format, game) == ("school", "big-two"))
    assert "Add the players" in submit(page, name="One", reading="5-of-7").text
    submit(admin_client.get("/e/one/control/copy/"), name="Two")
    one, two = (
        (event.game_name, event.individuals, event.rules, event.rounds, standings(event).stages)
        for event in Event.objects.order_by("pk")
    )
    assert one == two
    assert one[:2] == (game, not FORMATS[format].has_teams)


@pytest.mark.parametrize(
    ("format", "typed", "cause"),
    [
        ("open", {"players": 10, "cut": 16}, "more than the players expected"),
        ("open", {"players": 200, "cut": 65}, "at most 64 players"),
        ("knock-out", {"players": 65}, "Choose a format with rounds"),
        ("club", {"players": 1025}, "at most 1024 players"),
    ],
)
def test_a_format_that_cannot_be_played_out_is_explained(admin_client, format, typed, cause):
    page = admin_client.post(
        "/events/new/", {"name": "C"}, query_params={"format": format, **typed}
    )
    assert cause in text_of(page)
    assert not Event.objects.exists()


def test_a_figure_counts_though_it_was_not_worked_out_again(admin_client):
    submit(admin_client.get("/events/new/?format=open"), name="Open", rounds=2, hands=3, cut=4)
    event = Event.objects.get()
    assert (event.round_count, event.hands_played, event.cut) == (2, 3, 4)


def test_working_it_out_again_stores_nothing_and_keeps_what_was_typed(admin_client):
    typed = {"players": "37", "name": "Open", "double_from": "11"}
    page = admin_client.post("/events/new/?format=open", typed | {"work_out": ""})
    assert "37 players 4 rounds" in text_of(page)
    assert "?format=club&amp;players=37" in page.text
    assert not Event.objects.exists()
    submit(page)
    event = Event.objects.get()
    assert (event.name, event.rules.double_from, event.public) == ("Open", 11, False)

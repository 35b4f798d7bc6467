from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests import builders
from tests.builders import ADMIN, set_up, set_up_club
from tournament.changes.events import change_event, change_privacy
from tournament.changes.face import change_announcement
from tournament.changes.publishing import publish_standings
from tournament.changes.schedule import Slot, change_schedule
from tournament.changes.seating import seat_stage
from tournament.models import Event
from tournament.standings.front_page import listings, public_events

pytestmark = pytest.mark.django_db


def front(days_on=0):
    lists = public_events(timezone.now() + timedelta(days=days_on)).items()
    return [(name, row.champions) for name, events in lists for row in listings(events)]


def test_an_event_is_coming_until_its_days_are_over():
    event = set_up()
    assert front(400) == [("coming", [])]
    change_announcement(event=event, details={"starts_on": timezone.now().date()}, by=ADMIN)
    assert (front(), front(3)) == ([("coming", [])], [("past", [])])


def test_an_idle_event_is_being_played_while_a_stage_is_still_to_come(heats):
    assert (front(), front(3)) == ([("playing", [])], [("past", [])])
    thursday = Slot(timezone.now() + timedelta(days=4))
    change_schedule(event=heats, slots={"semis": thursday}, by=ADMIN)
    assert front(3) == [("playing", [])]


def test_a_champion_is_shown_once_published_and_revealed(finished):
    assert front() == [("playing", [])]
    publish_standings(event=finished, by=ADMIN)
    assert front() == [("past", [builders.standings(finished).teams[0].team.name])]
    change_privacy(event=finished, final_held_back=True, by=ADMIN)
    assert (front(), front(3)) == ([("playing", [])], [("past", [])])
    change_event(event=finished, public=False, by=ADMIN)
    assert front() == []


def test_an_individual_champion_is_named_as_the_board_names_them():
    event = set_up_club(4, count=1)
    seat_stage(
        stage=builders.stage(event, "round-1"),
        seating=[list(event.players.values_list("pk", flat=True))],
        by=ADMIN,
    )
    builders.play_table(event, "R1-1")
    publish_standings(event=event, by=ADMIN)
    assert front() == [("past", ["P1"])]
    change_privacy(event=event, name_display="hidden", by=ADMIN)
    assert front() == [("past", ["Player 1"])]


def test_the_page_makes_as_many_queries_for_a_thousand_events(client, finished):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert "The cup" in client.get("/").text
        return len(made)

    publish_standings(event=finished, by=ADMIN)
    set_up("next")
    few, long_ago = queries(), timezone.now().date() - timedelta(days=99)
    alike = Event.objects.values().get(slug="next") | {"id": None}
    Event.objects.bulk_create(
        Event(**alike | {"slug": f"e{n}", "starts_on": long_ago if n % 2 else None})
        for n in range(1000)
    )
    assert queries() == few

"""What the staff's pages say and do about a table that plays on phones."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.builders import (
    ADMIN,
    enter,
    fresh,
    official,
    seat,
    set_up,
    standings,
    substitute,
    table,
    token_for,
    void_latest,
)
from tests.page_text import submit, text_of
from tests.phone_tables import BY_SUIT, PhoneTable, bearing
from tournament.caching.heartbeats import note_heartbeat
from tournament.changes.endings import close_table
from tournament.changes.previews import preview
from tournament.models import LiveTable, Role
from tournament.standings.on_phones import tables_on_phones

pytestmark = pytest.mark.django_db


@pytest.fixture
def at():
    event = set_up(heats=2, semis=0, hands=3)
    seat(event, "heats")
    return PhoneTable(event, "H1", bearing(token_for(official(event, Role.ORGANISER))))


def signed_in(at, role, *tables):
    client = Client()
    client.force_login(official(at.event, role, *tables, name=f"another-{role}"))
    return client


def desk_url(at):
    return f"/admin/tournament/table/{table(at.event, 'H1').pk}/change/"


def press(desk, action, **typed):
    hidden = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', desk.text)
    sent = dict(hidden) | typed | {"action": action}
    return desk.client.post(desk.wsgi_request.path, sent, follow=True)


def test_the_desk_names_who_has_no_link_deals_once_and_shows_no_card(at):
    substitute(at.event, None, number=2, name="Ada")
    dealer = signed_in(at, Role.DEALER, "H1")
    desk, stale = dealer.get(desk_url(at)), dealer.get(desk_url(at))
    assert "without one: Seat 2: Ada (not needed if the computer plays) The" in text_of(desk)

    dealt = press(desk, "phones", **{"phones-computer_plays": "on"})
    assert "the desk sees none" in text_of(dealt)
    assert "no link" not in text_of(dealt)
    assert not re.search("[♠♥♣]", text_of(dealt))
    assert "This hand is dealt." in text_of(press(stale, "phones"))
    assert [each["is_computer"] for each in at.view()["seats"]] == [False, True, False, False]

    voided = press(dealt, "misdeal", **{"misdeal-reason": "A flat battery"})
    assert "Deal real cards" in text_of(voided)
    assert not tables_on_phones(fresh(at.event))


def test_a_dealer_is_not_offered_the_time_out(at):
    page = f"/e/{at.event.slug}/referee/H1/phones/"
    assert "Rule a time-out" in signed_in(at, Role.REFEREE, "H1").get(page).text
    assert "Rule a time-out" not in signed_in(at, Role.DEALER, "H1").get(page).text


def test_control_and_the_pad_follow_a_hand_on_phones(at):
    organiser = signed_in(at, Role.ORGANISER)
    note_heartbeat(table(at.event, "H1"), who="Mei", unsent=0, refused=[])

    def shown():
        control = text_of(organiser.get(f"/e/{at.event.slug}/staff/", follow=True))
        tags = re.findall("On phones|Paused|Out of time|Last hand on phones|Phone online", control)
        return *tags, at.staff.get(at.path.removesuffix("play/")).json()["on_phones"]

    assert shown() == ("Phone online", None)
    at.deal(BY_SUIT)
    assert shown() == ("On phones", "playing")
    LiveTable.objects.update(deadline=timezone.now() - timedelta(seconds=9))
    assert shown() == ("Out of time", "late")
    at.send(at.staff, "put", "1/pause/", {"paused": True})
    assert shown() == ("Paused", "paused")
    at.send(at.staff, "put", "1/moves/1/time-out/", {}, 201)
    assert shown() == ("Last hand on phones", None)
    enter(at.event, "H1", 2, 0, 1, 2, 3)
    assert shown() == ("Phone online", None)


def test_a_change_that_touches_a_hand_on_phones_says_so_first(at):
    event = at.event
    enter(event, "H1", 1, 0, 1, 2, 3)
    at.deal()

    def warnings(change):
        return [each.sentence for each in preview(event, change) if "phones" in each.sentence]

    def close(name):
        return partial(close_table, table=table(event, name), reason="Late", by=ADMIN)

    heats = standings(event).stages[0].tables
    swapped = [[event.players.get(pk=each.player).name for each in one.seats] for one in heats]
    swapped[0].reverse()
    stops = ["H1 is playing hand 2 on phones. That hand stops, with no score."]
    assert warnings(close("H1")) == stops
    assert warnings(partial(void_latest, event, "H1")) == stops
    assert warnings(partial(seat, event, "heats", *swapped, replaces=1)) == stops
    assert warnings(close("H2")) == []
    [taken_over] = warnings(partial(substitute, event, None, from_hand=2, name="Ada"))
    assert "Ada takes over the seat's cards" in taken_over
    assert at.view()["status"] == "playing"


def test_an_organiser_sets_the_options_and_the_rules_page_gives_them(at):
    organiser, home = signed_in(at, Role.ORGANISER), f"/e/{at.event.slug}/"
    assert "Playing on phones" not in organiser.get(f"{home}rules/").text
    form = organiser.get(reverse("organiser:self_service", args=[at.event.slug]))
    submit(form, move_when_late="on")
    assert (fresh(at.event).move_when_late, fresh(at.event).deal_when_ready) == (True, False)
    assert "Daidee moves for you" in organiser.get(f"{home}rules/").text

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.builders import ADMIN, official, seat, set_up_club, slip, table
from tests.page_text import text_of
from tournament.access import Actor, Power, dealt_tables, may
from tournament.changes.officials import assign_tables
from tournament.changes.players import add_players
from tournament.changes.rounds import change_rounds
from tournament.changes.slips import issue_missing_slips, join_with_code, note_slips_printed
from tournament.rules import RoundRules
from tournament.standings.staffing import referees_by_table


def test_slips_made_ahead_can_last_until_the_day(client, event, organiser):
    client.force_login(organiser)
    page = reverse("organiser:slips", args=["cup"])
    assert "30" in text_of(client.post(page, {"missing": "", "days": 31}))
    assert not event.slips.exists()
    client.post(page, {"missing": "", "days": 9})
    assert [(slip.expires_at - timezone.now()).days for slip in event.slips.all()] == [8] * 4


@pytest.mark.parametrize(("days_away", "is_warned"), [(11, False), (16, True)])
def test_the_organiser_is_told_if_slips_will_not_last(admin_client, event, days_away, is_warned):
    event.starts_on = timezone.localdate() + timedelta(days=days_away)
    event.save(update_fields=["starts_on"])
    page = admin_client.post("/e/cup/control/slips/", {"missing": "", "days": 14}, follow=True)
    assert ("before the event's last day" in text_of(page)) == is_warned


def test_a_slip_for_a_stage_that_is_added_later_has_a_label_of_its_own(db):
    event = set_up_club(8, count=1)
    issue_missing_slips(event=event, by=ADMIN)
    change_rounds(event=event, rounds=RoundRules(count=1, cut=4), by=ADMIN)
    assert [each.label for each in issue_missing_slips(event=event, by=ADMIN)] == ["Referee 3"]


def test_on_two_networks_the_projectors_code_follows_the_slips(
    client, heats, settings, monkeypatch
):
    settings.ON_LAN, settings.ALLOWED_HOSTS = True, ["*"]
    monkeypatch.setattr(
        "tournament.web.pages.network.lan_addresses", lambda: ["192.168.56.1", "172.20.10.2"]
    )

    def code():
        return client.get("/e/cup/projector/code.svg", headers={"Host": "localhost:8000"}).text

    assert "192.168.56.1:8000" in code()
    slip(heats, "H1")
    note_slips_printed(event=heats, address="http://172.20.10.2:8000", by=ADMIN)
    assert "172.20.10.2:8000" in code()


def test_a_slip_made_before_any_seating_covers_its_number_in_every_round(admin_client):
    club = set_up_club(8, count=1, cut=4)
    page = reverse("organiser:slips", args=["club"])
    admin_client.post(page, {"missing": "", "days": 9})
    assert [each.shown_tables for each in club.slips.all()] == [
        ["Table 1 of every round", "F1"],
        ["Table 2 of every round"],
    ]
    seat(club, "round-1")
    change_rounds(event=club, rounds=RoundRules(count=2, cut=4), by=ADMIN)
    add_players(event=club, players=[(name, None) for name in "ABCD"], by=ADMIN)
    seat(club, "round-2")
    holder = Actor.at(join_with_code(code=club.slips.last().code, name="Helen"))
    names = ["R1-1", "R1-2", "R2-1", "R2-2", "R2-3", "F1"]
    own = [name for name in names if may(holder, Power.REFEREE, club, table(club, name))]
    assert own == ["R1-2", "R2-2"]
    assert not may(holder, Power.DEAL, club, table(club, "R2-2"))
    assert referees_by_table(club)["R2-2"] == {"Helen"}
    for _twice in range(2):
        admin_client.post(page, {"missing": "", "days": 9})
    assert [each.round_tables for each in club.slips.all()] == [[1], [2], [3]]
    history = text_of(admin_client.get("/api/v1/events/club/history/"))
    assert "for: Table 1 of every round, F1." in history


def test_a_dealer_given_a_table_of_one_round_deals_at_its_number_in_the_next(db):
    club = set_up_club(8, count=2)
    seat(club, "round-1")
    dealer = official(club, "dealer", "R1-2")
    seat(club, "round-2")
    assert [each.name for each in dealt_tables(Actor.of(dealer))] == ["R1-2", "R2-2"]
    assign_tables(official=dealer.offices.get(), tables=[], by=ADMIN)
    assert not dealt_tables(Actor.of(dealer))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("1 - 3，７ 2", [1, 2, 3, 7]), ("", []), ("0", [9]), ("3-1", [9]), ("257", [9]), ("x", [9])],
)
def test_table_numbers_are_typed_singly_or_in_runs(admin_client, typed, stored):
    issued = slip(set_up_club(4, count=2), round_tables=[9])
    admin_client.post(reverse("organiser:slip", args=["club", issued.pk]), {"round_tables": typed})
    issued.refresh_from_db()
    assert issued.round_tables == stored

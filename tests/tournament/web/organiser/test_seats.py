"""What the organiser and the hall are told when the seats do not go round."""

import pytest

from tests.builders import (
    ADMIN,
    correct,
    enter,
    official,
    play_stage,
    play_table,
    seat,
    set_up,
    standings,
    substitute,
)
from tests.page_text import form_values, submit, text_of
from tournament.changes.check_in import check_in
from tournament.changes.publishing import publish_standings
from tournament.changes.teams import add_team
from tournament.models import Role
from tournament.standings.reading import read_publication

CONTROL = "/e/cup/control/"
SEMIS = "/api/v1/events/cup/stages/semis/"
TOO_MANY = "Semis: 12 berths, but only 8 seats."


@pytest.fixture
def six_heats(db):
    """Played out: Y08+ won each, and Y09 came second."""
    event = set_up(heats=6)
    seat(event, "heats")
    play_stage(event, "heats")
    return event


def add_two_teams(event):
    for name in ("Y11", "Y12"):
        add_team(event=event, name=name, by=ADMIN)


def test_check_in_counts_each_teams_share_of_all_the_seats(admin_client):
    event = set_up(heats=6)
    add_two_teams(event)
    assert text_of(admin_client.get(CONTROL + "check-in/")).count("4 seats to fill") == 6
    check_in(event=event, players=[each.pk for each in event.players.all()], by=ADMIN)
    assert "2 players are reserves" in text_of(admin_client.get(CONTROL + "check-in/"))


def test_the_organiser_is_told_which_teams_are_offered_no_seat(admin_client):
    add_two_teams(set_up(heats=1, semis=0))
    for page in ("", "settings/", "stages/heats/"):
        assert "none is offered to Y11, Y12" in text_of(admin_client.get(CONTROL + page))
    assert text_of(admin_client.get(CONTROL + "check-in/")).count("No seat is left") == 2


def test_more_than_a_teams_share_is_warned_of_before_and_after_seating(admin_client):
    event = set_up(squad=5)
    fifth = event.players.get(name="Y09 5").pk
    effect = submit(admin_client.get(CONTROL + "stages/heats/"), H1_4=fifth)
    warning = "Heats: Y09 has 5 seats, and its share is 4."
    assert warning in text_of(effect)
    assert not standings(event).tables
    assert warning in text_of(submit(effect))
    assert standings(event).tables


def test_a_format_with_more_berths_than_seats_is_warned_of(admin_client, event):
    assert "berths, but" not in text_of(admin_client.get(CONTROL + "settings/"))
    effect = submit(admin_client.get(CONTROL + "stages/heats/format/"), table_count=6)
    assert TOO_MANY in text_of(effect)
    submit(effect)
    for page in ("", "settings/"):
        assert TOO_MANY in text_of(admin_client.get(CONTROL + page))


def test_the_organiser_chooses_the_berths_to_give_up_and_the_hall_is_told(admin_client, six_heats):
    chosen = {"tables": 2, "give_up": ["H1-1", "H1-2", "H2-2", "H3-2"]}
    effect = submit(admin_client.get(CONTROL + "stages/semis/", chosen))
    assert "Y08+ gives up 1 berth. Semis: Y09 gives up 3 berths." in text_of(effect)
    control = text_of(submit(effect))
    assert "Y08+ 1 (no seat in the next stage)" in control
    assert "Y09 4 ✓" in control
    assert control.count("✓") == 8
    assert "no seat in this stage: Y08+ × 1 Y09 × 3" in text_of(admin_client.get("/e/cup/"))


def test_a_publication_names_the_berths_that_were_given_up(six_heats):
    for kind in ("semis", "final"):
        seat(six_heats, kind)
        play_stage(six_heats, kind)
    published = read_publication(publish_standings(event=six_heats, by=ADMIN))
    assert [(team.name, count) for team, count in published.stages[1].given_up] == [("Y09", 4)]


def test_a_program_can_choose_too_and_send_the_proposal_as_it_is(api, six_heats):
    client = api(official(six_heats, Role.ORGANISER))
    refused = client.get(SEMIS + "proposal/?give_up=H1-3")
    assert (refused.status_code, "No berth was won at H1-3." in refused.text) == (400, True)
    proposal = client.get(SEMIS + "proposal/?give_up=H1-1").json()
    assert proposal["given_up"] == ["H1-1", "H4-2", "H5-2", "H6-2"]
    assert client.put(SEMIS + "seating/", proposal, format="json").status_code == 200
    board = client.get("/api/v1/events/cup/board/").json()
    assert board["stages"][1]["given_up"] == {"Y08+": 1, "Y09": 3}


def test_ticks_that_the_seats_do_not_follow_are_refused_and_kept(admin_client, six_heats):
    ticks = ["H1-1", "H1-2", "H2-2", "H3-2"]
    refusal = submit(admin_client.get(CONTROL + "stages/semis/"), give_up=ticks)
    assert "the seats do not follow the ticks" in text_of(refusal)
    assert form_values(refusal)["give_up"] == ticks
    submit(submit(submit(refusal, propose="")))
    given_up = standings(six_heats).stages[1].given_up
    assert [(team.name, count) for team, count in given_up] == [("Y08+", 1), ("Y09", 3)]


@pytest.fixture
def seated_early(heats):
    """Stand-ins have the two seats that H4 then won, so the semis are marked."""
    for name in ("H1", "H2", "H3"):
        play_table(heats, name)
    seat(heats, "semis", override="late")
    play_table(heats, "H4")
    return heats


def test_confirming_a_marked_seating_that_leaves_berths_out_takes_a_reason(
    admin_client, seated_early
):
    refusal = submit(admin_client.get(CONTROL + "stages/semis/"))
    assert "This leaves berths without a seat: Y08+, Y09." in text_of(refusal)
    assert standings(seated_early).stages[1].marked
    submit(submit(refusal, override="Gone home"))
    assert "Gone home Semis: Y08+ gives up 1 berth. Semis: Y09 gives up 1 berth." in text_of(
        admin_client.get(CONTROL + "history/")
    )
    submit(admin_client.get(CONTROL + "stages/semis/"))
    semis = standings(seated_early).stages[1]
    assert (semis.marked, semis.override, len(semis.given_up)) == (False, "Gone home", 2)


def test_so_does_one_that_changes_some_other_seat(admin_client, seated_early):
    page = admin_client.get(CONTROL + "stages/semis/")
    seats = form_values(page)
    refusal = submit(page, S1_1=seats["S1_2"], S1_2=seats["S1_1"])
    assert "This leaves berths without a seat" in text_of(refusal)


def test_seating_the_late_winners_takes_no_reason_and_ends_the_override(admin_client, seated_early):
    submit(admin_client.get(CONTROL + "stages/semis/", {"tables": 2}))
    semis = standings(seated_early).stages[1]
    assert (semis.marked, semis.override, semis.given_up) == (False, "", ())


def test_nor_does_a_reseating_that_has_no_room_for_every_berth(admin_client, six_heats):
    seat(six_heats, "semis")
    correct(six_heats, "H1", 1, 0, 9, 2, 3)
    submit(submit(admin_client.get(CONTROL + "stages/semis/", {"tables": 2})))
    assert not standings(six_heats).stages[1].marked


def test_a_program_may_give_those_berths_up_and_the_override_stays(api, organiser, seated_early):
    tables = standings(seated_early).stages[1].tables
    body = {"seating": [[each.player for each in at.seats] for at in tables], "replaces": 1}
    reply = api(organiser).put(SEMIS + "seating/", body, format="json")
    assert (reply.status_code, reply.json()["override"]) == (200, "late")


def test_a_seating_page_from_before_a_substitution_brings_nobody_back(admin_client, heats):
    enter(heats, "H3", 1, 0, 1, 2, 3)
    old = admin_client.get(CONTROL + "stages/heats/")
    reserve = substitute(heats, "Y09", at="H3", number=2, from_hand=2).player
    refusal = submit(old, H3_1="")
    assert "Nothing was saved" in text_of(refusal)
    assert (form_values(refusal)["H3_1"], form_values(refusal)["H3_2"]) == ("", str(reserve.pk))

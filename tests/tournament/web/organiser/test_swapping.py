import json
import re

import pytest

from games.catalogue import TABLE_GAMES
from tests.builders import (
    ADMIN,
    correct,
    enter,
    official,
    play_stage,
    play_table,
    player,
    seat,
    set_up_club,
    standings,
)
from tests.page_forms import Page
from tournament.changes.players import add_players
from tournament.models import Role

pytestmark = pytest.mark.django_db
TWO_TABLES = [["P1", "P2", "P3", "P4"], ["P5", "P6", "P7", "P8"]]


class Tab:
    """The seating page, as a browser with no JavaScript has it."""

    def __init__(self, client, event, key, query=""):
        if "_auth_user_id" not in client.session:
            client.force_login(official(event, Role.ORGANISER))
        self.client, self.url = client, f"/e/club/control/stages/{key}/{query}"
        self.response = client.get(self.url)

    @property
    def text(self):
        return self.response.text

    @property
    def values(self):
        return Page(self.response).forms[-1].values

    @property
    def plan(self):
        return json.loads(*self.values["plan"])

    def send(self, **typed):
        self.response = self.client.post(self.url, self.values | typed)
        return self.response.status_code

    def swap(self, *picks):
        self.send(swap="", pick=picks)


def seated(event, index=0):
    stage = standings(event).stages[index]
    tables = [[each.player for each in table.seats] for table in stage.tables]
    return {"tables": tables, "byes": [each.player for each in stage.byes]}


def test_swaps_are_stored_only_when_they_are_confirmed(client):
    event = set_up_club(9, count=2)
    tab = Tab(client, event, "round-1")
    (one, other), [bye] = tab.plan.values()
    assert "team" not in re.sub("<[^>]*>", "", tab.text).lower()

    tab.swap("1-1", "2-4")
    tab.swap("1-2", bye)
    assert seated(event)["tables"] == []

    assert tab.send() == 302
    assert seated(event) == {
        "tables": [[other[3], bye, *one[2:]], [*other[:3], one[0]]],
        "byes": [one[1]],
    }


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"swap": "", "pick": ["1-1"]}, "Tick exactly two"),
        ({"swap": "", "pick": ["1-1", "9-9"]}, "Tick exactly two"),
        ({"pick": ["1-1", "2-1"]}, "Swap the two that are ticked"),
        ({"plan": "[["}, "This form is incomplete"),
        ({"plan": '{"tables": [[null]]}'}, "R1-1 needs 4 seats"),
        ({"plan": '{"tables": [[null, null, null, 99999999999999999999]]}'}, 'role="alert"'),
    ],
)
def test_a_sending_that_makes_no_sense_is_explained(client, typed, said):
    event = set_up_club(8, count=1)
    tab = Tab(client, event, "round-1")

    assert tab.send(**typed) == 200
    assert said in tab.text
    assert seated(event)["tables"] == []


def test_repeated_meetings_and_team_mates_are_shown(client):
    event = set_up_club(8, count=2, teams=("A", "B", "C", "D"))
    seat(event, "round-1", *TWO_TABLES)
    seat(event, "round-2", ["P1", "P2", "P5", "P7"], ["P3", "P4", "P6", "P8"])

    text = Tab(client, event, "round-2").text

    assert "P1 and P2 also meet at R1-1." in text
    assert "P1 and P5 are team-mates." in text


def test_a_latecomer_takes_a_stand_ins_seat_while_another_table_plays_on(client):
    event = set_up_club(7, count=2, hands=2)
    seat(event, "round-1", TWO_TABLES[0], ["P5", "P6", "P7", None])
    add_players(event=event, players=[("Late", None)], by=ADMIN)
    tab, late = Tab(client, event, "round-1"), player(event, "Late").pk

    enter(event, "R1-1", 1, 0, 1, 2, 3)
    tab.swap(late, "2-4")

    assert tab.send() == 302
    assert seated(event)["tables"][1][3] == late
    assert len(standings(event).tables["R1-1"].results) == 1


def test_a_latecomer_and_the_byes_can_make_a_table_of_their_own(client):
    event = set_up_club(6, count=1)
    Tab(client, event, "round-1").send()
    byes = seated(event)["byes"]
    add_players(event=event, players=[("Late", None)], by=ADMIN)
    tab = Tab(client, event, "round-1")

    tab.send(add_table="")

    assert (tab.plan["tables"][1], tab.plan["byes"]) == (
        [*byes, player(event, "Late").pk, None],
        [],
    )


def test_an_arrival_outdates_the_proposal_which_then_includes_them(client):
    event = set_up_club(7, count=1)
    tab = Tab(client, event, "round-1")
    add_players(event=event, players=[("Late", None)], by=ADMIN)

    assert tab.send() == 200
    assert "Nothing was saved" in tab.text
    assert tab.send() == 302
    assert len(seated(event)["tables"]) == 2


def test_an_unplayed_round_is_seated_afresh_with_whoever_is_here_now(client):
    event = set_up_club(5, count=1)
    Tab(client, event, "round-1").send()
    add_players(event=event, players=[("Late", None)], by=ADMIN)
    tab = Tab(client, event, "round-1", "?odd=stand_ins")

    assert tab.send() == 302
    assert (len(seated(event)["tables"]), seated(event)["byes"]) == (2, [])


def test_all_of_a_rotation_is_seated_at_once_and_nobody_meets_twice(client):
    event = set_up_club(16, count=5)

    assert Tab(client, event, "round-1").send(all="") == 302

    assert len(standings(event).tables) == 20
    assert "Nobody meets twice." in Tab(client, event, "round-5").text


def test_an_early_swiss_round_needs_an_override_which_later_hands_do_not_outdate(client):
    event = set_up_club(8, count=3, pairing="swiss")
    seat(event, "round-1")
    tab = Tab(client, event, "round-2")
    assert "Not settled yet: R1-1" in tab.text
    assert 'name="all"' not in tab.text

    assert tab.send() == 200
    assert "give a reason as its override" in tab.text
    play_table(event, "R1-1")
    assert tab.send(override="Short of time") == 302


def test_a_swiss_proposal_is_outdated_by_a_result(client):
    event = set_up_club(8, count=2, pairing="swiss")
    seat(event, "round-1")
    tab = Tab(client, event, "round-2")
    play_stage(event, "round-1")

    assert tab.send() == 200
    assert "Nothing was saved" in tab.text


def test_when_the_cut_changes_the_new_qualifier_is_offered_for_a_swap(client):
    event = set_up_club(8, count=1, cut=4)
    seat(event, "round-1", *TWO_TABLES)
    play_table(event, "R1-1")
    play_table(event, "R1-2", (0, 2, 4, 6))
    assert Tab(client, event, "final").send() == 302
    correct(event, "R1-1", 1, 0, 2, 1, 3)

    tab = Tab(client, event, "final")
    assert "P2 has not won a berth." in tab.text
    assert "team" not in re.sub("<[^>]*>", "", tab.text).lower()
    seat_number = tab.plan["tables"][0].index(player(event, "P2").pk) + 1
    tab.swap(player(event, "P3").pk, f"1-{seat_number}")

    assert tab.send() == 302
    assert not standings(event).final.marked


def test_a_large_round_names_each_player_once_and_posts_a_few_fields(client):
    tab = Tab(client, set_up_club(200, count=2), "round-1")

    assert tab.text.count(">P137<") == 1
    assert len(tab.values) < 10


def test_atom_is_seated_five_to_a_table(client):
    event = set_up_club(25, count=5, game=TABLE_GAMES["jiaxing-atom"])
    tab = Tab(client, event, "round-1")

    tab.swap("1-5", "2-5")

    assert tab.send(all="") == 302
    assert [len(table.seats) for table in standings(event).tables.values()] == [5] * 25
    assert "Nobody meets twice." in Tab(client, event, "round-5").text

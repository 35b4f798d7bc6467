import pytest

from scoring.refusals import ConflictError
from tests.builders import (
    ADMIN,
    official,
    play_stage,
    play_table,
    player,
    seat,
    set_up_club,
    stage,
    standings,
    token_for,
)
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.check_in import check_in
from tournament.changes.players import change_player
from tournament.changes.seating import seat_stage
from tournament.models import Role
from tournament.standings import round_proposal
from tournament.standings.capacity import capacity_warnings
from tournament.standings.proposal import propose_seating
from tournament.standings.round_proposal import propose_round

pytestmark = pytest.mark.django_db


def seat_as_proposed(event, key, **options):
    tables, byes = propose_round(stage(event, key), **options)
    seat_stage(stage=stage(event, key), seating=tables, byes=byes, by=ADMIN)
    return tables, byes


def names(event, tables):
    known = dict(event.players.values_list("pk", "name"))
    return [[known.get(each) for each in table] for table in tables]


def test_whoever_is_away_withdrawn_or_sitting_out_is_not_proposed():
    event = set_up_club(7, count=2)
    check_in(
        event=event, players=[each.pk for each in event.players.all()[:6]], present=True, by=ADMIN
    )
    withdraw_player(player=player(event, "P6"), by=ADMIN)
    sit_out(player=player(event, "P5"), stage=stage(event, "round-1"), by=ADMIN)

    tables, byes = seat_as_proposed(event, "round-1")
    assert (sorted(names(event, tables)[0]), byes) == (["P1", "P2", "P3", "P4"], [])
    assert len(seat_as_proposed(event, "round-2")[1]) == 1


def test_a_stand_in_who_was_made_up_for_one_round_serves_in_the_next():
    event = set_up_club(7, count=2)
    check_in(event=event, players=[each.pk for each in event.players.all()], present=True, by=ADMIN)

    for key in ("round-1", "round-2"):
        seat_as_proposed(event, key, stand_ins=True)

    assert event.players.count() == 8


def test_a_swiss_round_puts_the_winners_together_and_the_last_gets_the_bye():
    event = set_up_club(17, count=2, pairing="swiss")
    first, _byes = seat_as_proposed(event, "round-1")
    play_stage(event, "round-1")

    tables, byes = propose_round(stage(event, "round-2"))

    assert set(tables[0]) == {table[0] for table in first}
    assert byes == [standings(event).ranking[-1].player]


def test_a_round_that_is_seated_again_avoids_the_later_rounds_too():
    event = set_up_club(16, count=5)
    rounds = [seat_as_proposed(event, f"round-{number}")[0] for number in range(1, 6)]

    again, _byes = propose_round(stage(event, "round-3"))

    assert set(map(frozenset, again)) == set(map(frozenset, rounds[2]))


def test_more_players_than_a_round_can_seat_are_refused(monkeypatch):
    monkeypatch.setattr(round_proposal, "MOST_TABLES", 2)

    with pytest.raises(ConflictError, match="9 players are here, and a round seats at most 8"):
        propose_round(stage(set_up_club(9, count=1), "round-1"))


@pytest.mark.parametrize("teams", [(), ("Red", "Blue")])
def test_the_cut_is_dealt_round_the_tables_and_back_and_passes_over_the_withdrawn(teams):
    event = set_up_club(12, count=1, cut=8, teams=teams)
    seat_as_proposed(event, "round-1")
    for number in (1, 2, 3):
        play_table(event, f"R1-{number}", (0, number, 2 * number, 3 * number))
    leader, *others = (row.player for row in standings(event).ranking)
    withdraw_player(player=event.players.get(pk=leader), by=ADMIN)

    proposed = propose_seating(stage(event, "semis"))

    assert [[others.index(each) + 1 for each in table] for table in proposed] == [
        [1, 4, 5, 8],
        [2, 3, 6, 7],
    ]
    assert capacity_warnings(standings(event)) == []


def test_a_qualifier_who_becomes_a_stand_in_is_proposed_once_as_one():
    event = set_up_club(4, count=1, cut=3)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"])
    play_table(event, "R1-1", (0, 1, 2, 3))
    change_player(player=player(event, "P1"), name="P1", team=None, stand_in=True, by=ADMIN)

    proposed = propose_seating(stage(event, "final"))

    assert proposed == [[*(player(event, name).pk for name in ("P2", "P3", "P1")), None]]
    assert seat_stage(stage=stage(event, "final"), seating=proposed, by=ADMIN).is_seated


def test_individuals_are_dealt_round_the_heats_and_keep_their_own_berths():
    event = set_up_club(18)
    assert capacity_warnings(standings(event)) == [
        "Heats: 18 players, but only 16 seats. Give it more tables."
    ]

    assert names(event, propose_seating(stage(event, "heats")))[0] == ["P1", "P5", "P9", "P13"]
    seat(event, "heats")
    play_stage(event, "heats")

    semis = names(event, propose_seating(stage(event, "semis")))
    assert sorted(semis[0] + semis[1]) == [f"P{number}" for number in range(1, 9)]
    assert all(not {f"P{n}", f"P{n + 4}"} <= set(table) for table in semis for n in range(1, 5))


def test_the_api_proposes_the_same_round_each_time_and_takes_it_as_it_is(client):
    event = set_up_club(10, count=2)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token_for(official(event, Role.ORGANISER))}"
    at = "/api/v1/events/club/stages/"

    proposed = client.get(f"{at}round-1/proposal/").json()
    assert proposed.keys() == {"seating", "byes"}
    assert client.get(f"{at}round-1/proposal/").json() == proposed
    assert client.put(f"{at}round-1/seating/", proposed, "application/json").status_code == 200
    assert [each.player for each in standings(event).stages[0].byes] == proposed["byes"] != []

    filled = client.get(f"{at}round-2/proposal/?odd=stand_ins").json()
    assert (sorted(table.count(None) for table in filled["seating"]), filled["byes"]) == (
        [0, 1, 1],
        [],
    )
    assert client.get(f"{at}round-2/proposal/?odd=other").status_code == 400
    assert client.get(f"{at}round-3/proposal/").status_code == 404

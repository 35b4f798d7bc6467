from uuid import uuid4

import pytest

from scoring.refusals import ConflictError, InvalidError
from tests.builders import (
    ADMIN,
    enter,
    outcomes,
    play_table,
    report,
    report_after_round_trip,
    seat,
    set_up,
    standings,
    substitute,
    table,
    totals,
    void_latest,
)
from tournament.changes.endings import close_table, reopen_table
from tournament.changes.events import change_rules
from tournament.changes.substitutes import withdraw_substitution
from tournament.models import Substitution


def test_a_team_mate_takes_over_the_seat_and_its_total(heats):
    enter(heats, "H1", 1, 2, 0, 8, 9)
    reserve = substitute(heats, "Y08+", from_hand=2).player
    enter(heats, "H1", 2, 1, 0, 8, 9)
    assert totals(heats, "H1")[0] == 3
    assert standings(heats).tables["H1"].qualifiers[0].player == reserve.pk
    assert report_after_round_trip(heats) == report(heats)


def test_a_stand_in_makes_it_a_stand_ins_seat_until_that_is_withdrawn(heats):
    play_table(heats, "H1")
    made = substitute(heats, None)
    assert standings(heats).tables["H1"].through == (2, 3)
    withdraw_substitution(substitution=made, reason="Wrong table", by=ADMIN)
    assert standings(heats).tables["H1"].through == (1, 2)


@pytest.mark.django_db
def test_a_team_that_leaves_the_final_is_out_of_it_but_has_not_forfeited():
    event = set_up(heats=0, semis=0)
    seat(event, "final")
    substitute(event, None, at="F1")
    play_table(event, "F1")
    assert outcomes(event) == {"Y09": (1, 5), "Y10": (2, 3), "P&T": (3, 2), "Y08+": (4, 1)}


def test_another_team_cannot_take_the_seat(heats):
    with pytest.raises(InvalidError, match=r"Only a player of Y08\+ or a stand-in"):
        substitute(heats, "Y09")


def test_a_stand_ins_seat_stays_one(heats):
    substitute(heats, None)
    enter(heats, "H1", 1, 0, 1, 2, 3)
    with pytest.raises(InvalidError, match="only a stand-in"):
        substitute(heats, "Y08+", from_hand=2)


def test_a_substitute_cannot_be_seated_for_a_hand_that_may_never_come(heats):
    with pytest.raises(InvalidError, match="from hand 1 to 1, not at 2"):
        substitute(heats, None, from_hand=2)


def test_a_retry_seats_nobody_twice_even_after_a_withdrawal(heats):
    key = uuid4()
    made = substitute(heats, "Y08+", key=key)
    withdraw_substitution(substitution=made, reason="Wrong table", by=ADMIN)
    substitute(heats, "Y08+", key=key)
    assert Substitution.objects.count() == 1
    with pytest.raises(ConflictError, match="another substitution"):
        substitute(heats, None, key=key)


@pytest.mark.parametrize("team", ["Y08+", None])
def test_a_substitute_from_the_roster_is_not_added_again(heats, team):
    play_table(heats, "H2")
    assert substitute(heats, team, name="Y08+ 2").player == heats.players.get(name="Y08+ 2")
    assert report_after_round_trip(heats) == report(heats)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Y09 2", "Y09 2 is on the roster, but not for Y08+."),
        ("Y08+ 2", "Y08+ 2 is playing at H2."),
        ("Y08+ 1", "Y08+ 1 is playing at H1."),
    ],
)
def test_a_name_on_the_roster_never_becomes_a_second_player(heats, name, message):
    with pytest.raises(InvalidError) as refusal:
        substitute(heats, "Y08+", name=name)
    assert str(refusal.value) == message
    assert heats.players.count() == 16


def test_a_second_substitute_in_one_hand_is_told_to_withdraw_the_first(heats):
    substitute(heats, "Y08+")
    with pytest.raises(InvalidError, match="already has a substitute from hand 1"):
        substitute(heats, "Y08+", name="Another")


def reseat(event, **changed):
    """The heats as they were first seated, but for seat 1 of the tables named."""
    tables = {f"H{n}": [f"{team} {n}" for team in event.teams.all()] for n in range(1, 5)}
    for name, player in changed.items():
        tables[name][0] = player
    seat(event, "heats", *tables.values(), replaces=1)


@pytest.mark.parametrize("at_h1", ["Y08+ 1", "Reserve"])
def test_a_substitute_cannot_be_picked_for_another_table(heats, at_h1):
    substitute(heats, "Y08+")
    with pytest.raises(
        InvalidError, match="Reserve is seated more than once: H1 seat 1, H2 seat 1"
    ):
        reseat(heats, H1=at_h1, H2="Reserve")


@pytest.mark.parametrize("at_h1", ["Y08+ 1", "Y08+ 2"])
def test_reseating_another_table_keeps_a_substitutes_sheet(heats, at_h1):
    play_table(heats, "H2")
    substitute(heats, None, name="Y08+ 2")
    before = standings(heats).tables["H1"]
    reseat(heats, H1=at_h1, H3=None)
    assert standings(heats).tables["H1"] == before


def test_a_seat_does_not_go_back_to_somebody_who_now_sits_elsewhere(heats):
    made = substitute(heats, "Y08+")
    reseat(heats, H1="Reserve", H2="Y08+ 1")
    with pytest.raises(ConflictError, match="cannot have this seat back while playing at H2"):
        withdraw_substitution(substitution=made, reason="Wrong table", by=ADMIN)
    assert report_after_round_trip(heats) == report(heats)


@pytest.mark.parametrize("how", ["void", "reopen", "more hands"])
def test_a_table_does_not_play_on_while_one_of_its_players_is_at_another(heats, how):
    ruling = {"reason": "The bell", "by": ADMIN}
    if how == "reopen":
        close_table(table=table(heats, "H1"), **ruling)
    else:
        play_table(heats, "H1")
    substitute(heats, "Y08+", at="H2", name="Y08+ 1")
    play_on = {
        "void": lambda: void_latest(heats, "H1"),
        "reopen": lambda: reopen_table(table=table(heats, "H1"), **ruling),
        "more hands": lambda: change_rules(event=heats, rules={"hands_played": 3}, **ruling),
    }[how]
    with pytest.raises(ConflictError, match=r"Y08\+ 1 would be playing at both H1 and H2"):
        play_on()
    assert standings(heats).tables["H1"].complete
    enter(heats, "H2", 1, 0, 1, 2, 3)
    substitute(heats, "Y08+", at="H2", from_hand=2)
    play_on()
    assert not standings(heats).tables["H1"].complete

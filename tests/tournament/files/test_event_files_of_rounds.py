import pytest

from scoring.refusals import InvalidError
from tests.builders import (
    ADMIN,
    document,
    exported,
    imported,
    play_stage,
    player,
    report,
    report_after_round_trip,
    seat,
    set_up,
    set_up_club,
    stage,
    standings,
    substitute,
    void_latest,
)
from tournament.changes.attendance import sit_out, withdraw_player
from tournament.changes.players import add_players, change_player
from tournament.changes.seating import seat_stage

pytestmark = pytest.mark.django_db

WON_BY_SEAT_1 = [{"cards_left": [0, 1, 2, 3]}]


def table(names="ABCD", hands=WON_BY_SEAT_1, **keys):
    return {"seats": [{"player": name} for name in names], "hands": hands} | keys


def a_round(*tables, **keys):
    return {"kind": "round", "tables": list(tables or [table()])} | keys


def final(names="ABCD", **keys):
    return {"kind": "final", "tables": [table(names)]} | keys


def club(*stages, count=1, keys=None, **rounds):
    head = {"format": 2, "teams": [], "rules": {"hands_played": 1, "hands_counted": 1}}
    return document(*stages, rounds={"count": count, **rounds}, **head) | (keys or {})


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (club(a_round(), a_round()), '2 rounds here, but the "count" of "rounds" is 1'),
        (club(count=0), '"count"'),
        (club(count=501), '"count"'),
        (club(a_round(table(), table("AEFG"))), "Round 1: A is seated more than once"),
        (club(a_round(byes=[{"player": "A"}])), "Round 1: A is seated more than once: bye"),
        (
            club(a_round(table(substitutions=[{"seat": 1, "from_hand": 1, "player": "B"}]))),
            "R1-1: Substitute B: B is in this round already",
        ),
        (club(a_round(advance=2)), 'Round 1: a round has no "advance"'),
        (club(a_round(table(draw=["3D", None, None, None]))), "R1-1: draw: Nobody draws"),
        (club(a_round(table(hands=[{"winners": [1]}]))), 'R1-1, hand 1: .*"winners"'),
        (club(a_round(table(hands=[])), a_round(), count=2, pairing="swiss"), "Round 2: .*R1-1"),
        (club(a_round(), final()), 'unless "rounds" has a "cut"'),
        (club(final(), a_round(), cut=4), "Rounds come first"),
        (club(a_round(), final(), count=2, cut=4), "Final: Not settled yet: Round 2"),
        (club(a_round(), final("ABCE"), cut=4), "Final: E has not won a berth"),
        (club(a_round(), final(byes=[{"player": "E"}]), cut=4), "Only a round has byes"),
        (club(a_round(), cut=2, draw=[{"player": "Z", "card": "2S"}]), "no player called Z"),
        (club(a_round(), cut=2, draw=[{"player": "A", "card": "2S"}] * 2), "draws one card"),
        (club(keys={"roster": [{"player": "A"}] * 2}), "Roster entry 2: A is listed twice"),
        (club(keys={"roster": [{"player": "A", "team": "Y09"}]}), "“Y09” is unknown"),
        (
            club(a_round(), keys={"roster": [{"player": "B", "stand_in": True}]}),
            "R1-1 seat 2: The roster has B as a stand-in",
        ),
        (
            club(
                {"kind": "round", "tables": [], "rules": {"hands_played": 1, "hands_counted": 1}},
                keys={"game": "jiaxing-atom", "rules": {}},
            ),
            "Round 1: Every hand counts in this game",
        ),
        (club(keys={"penalties": [{"team": "Y09"}]}), 'a penalty names a "player"'),
        (club(a_round(), keys={"teams": ["Y09"]}), 'R1-1, seat 1: The key "team" is missing'),
        (club(keys={"format": 1, "teams": ["Y09"]}), '"rounds" needs "format": 2'),
    ],
)
def test_a_file_that_breaks_a_rule_of_rounds_is_refused_with_the_place(source, message):
    with pytest.raises(InvalidError, match=message):
        imported(source)


def test_an_override_lets_a_final_follow_rounds_that_were_never_played():
    event = imported(club(a_round(), final(override="No time"), count=3, cut=4))
    assert report(event)["finished"]
    assert report_after_round_trip(event) == report(event)


def test_one_person_may_play_one_round_and_stand_in_for_another():
    standing_in = table("BCDA")
    standing_in["seats"][3]["stand_in"] = True
    event = imported(club(a_round(), a_round(standing_in), count=2))
    assert [row["table_points"] for row in report(event)["ranking"]] == [8, 5, 5, 3]
    assert player(event, "A").individual
    assert report_after_round_trip(event) == report(event)


def test_one_who_became_a_stand_in_keeps_the_seats_and_byes_that_were_their_own():
    event = imported(club(a_round(byes=[{"player": "E"}]), count=2))
    for name in "AE":
        change_player(player=player(event, name), name=name, team=None, stand_in=True, by=ADMIN)
    seats = exported(event)["stages"][0]["tables"][0]["seats"]
    assert seats[:2] == [{"player": "A", "stand_in": False}, {"player": "B"}]
    assert report_after_round_trip(event) == report(event)


def test_an_export_keeps_who_has_left_or_will_miss_a_round_and_explains_a_void():
    event = set_up_club(6, count=3, pairing="swiss")
    for key in ("round-1", "round-2"):
        seat(event, key, ["P1", "P2", "P3", "P4"], byes=[player(event, "P5").pk])
        play_stage(event, key)
    substitute(event, None, at="R2-1", name="P6")
    withdraw_player(player=player(event, "P2"), by=ADMIN)
    sit_out(player=player(event, "P3"), stage=stage(event, "round-3"), by=ADMIN)
    void_latest(event, "R1-1")
    first = exported(event)
    assert "stopped counting" in first["stages"][1]["override"]
    assert first["roster"][1:3] == [
        {"player": "P2", "withdrawn": True},
        {"player": "P3", "sits_out": [3]},
    ]
    assert exported(imported(first | {"slug": "again"})) == first | {"slug": "again"}


def test_a_player_who_changes_team_between_rounds_is_still_one_player():
    event = set_up_club(4, teams=["A", "B"], count=2)
    seat(event, "round-1", ["P1", "P2", "P3", "P4"])
    change_player(player=player(event, "P1"), name="P1", team=event.teams.last(), by=ADMIN)
    seat(event, "round-2", ["P1", "P2", "P3", "P4"])
    for key in ("round-1", "round-2"):
        play_stage(event, key)
    assert report(event)["ranking"][0]["table_points"] == 10
    assert report_after_round_trip(event) == report(event)


@pytest.mark.parametrize(("seated", "format"), [(0, 1), (1, 2)])
def test_untagged_namesakes_are_never_merged_and_need_format_2_only_out_of_order(seated, format):
    event = set_up(heats=0, semis=0)
    twins = add_players(event=event, players=[("Sam", event.teams.first())] * 2, by=ADMIN)
    seat_stage(stage=stage(event, "final"), seating=[[twins[seated].pk, *[None] * 3]], by=ADMIN)
    file = exported(event)
    copy = imported(file | {"slug": "again"})
    sitting = copy.players.get(pk=standings(copy).tables["F1"].seats[0].player)
    assert (file["format"], sitting.number) == (format, twins[seated].number)
    assert copy.players.count() == event.players.count()
